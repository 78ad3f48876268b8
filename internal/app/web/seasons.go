package web

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

type seasonsView struct {
	Seasons []store.SeasonTable `json:"seasons"`
	paging
}

func (seasonsView) heading(n names) (title, tab string) { return n.t("web.tab-fame"), "fame" }

func (seasonsView) preview(n names) (description, picture string) { return n.t("web.season.fame"), "" }

func (s *Site) seasons(r *http.Request) (view, error) {
	seasons, at, err := readPage(r, func(page store.Page) ([]store.SeasonTable, error) {
		return s.options.Store.Seasons(r.Context(), page)
	})
	return seasonsView{seasons, at}, err
}

type seasonView struct {
	store.SeasonTable
	// Prizes are points by place. They are empty once the season has closed, and its standings have what was paid.
	Prizes []int `json:"prizes"`
	paging
	Status string `json:"-"`
}

func (v seasonView) heading(n names) (title, tab string) {
	return n.t("web.season.title", "number", v.Number), "seasons"
}

func (v seasonView) preview(n names) (description, picture string) {
	var lines []string
	for _, line := range v.Standings {
		if line.Place <= 3 {
			lines = append(lines,
				n.t("web.preview.line", "place", line.Place, "player", line.Name, "total", line.Score))
		}
	}
	return strings.Join(append(lines, v.Status), " · "), ""
}

// ContestsPerDay is how many of a player's count.
func (seasonView) ContestsPerDay() int { return store.SeasonContestsPerDay }

func (s *Site) season(r *http.Request) (view, error) {
	missing, asked := "web.season.missing", r.PathValue("number")
	number, err := strconv.Atoi(asked)
	if asked == "current" {
		missing = "web.season.none"
	} else if err != nil || number < 1 {
		return nil, notFound(missing)
	}
	v := seasonView{Prizes: []int{}, Status: s.names.t("web.season.closed")}
	v.Standings, v.paging, err = readPage(r, func(page store.Page) ([]store.SeasonStanding, error) {
		table, err := s.options.Store.Season(r.Context(), number, time.Now())
		v.Season = table.Season
		return pageOf(table.Standings, page), err
	})
	if v.Closed.IsZero() {
		v.Prizes = append(v.Prizes, s.options.Content().Config.Seasons.Points...)
		if v.Status = s.names.t("web.season.closing"); time.Now().Before(v.Ends) {
			v.Status = s.names.t("web.season.running", "time", left(v.Ends))
		}
	}
	return v, orMissing(err, missing)
}
