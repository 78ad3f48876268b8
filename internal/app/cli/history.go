package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

const (
	shownByDefault = 20
	dateLayout     = "2006-01-02 15:04 MST"
)

type historyCommand struct {
	databaseFlags
	Player string `placeholder:"NAME" help:"Only this player's, by name or UUID."`
	Limit  *int   `placeholder:"N" longhelp:"historyLimit"`
	CSV    bool   `help:"Print one table for a spreadsheet."`
}

func (historyCommand) Help() string {
	return "The newest come first. It works while the server runs." +
		examples("history --player Steve", "history --csv > history.csv")
}

func (c historyCommand) Run(s *streams, games minigames.List) error {
	limit := math.MaxInt
	switch {
	case c.CSV && s.json:
		return usagef("choose --csv or --json, not both")
	case c.Limit != nil && *c.Limit < 0:
		return usagef("--limit must be 0 or more, not %d", *c.Limit)
	case c.Limit != nil:
		limit = cmp.Or(*c.Limit, limit)
	case !c.CSV && !s.json:
		limit = shownByDefault
	}
	show := func(contests iter.Seq[store.Contest], runs iter.Seq[store.RunSummary]) {
		defer s.buffer()()
		switch {
		case c.CSV:
			writeCSV(s, contests, runs)
		case s.json:
			fmt.Fprint(s, "{\n")
			printJSONList(s, "  ", "contests", contests)
			fmt.Fprint(s, ",\n")
			printJSONList(s, "  ", "runs", runs)
			fmt.Fprint(s, "\n}\n")
		case max(describeContests(s, contests), describeRuns(s, runs)) == limit && c.Limit == nil:
			s.say("")
			s.say("These are the newest %d. Add --limit 0 for all.", limit)
		}
	}
	err := c.read(games, func(ctx context.Context, db *store.Store) (err error) {
		var player store.Player
		if c.Player != "" {
			if player, err = db.Find(ctx, c.Player); err != nil {
				return err
			}
		}
		show(first(s, limit, db.AllContests(ctx, player.ID), &err), first(s, limit, db.AllRuns(ctx, player.ID), &err))
		return err
	})
	// A server that has never run has no history, which is no error unless --data names a missing folder.
	if errors.Is(err, errNoDatabase) && (c.Data == defaultData || !missing(c.Data)) {
		s.warn(err.Error())
		show(slices.Values([]store.Contest{}), slices.Values([]store.RunSummary{}))
		return nil
	}
	return err
}

// first yields up to limit of a list's rows. It stops early at an error, which it keeps in fault, or if output fails.
func first[T any](s *streams, limit int, list iter.Seq2[T, error], fault *error) iter.Seq[T] {
	return func(yield func(T) bool) {
		left := limit
		for row, err := range list {
			left--
			if *fault = cmp.Or(*fault, err); *fault != nil || s.failure != nil || !yield(row) || left == 0 {
				return
			}
		}
	}
}

func describeContests(s *streams, contests iter.Seq[store.Contest]) (count int) {
	for c := range contests {
		s.say("%s  %s: %s, %s rank, %s",
			c.Finished.Local().Format(dateLayout), c.Hall, c.Category, c.Rank, cmp.Or(c.Game, "no minigame"))
		s.table(standingRows(c))
		s.say("")
		count++
	}
	if count == 0 {
		s.say("No contests yet.")
		s.say("")
	}
	return count
}

func describeRuns(s *streams, runs iter.Seq[store.RunSummary]) (count int) {
	const alignedTogether = 1000
	rows := [][]string{{"RUN", "FINISHED", "PLAYER", "GAME", "KIND", "LENGTH", "SCORE"}}
	for run := range runs {
		if count++; len(rows) > alignedTogether {
			s.table(rows)
			rows = rows[:0]
		}
		game, score := run.Game, percent(run.Score)
		if content.RanksArena(run.Board) {
			game += " (arena)"
		}
		if run.Refused != "" {
			score += " (refused: " + run.Refused + ")"
		}
		if run.Status != "" {
			score += " (" + string(run.Status) + ")"
		}
		rows = append(rows, []string{
			run.ID, run.Finished.Local().Format(dateLayout), run.Player, game, string(run.Kind),
			messages.Clock(time.Duration(run.DurationMS) * time.Millisecond), score,
		})
	}
	if count == 0 {
		s.say("No runs yet.")
	} else {
		s.table(rows)
	}
	return count
}

func standingRows(c store.Contest) [][]string {
	rows := [][]string{{"  PLACE", "NAME", "APPEAL", "MINIGAME", "TOTAL"}}
	for _, standing := range c.Standings {
		name, game := standing.Name, fmt.Sprintf("%s (+%.1f)", percent(standing.Minigame), standing.GamePoints)
		if standing.Bot {
			name = messages.BotName(name) + " (bot)"
		}
		if standing.Left {
			name += " (left)"
		}
		if standing.Void {
			name += " (void)"
		}
		if c.Game == "" {
			game = "-"
		} else if standing.Skipped {
			game += ", skipped"
		}
		rows = append(rows, []string{
			"  " + strconv.Itoa(standing.Place), name,
			number(standing.Appeal), game, fmt.Sprintf("%.1f", standing.Total),
		})
	}
	return rows
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
