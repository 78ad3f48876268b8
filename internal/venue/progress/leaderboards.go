package progress

import (
	"context"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/minigames"
)

const topLines = 10

// ranking is what /top is asked for: a game's best runs, the balances, the duel ratings, or else the contests won.
type ranking struct {
	game            *minigames.Definition
	balances, duels bool
}

// TopCommand is /top.
func TopCommand() command.Action {
	what := command.Arg[ranking]{Usage: "[GAME|contests|points|duels]", Parse: parseRanking}
	const filters = "[SONG] [DIFFICULTY] [HALL] [day|week|month|season|all] [arena|board] [old]"
	which := command.SongAnd(filters, filterWords()...)
	return command.Do2(what.Suggesting(command.Fixed("contests", "points", "duels"), command.GameIDs), which, top)
}

// parseRanking takes a period alone, as in /top week, for that of the contests.
func parseRanking(c *command.Caller, words []string) (ranking, []string, bool) {
	if total, ok := suggest.Exact(words[0], []string{"contests", "points", "duels"}); ok {
		return ranking{balances: total == "points", duels: total == "duels"}, words[1:], true
	}
	if _, ok := suggest.Exact(words[0], periodNames()); ok && c.Content.Games.Find(words[0]) == nil {
		return ranking{}, words, true
	}
	game, rest, ok := command.ParseGame(c, words)
	return ranking{game: game}, rest, ok
}

func top(c *command.Caller, what ranking, words []string) {
	if what.game != nil && what.game.Charted {
		topChart(c, what.game, words)
		return
	}
	switch filter, ok := parseRunFilter(c, words); {
	case !ok:
	case what.game != nil:
		filter.usualView = c.Content.FreeView(what.game, OwnView(c.Player))
		showRuns(c, what.game, filter, c.Content.FreeBoards[what.game.ID], nil)
	case what.duels:
		topTotals(c, "duels", filter.period, (*store.Store).RatingsIn)
	case what.balances:
		topTotals(c, "points", filter.period, (*store.Store).PointsIn)
	default:
		topTotals(c, "contests", filter.period, (*store.Store).WinnersIn)
	}
}

type totalsQuery = func(*store.Store, context.Context, store.Period, time.Time, store.Page) ([]store.Total, error)

// topTotals shows the ranking that /top calls what.
func topTotals(c *command.Caller, what string, period store.Period, rank totalsQuery) {
	command.SlowLookup(c, nil, func(ctx context.Context, s *store.Store) ([]store.Total, error) {
		return rank(s, ctx, period, time.Now(), store.Page{Limit: topLines})
	}, func(totals []store.Total) {
		key := "top." + what
		if period != store.AllTime {
			key += "-in"
		}
		heading := c.Say(key, Currency(c.Env), periodName(period))
		for _, name := range periodNames() {
			if other := store.Period(name); other != period {
				heading = text.Join(heading, c.Button("/top "+what+" "+name, "button.period", periodName(other)))
			}
		}
		c.Reply(heading)
		tellTotals(c, totals)
		if c.Player != nil && c.Player.IsBedrock() {
			c.Tell("bedrock.top")
		} else if c.Player != nil {
			var links []text.Text
			for _, game := range c.Content.Games {
				links = append(links, c.Say("top.link", messages.Game(game)).Runs("/top "+game.ID, nil))
			}
			links = append(links, c.Say("top.duels-link").Runs("/top duels", nil))
			tellList(c, "top.others", append(links, c.Say("top.points-link").Runs("/top points", nil)))
		}
	})
}

func tellTotals(c *command.Caller, totals []store.Total) {
	for _, total := range totals {
		c.Tell("top.total", lang.Int("place", total.Place), messages.Player(total.Name), lang.Int("value", total.Value))
	}
	if len(totals) == 0 {
		c.Tell("top.empty")
	}
}
