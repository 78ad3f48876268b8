package season

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
)

const shownLines = 10

// Command is /season. Seasons that have closed can be read while seasons are off.
func Command() command.Action {
	return command.Do1(command.Whole("[NUMBER]", 1, math.MaxInt32), func(c *command.Caller, asked int64) {
		now := time.Now()
		ask := func(ctx context.Context, s *store.Store) (store.SeasonTable, error) {
			return s.Season(ctx, int(asked), now)
		}
		command.SlowLookup(c, c.Say("season.none"), ask, func(table store.SeasonTable) {
			if !c.Content.Config.Seasons.Enabled && table.Closed.IsZero() {
				c.Tell("season.none")
				return
			}
			show(c, table, now)
		})
	})
}

func show(c *command.Caller, table store.SeasonTable, now time.Time) {
	key, ends := "season.running", c.Env.Storage.Calendar().In(table.Ends)
	if !table.Closed.IsZero() {
		key = "season.closed"
	} else if !now.Before(table.Ends) {
		key = "season.closing"
	}
	c.Reply(text.Join(c.Say(key, number(table.Number), lang.String("left", messages.Span(table.Ends.Sub(now))),
		lang.String("time", ends.Format("2006-01-02 15:04")), messages.Zone(ends)),
		c.Button("/season winners", "season.button-winners")))
	for _, s := range table.Standings[:min(len(table.Standings), shownLines)] {
		c.Reply(text.Join(c.Say("top.total", place(s.Place), messages.Player(s.Name), lang.Int("value", s.Score)),
			prizeNote(c, s.Prize)))
	}
	if len(table.Standings) == 0 && table.Holds(now) {
		c.Tell("top.empty")
	}
	own := func(s store.SeasonStanding) bool { return c.Player != nil && s.ID == c.Player.UUID() }
	if i := slices.IndexFunc(table.Standings, own); i >= 0 {
		s := table.Standings[i]
		c.Tell("season.you", place(s.Place), lang.Int("score", s.Score), lang.Int("games", s.Games),
			lang.Int("contests", s.Contests))
	}
	if table.Closed.IsZero() {
		showPrizes(c)
		c.Tell("season.how", lang.Int("count", store.SeasonContestsPerDay))
	}
}

func prizeNote(c *command.Caller, prize int64) text.Text {
	if prize == 0 {
		return nil
	}
	return c.Say("season.won", lang.Int("points", prize), progress.Currency(c.Env))
}

func showPrizes(c *command.Caller) {
	rules := c.Content.Config.Seasons
	var prizes []string
	for first := 0; first < len(rules.Points); {
		last, places := first, "#"+strconv.Itoa(first+1)
		for last+1 < len(rules.Points) && rules.Points[last+1] == rules.Points[first] {
			last++
		}
		if last > first {
			places += "-" + strconv.Itoa(last+1)
		}
		if rules.Points[first] > 0 {
			prizes = append(prizes, places+": "+strconv.Itoa(rules.Points[first]))
		}
		first = last + 1
	}
	if len(prizes) > 0 {
		c.Tell("season.prizes", lang.String("prizes", strings.Join(prizes, ", ")), progress.Currency(c.Env))
	}
	var rewarded []int
	for _, reward := range rules.Rewards {
		if len(reward.Commands) > 0 && len(reward.Places) == 0 {
			c.Tell("season.rewards-all")
			return
		} else if len(reward.Commands) > 0 {
			rewarded = append(rewarded, reward.Places...)
		}
	}
	var places []string
	for _, p := range slices.Compact(slices.Sorted(slices.Values(rewarded))) {
		places = append(places, "#"+strconv.Itoa(p))
	}
	if len(places) > 0 {
		c.Tell("season.rewards", lang.String("places", strings.Join(places, ", ")))
	}
}

// WinnersCommand is /season winners, the hall of fame.
func WinnersCommand() command.Action {
	return command.Do1(command.Whole("[PAGE]", 1, math.MaxInt16), func(c *command.Caller, page int64) {
		command.Lookup(c, nil, func(ctx context.Context, s *store.Store) ([]store.SeasonTable, error) {
			return s.Seasons(ctx, store.Page{Offset: int(max(page-1, 0)) * shownLines, Limit: shownLines})
		}, func(seasons []store.SeasonTable) {
			c.Tell("season.winners")
			more := len(seasons) == shownLines && seasons[shownLines-1].Number > 1
			seasons = slices.DeleteFunc(seasons, func(s store.SeasonTable) bool { return len(s.Standings) == 0 })
			for _, table := range seasons {
				words := c.Say("season.name", number(table.Number))
				for _, s := range table.Standings[:min(len(table.Standings), shownLines)] {
					words = text.Join(words, c.Say("season.winner", place(s.Place), messages.Player(s.Name)))
				}
				c.Reply(text.Join(words, c.Button(line(table.Number), "season.button-standings")))
			}
			if !more && len(seasons) == 0 {
				c.Tell("top.empty")
			}
			c.OfferPages("/season winners", command.Page(max(page, 1)), more)
		})
	})
}

func number(season int) lang.Arg { return lang.Int("season", season) }
func place(place int) lang.Arg   { return lang.Int("place", place) }
func line(season int) string     { return "/season " + strconv.Itoa(season) }
