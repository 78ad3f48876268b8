package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// maxBoards is how many of a game's boards are offered. The rest still answer to their key.
const maxBoards = 12

type gameView struct {
	ID     string           `json:"id"`
	Name   string           `json:"name"`
	Family minigames.Family `json:"family"`
	Goal   string           `json:"goal"`
	Plays  int              `json:"plays"`
}

func (s *Site) describe(game *minigames.Definition, boards []store.Board) gameView {
	described := gameView{ID: game.ID, Name: s.names.game(game.ID), Family: game.Family, Goal: s.names.goal(game.ID)}
	for _, board := range boards {
		if board.Game == game.ID {
			described.Plays += board.Plays
		}
	}
	return described
}

type gamesView struct {
	Games []gameView `json:"games"`
}

func (gamesView) heading(names) (title, tab string) { return "Games", "games" }

// Of lists the games of one family.
func (v gamesView) Of(family minigames.Family) []gameView {
	return slices.DeleteFunc(slices.Clone(v.Games), func(g gameView) bool { return g.Family != family })
}

func (s *Site) games(r *http.Request) (view, error) {
	boards, err := s.options.Store.Boards(r.Context(), "", store.Page{Limit: store.MaxPage})
	var v gamesView
	for _, game := range s.options.Content().Games {
		v.Games = append(v.Games, s.describe(game, boards))
	}
	return v, err
}

// rankedRuns says which of a game's runs a leaderboard holds, besides its label.
type rankedRuns struct {
	// View is empty unless the game ranks its arena and its board apart.
	View     config.View `json:"view"`
	OldRules bool        `json:"old_rules"`
}

func (s *Site) rankedRuns(game, key string) rankedRuns {
	board := s.options.Content().Leaderboard(game, key)
	return rankedRuns{board.View, board.Old}
}

// Caption completes a stored label, which names an arena but was written before any later rules.
func (r rankedRuns) Caption(label string) string {
	if r.OldRules {
		label += ", old rules"
	} else if r.View == config.BoardView {
		label += ", board"
	}
	return strings.TrimPrefix(label, ", ")
}

type listedBoard struct {
	store.Board
	rankedRuns
}

// usualBoard is the most played of those that free play could add to, as far as their rules and view go.
func usualBoard(boards []listedBoard, free config.View) listedBoard {
	distance := func(b listedBoard) int {
		switch {
		case b.OldRules:
			return 2
		case b.View != "" && b.View != free:
			return 1
		}
		return 0
	}
	return slices.MinFunc(boards, func(a, b listedBoard) int { return distance(a) - distance(b) })
}

type boardView struct {
	Game    gameView       `json:"game"`
	Boards  []listedBoard  `json:"boards"`
	Board   string         `json:"board"`
	Period  store.Period   `json:"period"`
	Leaders []store.Leader `json:"leaders"`
	// TieBreak is time, precision or reaction.
	TieBreak string `json:"tie_break"`
	paging
}

func (v boardView) heading(names) (title, tab string) { return v.Game.Name, "games" }

// Periods are the spans that a board can show.
func (boardView) Periods() []store.Period { return periods() }

func periods() []store.Period { return []store.Period{store.Today, store.ThisWeek, store.AllTime} }

func askedPeriod(r *http.Request) (store.Period, error) {
	period := cmp.Or(store.Period(r.URL.Query().Get("period")), store.AllTime)
	if !slices.Contains(periods(), period) {
		return "", badRequest("The period must be day, week or all.")
	}
	return period, nil
}

func (s *Site) board(r *http.Request) (view, error) {
	game := s.options.Content().Games.Find(r.PathValue("game"))
	if game == nil {
		return nil, notFound("There is no such game.")
	}
	query := r.URL.Query()
	period, err := askedPeriod(r)
	if err != nil {
		return nil, err
	}
	v := boardView{Board: query.Get("board"), Period: period, TieBreak: screens.TieBreakName(game)}
	stored, err := s.options.Store.Boards(r.Context(), game.ID, store.Page{Limit: store.MaxPage})
	if err != nil {
		return nil, err
	}
	boards := make([]listedBoard, len(stored))
	for i, board := range stored {
		boards[i] = listedBoard{board, s.rankedRuns(game.ID, board.Key)}
	}
	v.Game, v.Boards = s.describe(game, stored), slices.Clone(boards[:min(len(boards), maxBoards)])
	if v.Board == "" && len(boards) > 0 {
		v.Board = usualBoard(boards, s.options.Content().FreeView(game, "")).Key
	}
	if at := slices.IndexFunc(boards, func(b listedBoard) bool { return b.Key == v.Board }); at >= maxBoards {
		v.Boards = append(v.Boards, boards[at])
	} else if at < 0 && v.Board != "" {
		return nil, notFound("This game has no such board.")
	}
	v.Leaders, v.paging, err = readPage(r, func(page store.Page) ([]store.Leader, error) {
		return s.options.Store.Top(r.Context(), v.Board, v.Period, time.Now(), page)
	})
	return v, err
}

type topView struct {
	By      string        `json:"by"`
	Period  store.Period  `json:"period"`
	Leaders []store.Total `json:"leaders"`
	paging
}

func (v topView) heading(names) (title, tab string) { return "Most " + v.By, "top" }

// Podium is the first three, who stand above the rest of the first page.
func (v topView) Podium() []store.Total {
	const steps = 3
	if v.Page > 1 || len(v.Leaders) < steps {
		return nil
	}
	return v.Leaders[:steps]
}

// Periods are the spans that a ranking can show.
func (topView) Periods() []store.Period { return periods() }

type totalsQuery = func(context.Context, store.Period, time.Time, store.Page) ([]store.Total, error)

func (s *Site) top(by string, read totalsQuery) loader {
	return func(r *http.Request) (view, error) {
		period, err := askedPeriod(r)
		if err != nil {
			return nil, err
		}
		leaders, at, err := readPage(r, func(page store.Page) ([]store.Total, error) {
			return read(r.Context(), period, time.Now(), page)
		})
		return topView{by, period, leaders, at}, err
	}
}
