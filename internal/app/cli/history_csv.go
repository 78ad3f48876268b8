package cli

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// notText matches what a spreadsheet would take for a formula, a number, a date or a truth value.
const notText = `(?i)^\pZ*([-=+@＝＋－＠]|([\d.,:/%$()\pZ-]+(e[-+]?\d+|am|pm)?|true|false)\pZ*$|` +
	`\d*[-\pZ]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)` +
	`(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?[-\pZ]?\d+$)`

// writeCSV writes a row for each standing of each contest, then one for each run.
func writeCSV(out io.Writer, past store.History) error {
	misread := regexp.MustCompile(notText)
	words := func(cell string) string {
		if cell = text.Clean(cell); misread.MatchString(cell) {
			return "'" + cell
		}
		return cell
	}
	rows := [][]string{{
		"type", "id", "finished", "player", "bot", "game", "score",
		"hall", "category", "rank", "place", "appeal", "total", "kind",
	}}
	for _, c := range past.Contests {
		for _, standing := range c.Standings {
			rows = append(rows, []string{
				"contest", words(c.ID), c.Finished.UTC().Format(time.RFC3339),
				words(standing.Name), yesNo(standing.Bot), words(c.Game), number(standing.Minigame),
				words(c.Hall), words(c.Category), words(c.Rank),
				strconv.Itoa(standing.Place), number(standing.Appeal), number(standing.Total), "",
			})
		}
	}
	for _, run := range past.Runs {
		rows = append(rows, []string{
			"run", words(run.ID), run.Finished.UTC().Format(time.RFC3339),
			words(run.Player), yesNo(run.PlayerID == uuid.Nil), words(run.Game), number(run.Score),
			"", "", "", "", "", "", words(string(run.Kind)),
		})
	}
	return csv.NewWriter(out).WriteAll(rows)
}
