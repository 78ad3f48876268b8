package web

import (
	"net/http"
	"slices"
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
	// Earlier and Later are the dates of the nearest other challenges, or empty.
	Earlier, Later string    `json:"-"`
	Starts         time.Time `json:"-"`
	Today          bool      `json:"-"`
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

func (dailyView) heading(n names) (title, tab string) { return n.t("daily.title"), "daily" }

func (v dailyView) preview(n names) (description, picture string) {
	if len(v.Boards) == 0 {
		return "", ""
	}
	busiest := slices.MaxFunc(v.Boards, func(a, b dailyBoard) int { return len(a.Leaders) - len(b.Leaders) })
	return busiest.Name + " · " + n.record(busiest.Leaders), n.gamePicture(busiest.Game)
}

func (s *Site) daily(r *http.Request) (view, error) {
	snapshot, calendar := s.options.Content(), s.options.Store.Calendar()
	today := calendar.DayOf(time.Now())
	day := today
	if asked := r.URL.Query().Get("date"); asked != "" {
		date, err := time.Parse(time.DateOnly, asked)
		if err != nil || date.Unix() < 0 || (store.Calendar{}).DayOf(date) > day {
			return nil, badRequest("web.daily.bad-date")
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
	if err != nil {
		return nil, err
	}
	date := func(day store.Day) string { return calendar.Start(day).Format(time.DateOnly) }
	v := dailyView{
		Date: date(day), Starts: calendar.Start(day), Ends: calendar.Start(day + 1).UTC(), Today: day == today,
		Boards: []dailyBoard{}, paging: at,
	}
	for _, b := range boards {
		v.Boards = append(v.Boards, dailyBoard{
			Game: b.Game, Name: s.names.game(b.Game), Song: b.Song, StandIn: b.Turn > 0, View: b.View,
			TieBreak: screens.TieBreakName(b.Definition), Leaders: b.Leaders[:min(len(b.Leaders), pageSize)],
		})
	}
	if day < today {
		v.Later = date(today)
	}
	const nearby = 31
	others, err := s.options.Store.Dailies(r.Context(), day-nearby, min(day+nearby, today))
	for _, other := range others {
		if other.Day < day {
			v.Earlier = date(other.Day)
		} else if other.Day > day {
			v.Later = min(v.Later, date(other.Day))
		}
	}
	return v, err
}
