package progress

import (
	"cmp"
	"context"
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
	// view is empty for the caller's own.
	view config.View
	old  bool
}

// line is the command that asks for the same.
func (f runFilter) line(game *minigames.Definition) string {
	line := strings.TrimSpace("/top " + game.ID + " " + string(f.period) + " " + string(f.view))
	if f.old {
		line += " " + oldRules
	}
	return line
}

func periodNames() []string {
	return []string{string(store.Today), string(store.ThisWeek), string(store.AllTime)}
}

func filterWords() []string {
	return append(periodNames(), string(config.ArenaView), string(config.BoardView), oldRules)
}

func runFilterArg() command.Arg[runFilter] {
	return command.Arg[runFilter]{
		Usage: "[day|week|all] [arena|board] [old]", Default: runFilter{period: store.AllTime},
		Parse: parseRunFilter, Greedy: true,
	}.Suggesting(command.Fixed(filterWords()...))
}

// parseRunFilter takes its words in any order. After the first it ignores those that it does not know, as in
// "all time".
func parseRunFilter(c *command.Caller, words []string) (runFilter, []string, bool) {
	longPeriods := []string{"daily", "weekly", "all-time"}
	filter, known := runFilter{period: store.AllTime}, append(filterWords(), longPeriods...)
	if _, ok := c.Choose("choice", words[0], known); !ok {
		return filter, nil, false
	}
	for _, word := range words {
		switch word, ok := suggest.Exact(word, known); {
		case !ok:
		case slices.Contains(longPeriods, word):
			filter.period = store.Period(periodNames()[slices.Index(longPeriods, word)])
		case slices.Contains(periodNames(), word):
			filter.period = store.Period(word)
		case word == oldRules:
			filter.old = true
		default:
			filter.view = config.View(word)
		}
	}
	return filter, nil, true
}

// WithLeaderboard calls use with the leaderboard that the caller's free play of a game is ranked on now. The call may
// come later, on another goroutine.
func WithLeaderboard(c *command.Caller, game *minigames.Definition, use func(leaderboard string)) {
	view := c.Content.FreeView(game, OwnView(c.Player))
	withLeaderboards(c, game, func(boards content.Leaderboards) { use(boards.In(view).Key) })
}

// withLeaderboards calls use with those that a game has in free play now. For a game with a song that depends on the
// music folder, so the call comes later, on another goroutine.
func withLeaderboards(c *command.Caller, game *minigames.Definition, use func(content.Leaderboards)) {
	asLoaded := c.Content.FreeBoards[game.ID]
	if !game.Charted {
		use(asLoaded)
		return
	}
	c.Env.Background(func(library *music.Library) {
		prepared, err := content.Prepare(library, game, c.Content.FreeSetup(game))
		if err != nil {
			c.Env.Log.Warn("a game cannot be prepared, so its last leaderboard is shown", "game", game.ID, "error", err)
			use(asLoaded)
			return
		}
		use(prepared.Leaderboards())
	})
}

// gameTop is the answer to /top GAME.
type gameTop struct {
	shown content.Leaderboard
	// hasOld says that anyone played under earlier rules.
	hasOld  bool
	leaders []store.Leader
}

func topRuns(c *command.Caller, game *minigames.Definition, filter runFilter) {
	view := cmp.Or(filter.view, c.Content.FreeView(game, OwnView(c.Player)))
	withLeaderboards(c, game, func(boards content.Leaderboards) {
		noOld := c.Say("top.no-old", messages.Game(game))
		command.Lookup(c, noOld, func(ctx context.Context, s *store.Store) (top gameTop, err error) {
			old, err := playedOld(ctx, s, game, boards)
			if err != nil {
				return top, err
			}
			top.shown, top.hasOld = boards.In(view), len(old) > 0
			if filter.old && !top.hasOld {
				return top, store.ErrNotFound
			} else if filter.old {
				inView := slices.IndexFunc(old, func(b content.Leaderboard) bool { return b.Ranks(view) })
				top.shown = old[max(inView, 0)]
			}
			top.leaders, err = s.Top(ctx, top.shown.Key, filter.period, time.Now(), store.Page{Limit: topLines})
			return top, err
		}, func(top gameTop) { showTop(c, game, filter, top) })
	})
}

// playedOld leaves the leaderboards of earlier rules that have runs.
func playedOld(
	ctx context.Context, s *store.Store, game *minigames.Definition, boards content.Leaderboards,
) (content.Leaderboards, error) {
	if game.Rules == 1 {
		return nil, nil
	}
	played, err := s.Boards(ctx, game.ID, store.Page{Limit: store.MaxPage})
	return slices.DeleteFunc(slices.Clone(boards), func(board content.Leaderboard) bool {
		return !board.Old || !slices.ContainsFunc(played, func(b store.Board) bool { return b.Key == board.Key })
	}), err
}

func showTop(c *command.Caller, game *minigames.Definition, filter runFilter, top gameTop) {
	heading := c.Say("top.game", messages.Game(game), periodName(filter.period))
	c.Reply(text.Join(heading, markOf(c, top.shown), topButtons(c, game, filter, top)))
	for _, leader := range top.leaders {
		key, tie := "top.run", messages.Decimal("seconds", float64(leader.DurationMS/100)/10)
		if leader.TieBreakMS != nil && game.TieBreak != minigames.ByTime {
			key, tie = "top.run-tie", lang.Rich("tie", c.Say(tieBreakMessage(game, *leader.TieBreakMS)))
		}
		line := c.Say(key, lang.Int("place", leader.Place), messages.Player(leader.Name),
			lang.Percent("score", leader.Score), lang.Int("points", leader.Points), tie)
		c.Reply(text.Join(line, c.Button("/replay "+leader.RunID, "button.watch")))
	}
	if len(top.leaders) == 0 {
		c.Tell("top.empty")
	} else if len(top.leaders) > 1 {
		c.Tell("top.ties-" + screens.TieBreakName(game))
	}
}

// topButtons offer the other periods, the other view, and the other rules.
func topButtons(c *command.Caller, game *minigames.Definition, shown runFilter, top gameTop) (buttons text.Text) {
	offer := func(other runFilter, key string, name lang.Arg) {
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
