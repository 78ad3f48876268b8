package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/mc/text"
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

func (s *Site) describe(game *minigames.Definition, plays map[string]int) gameView {
	return gameView{
		ID: game.ID, Name: s.names.game(game.ID), Family: game.Family, Goal: s.names.goal(game.ID),
		Plays: plays[game.ID],
	}
}

type gamesView struct {
	Games []gameView `json:"games"`
}

func (gamesView) heading(n names) (title, tab string) { return n.t("web.section-games"), "games" }

// Of lists the games of one family.
func (v gamesView) Of(family minigames.Family) []gameView {
	return slices.DeleteFunc(slices.Clone(v.Games), func(g gameView) bool { return g.Family != family })
}

func (s *Site) games(r *http.Request) (view, error) {
	plays, err := s.options.Store.Plays(r.Context())
	var v gamesView
	for _, game := range s.options.Content().Games {
		v.Games = append(v.Games, s.describe(game, plays))
	}
	return v, err
}

// rankedRuns says which of a game's runs a leaderboard holds, besides its label.
type rankedRuns struct {
	// View is empty unless the game ranks its arena and its board apart.
	View     config.View `json:"view"`
	OldRules bool        `json:"old_rules"`
}

func (s *Site) rankedRuns(game, key, label string) rankedRuns {
	board := s.options.Content().Leaderboard(game, key, label)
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
	// Song is what the boards were searched for, in a game that is Searchable.
	Song       string `json:"-"`
	Searchable bool   `json:"-"`
	paging
}

func (v boardView) heading(names) (title, tab string) { return v.Game.Name, "games" }

// Periods are the spans that a board can show.
func (boardView) Periods() []store.Period { return store.Periods() }

func askedPeriod(r *http.Request) (store.Period, error) {
	period := cmp.Or(store.Period(r.URL.Query().Get("period")), store.AllTime)
	if !slices.Contains(store.Periods(), period) {
		return "", badRequest("web.bad-period")
	}
	return period, nil
}

func (s *Site) board(r *http.Request) (view, error) {
	game := s.options.Content().Games.Find(r.PathValue("game"))
	if game == nil {
		return nil, notFound("web.no-game")
	}
	query := r.URL.Query()
	period, err := askedPeriod(r)
	if err != nil {
		return nil, err
	}
	v := boardView{Board: query.Get("board"), Period: period, TieBreak: screens.TieBreakName(game)}
	if v.Searchable = game.Charted; v.Searchable {
		v.Song = strings.TrimSpace(text.Clean(query.Get("song")))
	}
	plays, err := s.options.Store.Plays(r.Context())
	if err != nil {
		return nil, err
	}
	v.Game = s.describe(game, plays)
	if err := s.listBoards(r.Context(), game, &v); err != nil {
		return nil, err
	}
	v.Leaders, v.paging, err = readPage(r, func(page store.Page) ([]store.Leader, error) {
		return s.options.Store.Top(r.Context(), v.Board, v.Period, time.Now(), page)
	})
	return v, err
}

// listBoards offers the most played boards that fit the view's Song, and the one that it shows.
func (s *Site) listBoards(ctx context.Context, game *minigames.Definition, v *boardView) (err error) {
	var stored []store.Board
	if page := (store.Page{Limit: store.MaxPage}); v.Song == "" {
		stored, err = s.options.Store.Boards(ctx, game.ID, page)
	} else {
		stored, err = s.options.Store.BoardsLabelled(ctx, game.ID, v.Song, page)
	}
	if err != nil {
		return err
	}
	boards := make([]listedBoard, len(stored))
	for i, board := range stored {
		boards[i] = listedBoard{board, s.rankedRuns(game.ID, board.Key, board.Label)}
	}
	v.Boards = slices.Clone(boards[:min(len(boards), maxBoards)])
	if v.Board == "" && len(boards) > 0 {
		v.Board = usualBoard(boards, s.options.Content().FreeView(game, "")).Key
	}
	if v.Board == "" || slices.ContainsFunc(v.Boards, func(b listedBoard) bool { return b.Key == v.Board }) {
		return nil
	}
	shown, err := s.options.Store.Board(ctx, text.Clean(v.Board))
	if errors.Is(err, store.ErrNotFound) || err == nil && shown.Game != game.ID {
		return notFound("web.no-board")
	}
	v.Boards = append(v.Boards, listedBoard{shown, s.rankedRuns(game.ID, shown.Key, shown.Label)})
	return err
}

type topView struct {
	By      string        `json:"by"`
	Period  store.Period  `json:"period"`
	Leaders []store.Total `json:"leaders"`
	paging
}

func (v topView) heading(n names) (title, tab string) { return n.t("web.top-" + v.By), v.By }

// Podium is the first three, who stand above the rest of the first page.
func (v topView) Podium() []store.Total {
	const steps = 3
	if v.Page > 1 || len(v.Leaders) < steps {
		return nil
	}
	return v.Leaders[:steps]
}

// Periods are the spans that a ranking can show.
func (topView) Periods() []store.Period { return store.Periods() }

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
