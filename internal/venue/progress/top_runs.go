package progress

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/minigames"
)

// oldRules is the word that asks for a leaderboard of earlier rules.
const oldRules = "old"

// runFilter picks one of a game's leaderboards, and a period of it.
type runFilter struct {
	period store.Period
	// view is empty for usualView, which is the caller's own.
	view, usualView config.View
	old             bool
	chart           chartFilter
}

// line is the command that asks for the same.
func (f runFilter) line(game *minigames.Definition) string {
	words := []string{"/top", game.ID, f.chart.words(), string(f.period), string(f.view)}
	if f.old {
		words = append(words, oldRules)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func periodNames() (names []string) {
	for _, period := range store.Periods() {
		names = append(names, string(period))
	}
	return names
}

func filterWords() []string {
	return append(periodNames(), string(config.ArenaView), string(config.BoardView), oldRules)
}

func longPeriods() []string { return []string{"daily", "weekly", "monthly", "seasonal", "all-time"} }

// parseRunFilter takes its words in any order. After the first it ignores those that it does not know, as in
// "all time". If it reports false, it has told the caller what is wrong.
func parseRunFilter(c *command.Caller, words []string) (filter runFilter, ok bool) {
	if ok = len(words) == 0; !ok {
		_, ok = c.Choose("choice", words[0], append(filterWords(), longPeriods()...))
	}
	return runFilterOf(words), ok
}

func runFilterOf(words []string) runFilter {
	filter, known := runFilter{period: store.AllTime}, append(filterWords(), longPeriods()...)
	for _, word := range words {
		switch word, ok := suggest.Exact(word, known); {
		case !ok:
		case slices.Contains(longPeriods(), word):
			filter.period = store.Period(periodNames()[slices.Index(longPeriods(), word)])
		case slices.Contains(periodNames(), word):
			filter.period = store.Period(word)
		case word == oldRules:
			filter.old = true
		default:
			filter.view = config.View(word)
		}
	}
	return filter
}

// WithLeaderboard calls use with the leaderboard that the caller's free play of a game is ranked on now, and with all
// that its setup has. For a game with a song, the words choose the chart as those of /top do, and use is called in the
// background.
func WithLeaderboard(
	c *command.Caller, game *minigames.Definition, words []string, use func(key string, all content.Leaderboards),
) {
	view, boards := c.Content.FreeView(game, OwnView(c.Player)), c.Content.FreeBoards[game.ID]
	if !game.Charted {
		use(boards.In(view).Key, boards)
		return
	}
	findChart(c, game, words, func(library *music.Library, filter runFilter) {
		setup := library.Apply(filter.chart.setup(c.Content, game), filter.chart.pick)
		if prepared, err := content.Prepare(library, game, setup); err == nil {
			boards = prepared.Leaderboards()
		} else if filter.chart != (chartFilter{}) {
			c.Tell("top.no-chart", lang.String("problem", err.Error()))
			return
		}
		use(boards.In(view).Key, boards)
	})
}

// gameTop is the answer to /top GAME.
type gameTop struct {
	shown content.Leaderboard
	// hasOld says that anyone played under earlier rules.
	hasOld  bool
	leaders []store.Leader
	caption text.Text
}

// showRuns answers with the leaderboard that a filter picks, under a caption if there is one.
// Any goroutine may call it.
func showRuns(
	c *command.Caller, game *minigames.Definition, filter runFilter, boards content.Leaderboards, caption text.Text,
) {
	view := cmp.Or(filter.view, filter.usualView)
	noOld := c.Say("top.no-old", messages.Game(game))
	command.Lookup(c, noOld, func(ctx context.Context, s *store.Store) (top gameTop, err error) {
		old, err := PlayedOld(ctx, s, game, boards)
		if err != nil {
			return top, err
		}
		top.shown, top.hasOld, top.caption = boards.In(view), len(old) > 0, caption
		if filter.old && !top.hasOld {
			return top, store.ErrNotFound
		} else if filter.old {
			inView := slices.IndexFunc(old, func(b content.Leaderboard) bool { return b.Ranks(view) })
			top.shown = old[max(inView, 0)]
		}
		top.leaders, err = s.Top(ctx, top.shown.Key, filter.period, time.Now(), store.Page{Limit: topLines})
		return top, err
	}, func(top gameTop) { showTop(c, game, filter, top) })
}

// PlayedOld leaves the leaderboards of earlier rules that have runs.
func PlayedOld(
	ctx context.Context, s *store.Store, game *minigames.Definition, boards content.Leaderboards,
) (old content.Leaderboards, _ error) {
	for _, board := range boards {
		if !board.Old {
			continue
		}
		played, err := s.Board(ctx, board.Key)
		if errors.Is(err, store.ErrNotFound) && board.Label != nil {
			played, err = s.BoardWithLabel(ctx, game.ID, *board.Label)
		}
		if board.Key = played.Key; err == nil {
			old = append(old, board)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	return old, nil
}

func showTop(c *command.Caller, game *minigames.Definition, filter runFilter, top gameTop) {
	heading := c.Say("top.game", messages.Game(game), periodName(filter.period))
	c.Reply(text.Join(heading, markOf(c, top.shown), topButtons(c, game, filter, top)))
	if top.caption != nil {
		c.Reply(top.caption)
	}
	for _, leader := range top.leaders {
		line := LeaderLine(c, game, leader)
		if MayRace(c.Player) {
			line = text.Join(line, c.Button("/race "+leader.RunID, "button.race"))
		}
		c.Reply(line)
	}
	if len(top.leaders) == 0 {
		c.Tell("top.empty")
	} else if len(top.leaders) > 1 {
		c.Tell("top.ties-" + screens.TieBreakName(game))
	}
}

// LeaderLine is one line of a game's leaderboard.
func LeaderLine(c *command.Caller, game *minigames.Definition, leader store.Leader) text.Text {
	key, tie := "top.run", messages.Decimal("seconds", float64(leader.DurationMS/100)/10)
	if leader.TieBreakMS != nil && game.TieBreak != minigames.ByTime {
		key, tie = "top.run-tie", lang.Rich("tie", c.Say(tieBreakMessage(game, *leader.TieBreakMS)))
	}
	line := c.Say(key, lang.Int("place", leader.Place), messages.Player(leader.Name),
		lang.Percent("score", leader.Score), lang.Int("points", leader.Points), tie)
	return text.Join(line, c.Button("/replay "+leader.RunID, "button.watch"))
}

// topButtons offer the other periods, the other view, and the other rules.
func topButtons(c *command.Caller, game *minigames.Definition, shown runFilter, top gameTop) (buttons text.Text) {
	offer := func(other runFilter, key string, name lang.Arg) {
		other.chart = shown.chart
		buttons = text.Join(buttons, c.Button(other.line(game), key, name))
	}
	if shown.old {
		offer(runFilter{period: store.AllTime}, "button.ranked", rankedName("now"))
		return buttons
	}
	for _, name := range periodNames() {
		if period := store.Period(name); period != shown.period {
			offer(runFilter{period: period, view: shown.view}, "button.period", periodName(period))
		}
	}
	for _, view := range []config.View{config.ArenaView, config.BoardView} {
		if !top.shown.Ranks(view) {
			offer(runFilter{period: shown.period, view: view}, "button.ranked", rankedName(string(view)))
		}
	}
	if top.hasOld {
		offer(runFilter{period: store.AllTime, old: true}, "button.ranked", rankedName(oldRules))
	}
	return buttons
}

func periodName(period store.Period) lang.Arg {
	return lang.Nested("period", "period."+string(period), "")
}

func rankedName(which string) lang.Arg { return lang.Nested("which", "ranked."+which, "") }

// markOf follows a game's name or score, to tell a leaderboard from the game's others.
func markOf(c *command.Caller, board content.Leaderboard) text.Text {
	switch {
	case board.Old:
		return c.Say("ranked.mark", rankedName(oldRules))
	case board.View != "":
		return c.Say("ranked.mark", rankedName(string(board.View)))
	}
	return nil
}
