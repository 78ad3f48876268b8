package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/google/uuid"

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
	Limit  *int   `placeholder:"N" help:"${historyLimitHelp}"`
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
	past := store.History{Contests: []store.Contest{}, Runs: []store.RunSummary{}}
	err := c.read(games, func(ctx context.Context, db *store.Store) (err error) {
		var player store.Player
		if c.Player != "" {
			if player, err = db.Find(ctx, c.Player); err != nil {
				return err
			}
		}
		contestID := func(c store.Contest) string { return c.ID }
		if past.Contests, err = newest(ctx, db.Contests, player.ID, limit, contestID); err != nil {
			return err
		}
		past.Runs, err = newest(ctx, db.Runs, player.ID, limit, func(r store.RunSummary) string { return r.ID })
		return err
	})
	// A server that has never run has no history, which is no error unless --data names a missing folder.
	if errors.Is(err, errNoDatabase) && (c.Data == defaultData || !missing(c.Data)) {
		s.warn(err.Error())
	} else if err != nil {
		return err
	}
	if c.CSV {
		return writeCSV(s, past)
	}
	return s.answer(past, func() {
		describeHistory(s, past)
		if c.Limit == nil && max(len(past.Contests), len(past.Runs)) == limit {
			s.say("")
			s.say("These are the newest %d. Add --limit 0 for all.", limit)
		}
	})
}

// newest reads a list page by page. Rows that a running server pushes onto the next page are not repeated.
func newest[T any](
	ctx context.Context, query func(context.Context, uuid.UUID, store.Page) ([]T, error),
	player uuid.UUID, limit int, id func(T) string,
) ([]T, error) {
	rows, seen := []T{}, map[string]bool{}
	for page := (store.Page{Limit: min(limit, store.MaxPage)}); ; page.Offset += page.Limit {
		found, err := query(ctx, player, page)
		for _, row := range found {
			if !seen[id(row)] && len(rows) < limit {
				rows, seen[id(row)] = append(rows, row), true
			}
		}
		if err != nil || len(found) < page.Limit || len(rows) == limit {
			return rows, err
		}
	}
}

func describeHistory(s *streams, past store.History) {
	if len(past.Contests) == 0 {
		s.say("No contests yet.")
		s.say("")
	}
	for _, c := range past.Contests {
		s.say("%s  %s: %s, %s rank, %s",
			c.Finished.Local().Format(dateLayout), c.Hall, c.Category, c.Rank, cmp.Or(c.Game, "no minigame"))
		s.table(standingRows(c))
		s.say("")
	}
	if len(past.Runs) == 0 {
		s.say("No runs yet.")
		return
	}
	rows := [][]string{{"RUN", "FINISHED", "PLAYER", "GAME", "KIND", "LENGTH", "SCORE"}}
	for _, run := range past.Runs {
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
			minutes(time.Duration(run.DurationMS) * time.Millisecond), score,
		})
	}
	s.table(rows)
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
