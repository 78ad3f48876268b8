package web

import (
	"context"
	"net/http"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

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
