package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

type seasonsView struct {
	Seasons []store.SeasonTable `json:"seasons"`
	paging
}

func (seasonsView) heading(names) (title, tab string) { return "Seasons", "top" }

func (s *Site) seasons(r *http.Request) (view, error) {
	seasons, at, err := readPage(r, func(page store.Page) ([]store.SeasonTable, error) {
		return s.options.Store.Seasons(r.Context(), page)
	})
	return seasonsView{seasons, at}, err
}

type seasonView struct {
	store.SeasonTable
	paging
}

func (v seasonView) heading(names) (title, tab string) {
	return "Season " + strconv.Itoa(v.Number), "top"
}

func (s *Site) season(r *http.Request) (view, error) {
	const missing = "There is no such season."
	number, err := strconv.Atoi(r.PathValue("number"))
	if err != nil || number < 1 {
		return nil, notFound(missing)
	}
	var v seasonView
	v.Standings, v.paging, err = readPage(r, func(page store.Page) ([]store.SeasonStanding, error) {
		table, err := s.options.Store.Season(r.Context(), number, time.Now())
		v.Season = table.Season
		rest := table.Standings[min(page.Offset, len(table.Standings)):]
		return rest[:min(page.Limit, len(rest))], err
	})
	return v, orMissing(err, missing)
}
