// Package medals says which medal a run deserves, and how far it is from the next. The store keeps and pays them.
package medals

import (
	"slices"
	"strings"
	"sync"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// songSpan is the length in which a song's points are counted, so that a long one is no easier.
const songSpan = 30_000

// Scale grades the runs on one leaderboard. The zero Scale gives no medal.
type Scale struct {
	Game *minigames.Definition
	// Marks are those of the medals that can be earned here, from bronze up.
	Marks []Mark
}

// Table has the scale of every leaderboard that gives medals. It is worked out at its first use, and never changes.
type Table struct{ scales func() scales }

type scales struct{ byBoard, bySongGame map[string]Scale }

// NewTable covers each game that has marks, with its built-in settings. The harder settings of contests' ranks give up
// to silver, and earlier rules up to gold, since the marks were not measured there.
func NewTable(games minigames.List) *Table {
	return &Table{sync.OnceValue(func() scales { return scalesOf(games) })}
}

func scalesOf(games minigames.List) scales {
	t, boards, arenas := scales{map[string]Scale{}, map[string]Scale{}}, boardMarks(), arenaMarks()
	for _, game := range games {
		onBoard, measured := boards[game.ID]
		if !measured {
			continue
		} else if game.Charted {
			t.bySongGame[game.ID] = Scale{game, onBoard[:]}
			continue
		}
		for rank := 3; rank >= 0; rank-- {
			setup := game.Harder(minigames.Setup{Band: minigames.DefaultBand}, rank)
			for _, board := range (content.Prepared{Game: game, Setup: setup}).Leaderboards() {
				marks, most := onBoard, store.Diamond
				if inArena, differs := arenas[game.ID]; differs && board.View == config.ArenaView {
					marks = inArena
				}
				if rank > 0 {
					most = store.Silver
				} else if board.Old {
					most = store.Gold
				}
				t.byBoard[board.Key] = Scale{game, marks[:most]}
			}
		}
	}
	return t
}

// Scale is that of a leaderboard. Any chart has one, unless it has under three lanes or windows that no rank has.
func (t *Table) Scale(board store.Board) Scale {
	scale, isSong := t.scales().bySongGame[board.Game]
	if !isSong {
		return t.scales().byBoard[board.Key]
	}
	changed := func(setting string) bool { return strings.Contains(board.Label+",", setting) }
	if slices.ContainsFunc([]string{"lane-count 1", "lane-count 2"}, changed) {
		return Scale{}
	}
	for _, setting := range scale.Game.Settings {
		if key := setting.Key + " "; strings.HasSuffix(key, "-window ") && changed(key) {
			if !slices.ContainsFunc(setting.Harder[:], func(ms string) bool { return changed(key + ms + ",") }) {
				return Scale{}
			}
			scale.Marks = scale.Marks[:store.Silver]
		}
	}
	return scale
}

// Grade is the table as [store.MedalRules].
func (t *Table) Grade(board store.Board, result store.Best) store.Medal {
	scale, medal := t.Scale(board), store.NoMedal
	for int(medal) < len(scale.Marks) && scale.Short(medal+1, result) == (Mark{}) {
		medal++
	}
	return medal
}

// Short is by how much a result misses each part of a medal's mark. The scale must have that medal.
func (s Scale) Short(medal store.Medal, result store.Best) Mark {
	mark := s.Marks[medal-1]
	if s.Game.Charted {
		mark.Points = int(int64(mark.Points) * max(result.DurationMS, songSpan) / songSpan)
	}
	short := Mark{
		Percent: max(mark.Percent-lang.WholePercent(result.Score), 0), Points: max(mark.Points-result.Points, 0),
	}
	switch {
	case mark.MS == 0:
	case s.Game.TieBreak == minigames.ByTime:
		short.MS = max(int(result.DurationMS)-mark.MS, 0)
	case result.TieBreakMS == nil: // The first release stored none.
		short.MS = mark.MS
	default:
		short.MS = max(*result.TieBreakMS-mark.MS, 0)
	}
	return short
}

// Result is what is graded of a run.
func Result(run store.Run) store.Best {
	return store.Best{
		RunID: run.ID, Score: run.Score, Points: run.Points, DurationMS: run.Duration.Milliseconds(),
		TieBreakMS: run.TieBreakMS,
	}
}
