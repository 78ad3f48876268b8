package cli

import (
	"encoding/csv"
	"iter"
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
func writeCSV(s *streams, contests iter.Seq[store.Contest], runs iter.Seq[store.RunSummary]) {
	misread := regexp.MustCompile(notText)
	words := func(cell string) string {
		if cell = text.Clean(cell); misread.MatchString(cell) {
			return "'" + cell
		}
		return cell
	}
	out := csv.NewWriter(s)
	defer out.Flush()
	write := func(row []string) { _ = out.Write(row) } // The streams keep the error.
	write([]string{
		"type", "id", "finished", "player", "bot", "game", "score",
		"hall", "category", "rank", "place", "appeal", "total", "kind",
	})
	for c := range contests {
		for _, standing := range c.Standings {
			write([]string{
				"contest", words(c.ID), c.Finished.UTC().Format(time.RFC3339),
				words(standing.Name), yesNo(standing.Bot), words(c.Game), number(standing.Minigame),
				words(c.Hall), words(c.Category), words(c.Rank),
				strconv.Itoa(standing.Place), number(standing.Appeal), number(standing.Total), "",
			})
		}
	}
	for run := range runs {
		write([]string{
			"run", words(run.ID), run.Finished.UTC().Format(time.RFC3339),
			words(run.Player), yesNo(run.PlayerID == uuid.Nil), words(run.Game), number(run.Score),
			"", "", "", "", "", "", words(string(run.Kind)),
		})
	}
}
