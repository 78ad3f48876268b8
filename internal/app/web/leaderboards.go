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
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// maxBoards is how many of a game's boards are offered. The rest still answer to their key.
const maxBoards = 12

type listedBoard struct {
	store.Board
	rankedRuns
	// Current marks the board of free play's settings.
	Current bool `json:"current"`
}

// usualBoard is the current one, or else the most played of those that are nearest to it in rules and view.
func usualBoard(boards []listedBoard, view config.View) listedBoard {
	distance := func(b listedBoard) int {
		switch {
		case b.Current:
			return -1
		case b.OldRules:
			return 2
		case b.View != "" && b.View != view:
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
	Controls string `json:"controls"`
	Scoring  string `json:"scoring"`
	// Medals are those that can be earned on this board.
	Medals   []markView `json:"medals"`
	MedalsOn bool       `json:"-"`
	// Song is what the boards were searched for, in a game that is Searchable.
	Song       string `json:"-"`
	Searchable bool   `json:"-"`
	paging
}

func (v boardView) heading(names) (title, tab string) { return v.Game.Name, "games" }

func (v boardView) preview(n names) (description, picture string) {
	return strings.TrimSpace(v.Game.Goal + " " + n.record(v.Leaders)), v.Game.Picture
}

// markView is what a medal asks for.
type markView struct {
	Medal string `json:"medal"`
	Words string `json:"words"`
}

func (s *Site) marks(board store.Board) []markView {
	scale, marks := s.medalTable.Scale(board), []markView{}
	for medal := store.Bronze; int(medal) <= len(scale.Marks); medal++ {
		marks = append(marks, markView{medal.String(), scale.Asks(s.names.language(), medal).String()})
	}
	return marks
}

// periods are the spans that a board offers.
func (s *Site) periods() []store.Period {
	seasons := s.features().seasons
	return slices.DeleteFunc(store.Periods(), func(p store.Period) bool { return p == store.ThisSeason && !seasons })
}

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
	// The first release's JSON has no board without a play, and its clients expect leaders while any board has some.
	if err := s.listBoards(r.Context(), game, &v, !strings.HasPrefix(r.URL.Path, "/api/")); err != nil {
		return nil, err
	}
	controls := "controls"
	if v.Game.View == config.ArenaView {
		controls = "hint"
	}
	v.Controls = s.names.gameText(game.ID, v.Game.View, controls)
	v.Scoring = s.names.gameText(game.ID, v.Game.View, "scoring")
	v.Medals = []markView{}
	if at := indexOf(v.Boards, v.Board); at >= 0 && s.options.Content().Config.Progress.Medals {
		v.Medals, v.MedalsOn = s.marks(v.Boards[at].Board), true
	}
	v.Leaders, v.paging, err = readPage(r, func(page store.Page) ([]store.Leader, error) {
		return s.options.Store.Top(r.Context(), v.Board, v.Period, time.Now(), page)
	})
	return v, err
}

// listBoards offers the most played boards that fit the view's Song, the current one, and the one that it shows.
// Unless unplayed is set, the current one must have been played or asked for.
func (s *Site) listBoards(ctx context.Context, game *minigames.Definition, v *boardView, unplayed bool) (err error) {
	var stored []store.Board
	if page := (store.Page{Limit: maxBoards}); v.Song == "" {
		stored, err = s.options.Store.Boards(ctx, game.ID, page)
	} else {
		stored, err = s.options.Store.BoardsLabelled(ctx, game.ID, v.Song, page)
	}
	if err != nil {
		return err
	}
	var current content.Leaderboard
	if v.Game.Access != contestsOnly && v.Game.Access != switchedOff {
		current = s.options.Content().FreeBoards[game.ID].In(v.Game.View)
	}
	v.Boards = []listedBoard{}
	list := func(b store.Board) {
		v.Boards = append(v.Boards, listedBoard{b, s.rankedRuns(game.ID, b.Key, b.Label), b.Key == current.Key})
	}
	for _, board := range stored {
		list(board)
	}
	offer := func(key string) error {
		if key == "" || indexOf(v.Boards, key) >= 0 {
			return nil
		}
		board, err := s.options.Store.Board(ctx, text.Clean(key))
		switch missing := errors.Is(err, store.ErrNotFound); {
		case err != nil && !missing:
			return err
		case board.Game == game.ID:
			list(board)
		case key != current.Key:
			return notFound("web.no-board")
		case unplayed || key == v.Board:
			board = store.Board{Key: key, Game: game.ID}
			v.Boards = append(v.Boards, listedBoard{board, rankedRuns{View: current.View}, true})
		}
		return nil
	}
	if v.Song == "" {
		err = offer(current.Key)
	}
	if v.Board == "" && len(v.Boards) > 0 {
		v.Board = usualBoard(v.Boards, v.Game.View).Key
	}
	return cmp.Or(err, offer(v.Board))
}

func indexOf(boards []listedBoard, key string) int {
	return slices.IndexFunc(boards, func(b listedBoard) bool { return b.Key == key })
}
