package content

import (
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/minigames"
)

// Leaderboard is one of those that a game has for a setup.
type Leaderboard struct {
	Key string
	// View is empty unless the game ranks its arena and its board apart.
	View config.View
	// Old says that its runs were played under earlier rules, so that no more can join them.
	Old bool
	// Label is set for a song's under the first rules. If its chart was generated, that and so its Key were different,
	// and only the stored label finds it.
	Label *string
}

// Leaderboards are all that a game has for a setup, with the newest rules first.
type Leaderboards []Leaderboard

// In is the one on which a run in a view is ranked now.
func (l Leaderboards) In(view config.View) Leaderboard {
	return l[slices.IndexFunc(l, func(b Leaderboard) bool { return b.Ranks(view) })]
}

// Ranks reports whether the leaderboard holds the runs of a view.
func (b Leaderboard) Ranks(view config.View) bool { return b.View == "" || b.View == view }

// Leaderboards lists those of the prepared setup, in each view and under each version of the rules.
func (p Prepared) Leaderboards() (all Leaderboards) {
	for setup, rules := p.Setup, p.Game.Rules; rules >= 1; rules-- {
		setup.Rules = rules
		old := rules < p.Game.Rules
		var firstLabel *string
		if old && rules == 1 && p.Rhythm != nil {
			setup.Settings = maps.Clone(setup.Settings)
			setup.Settings[music.SongSetting] = p.askedSong
			firstLabel = new(label(p.Game, setup, ""))
		}
		key, _ := p.Game.Board(setup) // Prepare has checked the setup.
		for _, board := range InEachView(p.Game, key) {
			if board.Old = old; board.View == "" {
				board.Label = firstLabel
			}
			all = append(all, board)
		}
	}
	return all
}

// InEachView lists the leaderboard with a key, and its arena's if the game ranks that apart.
func InEachView(game *minigames.Definition, key string) Leaderboards {
	if ranksViewsApart(game) {
		return Leaderboards{{Key: key + arenaSuffix, View: config.ArenaView}, {Key: key, View: config.BoardView}}
	}
	return Leaderboards{{Key: key}}
}

func ranksViewsApart(game *minigames.Definition) bool {
	return game != nil && game.Arena != nil && !game.Arena.SameLeaderboard
}

// RanksArena reports whether the leaderboard with a key holds only runs played in an arena.
func RanksArena(key string) bool { return strings.HasSuffix(key, arenaSuffix) }

// Leaderboard describes a stored leaderboard of the game with an id. It can tell that one is Old only if free play or
// a hall still has its setup, or if it is a song's from the first release.
func (s *Snapshot) Leaderboard(id, key, label string) Leaderboard {
	game := s.Games.Find(id)
	untitled := game != nil && game.Charted && game.Rules > 1 && !strings.HasPrefix(label, titleMark)
	described := Leaderboard{Key: key, Old: s.oldBoards[key] || untitled}
	if RanksArena(key) {
		described.View = config.ArenaView
	} else if ranksViewsApart(game) {
		described.View = config.BoardView
	}
	return described
}
