package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// tournamentSummary names each public field, since a stored tournament also holds its seed and its rewards' commands.
type tournamentSummary struct {
	ID string `json:"id"`
	// Name is what commands call it.
	Name   string `json:"name"`
	Title  string `json:"title"`
	Format string `json:"format"`
	// Game is empty if each match is a contest.
	Game       string                `json:"game"`
	State      store.TournamentState `json:"state"`
	Paused     bool                  `json:"paused"`
	Starts     time.Time             `json:"starts"`
	Ended      time.Time             `json:"ended,omitzero"`
	Players    int                   `json:"players"`
	MaxPlayers int                   `json:"max_players"`
	// Prizes are points by place.
	Prizes  []int          `json:"prizes"`
	Winners []store.Player `json:"winners"`
}

// summariseTournament names no winner who has a held or void run in it.
func (s *Site) summariseTournament(
	ctx context.Context, t store.Tournament,
) (tournamentSummary, config.Tournament, error) {
	var rules config.Tournament
	if err := json.Unmarshal(t.Rules, &rules); err != nil {
		return tournamentSummary{}, rules, fmt.Errorf("the rules of the tournament %s: %w", t.ID, err)
	}
	v := tournamentSummary{
		ID: t.ID, Name: t.Name, Title: text.Styled(rules.DisplayName).String(), Format: rules.Format, Game: rules.Game,
		State: t.State, Paused: t.Paused, Starts: t.Starts, Ended: t.Ended, Players: len(t.Entrants),
		MaxPlayers: rules.MaxEntrants, Prizes: append([]int{}, rules.Points...), Winners: []store.Player{},
	}
	for _, e := range t.Entrants {
		if e.Place != 1 {
			continue
		}
		runs, err := s.options.Store.EntrantRuns(ctx, t.ID, e.Seed)
		if err != nil {
			return v, rules, err
		}
		if hidden, err := s.options.Store.HiddenRuns(ctx, runs); err != nil {
			return v, rules, err
		} else if len(hidden) == 0 {
			v.Winners = append(v.Winners, e.Player)
		}
	}
	return v, rules, nil
}

// Vacancies counts those who can still join.
func (v tournamentSummary) Vacancies() int { return v.MaxPlayers - v.Players }

// Status is the state, or else paused.
func (v tournamentSummary) Status() string {
	if v.Paused {
		return "paused"
	}
	return string(v.State)
}

// tournamentKind is what is played and how, such as "Timing Challenge · Swiss".
func (n names) tournamentKind(v tournamentSummary) string {
	game := n.t("tournament.contests")
	if v.Game != "" {
		game = n.game(v.Game)
	}
	return game + " · " + n.t("tournament.format-"+v.Format)
}

type tournamentsView struct {
	// Open are those that have not ended, soonest first. They are on every page.
	Open  []tournamentSummary `json:"open"`
	Ended []tournamentSummary `json:"ended"`
	paging
}

func (tournamentsView) heading(n names) (title, tab string) {
	return n.t("web.tab-tournaments"), "tournaments"
}

func (tournamentsView) preview(n names) (description, picture string) {
	return n.t("web.tournaments.lead"), ""
}

func (s *Site) tournaments(r *http.Request) (_ view, err error) {
	read := func(ended bool, page store.Page) ([]tournamentSummary, error) {
		stored, err := s.options.Store.Tournaments(r.Context(), ended, page)
		all := make([]tournamentSummary, len(stored))
		for i := 0; i < len(stored) && err == nil; i++ {
			all[i], _, err = s.summariseTournament(r.Context(), stored[i])
		}
		return all, err
	}
	var v tournamentsView
	if v.Open, err = read(false, store.Page{Limit: store.MaxPage}); err != nil {
		return nil, err
	}
	slices.Reverse(v.Open)
	v.Ended, v.paging, err = readPage(r, func(page store.Page) ([]tournamentSummary, error) { return read(true, page) })
	return v, err
}
