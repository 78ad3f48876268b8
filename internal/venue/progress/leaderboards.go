package progress

import (
	"context"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/minigames"
)

const topLines = 10

// ranking is what /top is asked for: a game's best runs, the balances, or else the contests won.
type ranking struct {
	game     *minigames.Definition
	balances bool
}

func periodNames() []string {
	return []string{string(store.Today), string(store.ThisWeek), string(store.AllTime)}
}

// TopCommand is /top.
func TopCommand() command.Action {
	what := command.Arg[ranking]{Usage: "[GAME|contests|points]", Parse: parseRanking}
	return command.Do2(
		what.Suggesting(command.Fixed("contests", "points"), command.GameIDs),
		command.Single("[day|week|all]", parsePeriod).Or(store.AllTime).Suggesting(command.Fixed(periodNames()...)),
		top)
}

// parseRanking leaves no words after a total, since totals have no periods.
func parseRanking(c *command.Caller, words []string) (ranking, []string, bool) {
	if total, ok := suggest.Exact(words[0], []string{"contests", "points"}); ok {
		return ranking{balances: total == "points"}, nil, true
	}
	game, rest, ok := command.ParseGame(c, words)
	return ranking{game: game}, rest, ok
}

func parsePeriod(c *command.Caller, word string) (store.Period, bool) {
	periods := periodNames()
	spellings := append(periodNames(), "daily", "weekly", "all-time")
	spelling, ok := c.Choose("choice", word, spellings)
	if !ok {
		return "", false
	}
	return store.Period(periods[slices.Index(spellings, spelling)%len(periods)]), true
}

func top(c *command.Caller, what ranking, period store.Period) {
	switch {
	case what.game != nil:
		WithLeaderboard(c, what.game, func(leaderboard string) { topRuns(c, what.game, leaderboard, period) })
	case what.balances:
		topTotals(c, "top.points", (*store.Store).TopBalances)
	default:
		topTotals(c, "top.contests", (*store.Store).TopWinners)
	}
}

// WithLeaderboard calls use with the leaderboard that a game has in free play now. For a game with a song that depends
// on the music folder, so the call comes later, on another goroutine.
func WithLeaderboard(c *command.Caller, game *minigames.Definition, use func(leaderboard string)) {
	asLoaded := c.Content.FreeBoards[game.ID]
	if !game.Charted {
		use(asLoaded)
		return
	}
	c.Env.Background(func(library *music.Library) {
		prepared, err := content.Prepare(library, game, c.Content.FreeSetup(game))
		if err != nil {
			c.Env.Log.Warn("a game cannot be prepared, so its last leaderboard is shown", "game", game.ID, "error", err)
			prepared.Board = asLoaded
		}
		use(prepared.Board)
	})
}

type totalsQuery = func(*store.Store, context.Context, store.Page) ([]store.Total, error)

func topTotals(c *command.Caller, heading string, rank totalsQuery) {
	command.Lookup(c, nil, func(ctx context.Context, s *store.Store) ([]store.Total, error) {
		return rank(s, ctx, store.Page{Limit: topLines})
	}, func(totals []store.Total) {
		c.Tell(heading, Currency(c.Env))
		for _, total := range totals {
			c.Tell("top.total",
				lang.Int("place", total.Place), messages.Player(total.Name), lang.Int("value", total.Value))
		}
		if len(totals) == 0 {
			c.Tell("top.empty")
		}
		if c.Player != nil {
			var links []text.Text
			for _, game := range c.Content.Games {
				links = append(links, c.Say("top.link", messages.Game(game)).Runs("/top "+game.ID, nil))
			}
			tellList(c, "top.others", append(links, c.Say("top.points-link").Runs("/top points", nil)))
		}
	})
}

func topRuns(c *command.Caller, game *minigames.Definition, leaderboard string, period store.Period) {
	periodName := func(id string) lang.Arg { return lang.Nested("period", "period."+id, "") }
	command.Lookup(c, nil, func(ctx context.Context, s *store.Store) ([]store.Leader, error) {
		return s.Top(ctx, leaderboard, period, time.Now(), store.Page{Limit: topLines})
	}, func(leaders []store.Leader) {
		heading := c.Say("top.game", messages.Game(game), periodName(string(period)))
		for _, other := range periodNames() {
			if other != string(period) {
				heading = text.Join(heading, c.Button("/top "+game.ID+" "+other, "button.period", periodName(other)))
			}
		}
		c.Reply(heading)
		for _, leader := range leaders {
			line := c.Say("top.run", lang.Int("place", leader.Place), messages.Player(leader.Name),
				lang.Percent("score", leader.Score), lang.Int("points", leader.Points),
				messages.Decimal("seconds", float64(leader.DurationMS/100)/10))
			c.Reply(text.Join(line, c.Button("/replay "+leader.RunID, "button.watch")))
		}
		if len(leaders) == 0 {
			c.Tell("top.empty")
		}
	})
}
