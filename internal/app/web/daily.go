package web

import (
	"net/http"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/daily"
)

// dailyView names each public field, since a challenge also holds its seed.
type dailyView struct {
	Date   string       `json:"date"`
	Ends   time.Time    `json:"ends"`
	Boards []dailyBoard `json:"boards"`
	paging
}

type dailyBoard struct {
	Game string `json:"game"`
	Name string `json:"name"`
	Song string `json:"song"`
	// StandIn says that it is for those who could not play the day's first game.
	StandIn  bool           `json:"stand_in"`
	View     config.View    `json:"view"`
	TieBreak string         `json:"tie_break"`
	Leaders  []store.Leader `json:"leaders"`
}

func (dailyView) heading(names) (title, tab string) { return "Daily challenge", "" }

func (s *Site) daily(r *http.Request) (view, error) {
	snapshot, calendar := s.options.Content(), s.options.Store.Calendar()
	if !daily.IsOn(snapshot.Config) {
		return nil, notFound("This server has no daily challenge.")
	}
	day := calendar.DayOf(time.Now())
	if asked := r.URL.Query().Get("date"); asked != "" {
		date, err := time.Parse(time.DateOnly, asked)
		if err != nil || date.Unix() < 0 || (store.Calendar{}).DayOf(date) > day {
			return nil, badRequest("The date must be written YYYY-MM-DD, from 1970 up to today.")
		}
		day = store.Calendar{}.DayOf(date)
	} else if err := s.options.DrawDaily(r.Context(), s.options.Store); err != nil {
		return nil, err
	}
	var boards []daily.Leaderboard
	_, at, err := readPage(r, func(page store.Page) (longest []store.Leader, err error) {
		boards, err = daily.Leaderboards(r.Context(), s.options.Store, snapshot.Games, day, page)
		for _, board := range boards {
			if len(board.Leaders) > len(longest) {
				longest = board.Leaders
			}
		}
		return longest, err
	})
	v := dailyView{calendar.Start(day).Format(time.DateOnly), calendar.Start(day + 1).UTC(), []dailyBoard{}, at}
	for _, b := range boards {
		v.Boards = append(v.Boards, dailyBoard{
			Game: b.Game, Name: s.names.game(b.Game), Song: b.Song, StandIn: b.Turn > 0, View: b.View,
			TieBreak: screens.TieBreakName(b.Definition), Leaders: b.Leaders[:min(len(b.Leaders), pageSize)],
		})
	}
	return v, err
}
