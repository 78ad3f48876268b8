package web

import (
	"context"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// rankedRuns says which of a game's runs a leaderboard holds, besides its label.
type rankedRuns struct {
	// View is empty unless the game ranks its arena and its board apart.
	View     config.View `json:"view"`
	OldRules bool        `json:"old_rules"`
	// Version counts from 1, oldest first, the boards that nothing else tells apart, such as a song's charts.
	Version int `json:"version,omitempty"`
	words   []string
}

func (s *Site) rankedRuns(game, key, label string) rankedRuns {
	snapshot := s.options.Content()
	board := snapshot.Leaderboard(game, key, label)
	r := rankedRuns{View: board.View, OldRules: board.Old}
	if r.OldRules {
		r.words = append(r.words, s.names.t("ranked.old"))
	} else if r.View == config.BoardView {
		r.words = append(r.words, s.names.t("ranked.board"))
	}
	alike := slices.DeleteFunc(slices.Clone(s.sameLabelled.get(s.readSameLabelled)), func(b store.Board) bool {
		return b.Game != game || b.Label != label || snapshot.Leaderboard(game, b.Key, label).Old != board.Old
	})
	if at := slices.IndexFunc(alike, func(b store.Board) bool { return b.Key == key }); at >= 0 && len(alike) > 1 {
		r.Version = at + 1
		r.words = append(r.words, s.names.t("web.board-version", "number", r.Version, "count", len(alike)))
	}
	return r
}

func (s *Site) readSameLabelled() (boards []store.Board) {
	s.readBriefly(func(ctx context.Context) { boards, _ = s.options.Store.BoardsSharingLabels(ctx) })
	return boards
}

// Caption completes a stored label, which names an arena but was written before any later rules.
func (r rankedRuns) Caption(label string) string {
	return strings.TrimPrefix(strings.Join(append([]string{label}, r.words...), ", "), ", ")
}
