package content

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// arenaSuffix ends the id of a leaderboard that holds only runs played in an arena.
const arenaSuffix = "-arena"

// FreeInArena reports whether free play shows a game as an arena, to those who do not prefer boards.
func (s *Snapshot) FreeInArena(game *minigames.Definition) bool {
	return s.Config.Games.ByID[game.ID].View == config.ArenaView
}

// FreeView is the view that free play has for a player, whose own view overrides the config's unless it is empty.
func (s *Snapshot) FreeView(game *minigames.Definition, own config.View) config.View {
	if game.Arena == nil {
		return config.BoardView
	}
	return cmp.Or(own, s.Config.Games.ByID[game.ID].View)
}

// HallInArena is FreeInArena for a hall's contests.
func (s *Snapshot) HallInArena(hall *config.Hall, game *minigames.Definition) bool {
	return hall.Views[game.ID] == config.ArenaView
}

// MayNeedBoard reports whether a contest may come to a game with no arena, even if its vote or draw leaves such out.
func (s *Snapshot) MayNeedBoard(hall *config.Hall, category contest.Category) bool {
	hasArena := func(id string) bool { game := s.Games.Find(id); return game != nil && game.Arena != nil }
	switch rules := hall.Rules; rules.Selection {
	case contest.Disabled:
		return false
	case contest.CategoryBased:
		return !hasArena(rules.MappedGame(category))
	case contest.Sequential:
		return slices.ContainsFunc(rules.Pool, func(id string) bool { return !hasArena(id) })
	}
	return !slices.ContainsFunc(hall.Rules.Pool, hasArena)
}

// HasArenas reports whether free play or any hall shows a game as an arena.
func (s *Snapshot) HasArenas() bool {
	return slices.ContainsFunc(s.Games, func(game *minigames.Definition) bool {
		inHall := func(hall config.Hall) bool { return s.HallInArena(&hall, game) }
		return s.FreeInArena(game) || game.Arena != nil && slices.ContainsFunc(s.Config.Halls, inHall)
	})
}

// InArena is the same game with the leaderboard of its arena.
func (p Prepared) InArena() Prepared {
	if !p.Game.Arena.SameLeaderboard {
		p.Board += arenaSuffix
		p.Label = strings.TrimPrefix(p.Label+", arena", ", ")
	}
	return p
}

// Holds reports whether a leaderboard is the game's, in either view.
func (p Prepared) Holds(leaderboard string) bool {
	return strings.TrimSuffix(leaderboard, arenaSuffix) == p.Board
}

// PlayedOnBoard reports whether the runs on a game's leaderboard were surely not played in an arena.
func PlayedOnBoard(game *minigames.Definition, leaderboard string) bool {
	return game.Arena == nil || !game.Arena.SameLeaderboard && !RanksArena(leaderboard)
}
