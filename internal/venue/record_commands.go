package venue

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/minigames"
)

const topLines, ledgerLines = 10, 5

func (c *caller) noSuchPlayer(name string) text.Text {
	return c.say("unknown.player", show.Player(name))
}

func (c *caller) stats(args []string) {
	who := c.name
	if len(args) > 0 {
		who = args[0]
	} else if c.guest != nil {
		who = c.guest.id
	}
	lookUp(c, c.noSuchPlayer(who), func(ctx context.Context, s *store.Store) (store.Profile, error) {
		found, err := s.Find(ctx, who)
		if err != nil {
			return store.Profile{}, err
		}
		return s.Profile(ctx, found.ID, time.Now())
	}, func(p store.Profile) {
		plays := 0
		for _, board := range p.Boards {
			plays += board.Plays
		}
		c.tell("stats.heading", show.Player(p.Name))
		c.tell("stats.summary", lang.Int("entered", p.ContestsEntered), lang.Int("won", p.ContestsWon),
			lang.Int("plays", plays), lang.Int("balance", p.Balance), c.venue.currency())
		var ribbons, achievements, bests []text.Text
		for _, ribbon := range p.Ribbons {
			ribbons = append(ribbons, c.say("stats.ribbon", show.CategoryID(ribbon.Category), show.Rank(ribbon.Rank), lang.Int("count", ribbon.Count)))
		}
		for _, achievement := range p.Achievements {
			achievements = append(achievements, c.say("stats.achievement", achievementName(achievement)))
		}
		for _, game := range c.programme.Games {
			if best := p.Boards[c.programme.FreeBoards[game.ID]].Best; best.RunID != "" {
				bests = append(bests, c.say("stats.best", show.Game(game), lang.Percent("score", best.Score)))
			}
		}
		c.tellList("stats.ribbons", ribbons)
		c.tellList("stats.achievements", achievements)
		c.tellList("stats.bests", bests)
		if c.guest != nil {
			c.reply(text.Join(c.button("/points", "button.points"), c.button("/top", "button.top")))
		}
	})
}

// tellList fills a message's {list}.
func (c *caller) tellList(key string, items []text.Text) {
	list := c.say("list.none")
	for i, item := range items {
		if i == 0 {
			list = item
		} else {
			list = text.Join(list, text.Plain(", "), item)
		}
	}
	c.tell(key, lang.Rich("list", list))
}

// account is all that /points shows.
type account struct {
	profile store.Profile
	entries []store.Entry
	booster store.Booster
}

func (c *caller) points([]string) {
	id, now := c.guest.profile.ID, time.Now()
	lookUp(c, c.say("store.away"), func(ctx context.Context, s *store.Store) (a account, err error) {
		if a.profile, err = s.Profile(ctx, id, now); err != nil {
			return a, err
		}
		if a.entries, err = s.Ledger(ctx, id, store.Page{Limit: ledgerLines}); err != nil {
			return a, err
		}
		a.booster, err = s.Booster(ctx, id, now)
		return a, err
	}, func(a account) {
		c.tell("points.balance", lang.Int("balance", a.profile.Balance), c.venue.currency())
		for _, entry := range a.entries {
			c.tell("points.entry-"+string(entry.Type), lang.String("points", fmt.Sprintf("%+d", entry.Points)), show.GameID(entry.Note), show.CategoryID(entry.Note),
				lang.String("note", entry.Note), lang.String("by", entry.By), lang.String("when", entry.At.UTC().Format("2006-01-02 15:04")))
		}
		if a.booster.Factor > 1 {
			c.tell("points.booster", show.Decimal("factor", a.booster.Factor), lang.Int("minutes", minutesUp(a.booster.Until.Sub(now))))
		}
		var left []text.Text
		for _, game := range c.programme.Games {
			if games := c.programme.Config.Games; game.Family == minigames.Arcade && games.Enabled && games.ByID[game.ID].Enabled {
				wins := max(games.ByID[game.ID].DailyWins-a.profile.PaidWinsOn(game.ID, now), 0)
				left = append(left, c.say("points.left", show.Game(game), lang.Int("left", wins)).Runs("/play "+game.ID, nil))
			}
		}
		c.tellList("points.remaining", left)
	})
}

// minutesUp rounds up, so that what is left is never told as none.
func minutesUp(span time.Duration) int { return int(math.Ceil(span.Minutes())) }

func periodNames() []string {
	return []string{string(store.Today), string(store.ThisWeek), string(store.AllTime)}
}

func (c *caller) rankingNames() []string {
	return append([]string{"contests", "points"}, c.gameNames()...)
}

func (c *caller) top(args []string) {
	switch {
	case len(args) == 0 || suggest.Fold(args[0]) == "contests":
		c.topTotals("top.contests", (*store.Store).TopWinners)
	case suggest.Fold(args[0]) == "points":
		c.topTotals("top.points", (*store.Store).TopBalances)
	default:
		game, rest := c.game(args)
		if game == nil {
			return
		}
		period := store.AllTime
		if len(rest) > 0 {
			spellings := append(periodNames(), "daily", "weekly", "all-time")
			i, ok := c.choose("choice", rest[0], spellings)
			if !ok {
				return
			}
			period = store.Period(spellings[i%len(periodNames())])
		}
		c.topRuns(game, period)
	}
}

func (c *caller) topTotals(heading string, rank func(*store.Store, context.Context, store.Page) ([]store.Total, error)) {
	lookUp(c, nil, func(ctx context.Context, s *store.Store) ([]store.Total, error) {
		return rank(s, ctx, store.Page{Limit: topLines})
	}, func(totals []store.Total) {
		c.tell(heading, c.venue.currency())
		for _, total := range totals {
			c.tell("top.total", lang.Int("place", total.Place), show.Player(total.Name), lang.Int("value", total.Value))
		}
		if len(totals) == 0 {
			c.tell("top.empty")
		}
		if c.guest != nil {
			var boards []text.Text
			for _, game := range c.programme.Games {
				boards = append(boards, c.say("top.link", show.Game(game)).Runs("/top "+game.ID, nil))
			}
			c.tellList("top.others", append(boards, c.say("top.points-link").Runs("/top points", nil)))
		}
	})
}

func (c *caller) topRuns(game *minigames.Definition, period store.Period) {
	lookUp(c, nil, func(ctx context.Context, s *store.Store) ([]store.Leader, error) {
		return s.Top(ctx, c.freeBoard(game), period, time.Now(), store.Page{Limit: topLines})
	}, func(leaders []store.Leader) {
		heading := c.say("top.game", show.Game(game), lang.Nested("period", "period."+string(period), ""))
		for _, other := range slices.DeleteFunc(periodNames(), func(name string) bool { return name == string(period) }) {
			heading = text.Join(heading, c.button("/top "+game.ID+" "+other, "button.period", lang.Nested("period", "period."+other, "")))
		}
		c.reply(heading)
		for _, leader := range leaders {
			c.reply(text.Join(c.say("top.run", lang.Int("place", leader.Place), show.Player(leader.Name), lang.Percent("score", leader.Score),
				lang.Int("points", leader.Points), show.Decimal("seconds", float64(leader.DurationMS/100)/10)), c.button("/replay "+leader.RunID, "button.watch")))
		}
		if len(leaders) == 0 {
			c.tell("top.empty")
		}
	})
}
