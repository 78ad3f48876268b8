package web

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// closeSeason ends a first season that holds the latest results.
func (f *fixture) closeSeason() {
	must(f.store.CloseSeason(context.Background(), 1, store.SeasonPrizes{Points: []int{500}}, f.openSeason().Ends))
}

func (f *fixture) openSeason() store.Season {
	week := func(starts time.Time) time.Time { return starts.AddDate(0, 0, 7) }
	return must(f.store.PlanSeasons(context.Background(), week, false, time.Now().Add(-time.Hour)))[0]
}

func TestSeasonsAreListed(t *testing.T) {
	onFakeClock(t, "", func(t *testing.T, f *fixture) {
		type list struct{ Seasons []store.SeasonTable }
		if none := decode[list](f, "/api/seasons").Seasons; none == nil || len(none) > 0 {
			t.Errorf("before the first: %v", none)
		}
		f.fillWithSamples()
		f.closeSeason()
		podium := decode[list](f, "/api/seasons").Seasons[0].Standings
		if len(podium) < 2 || podium[0].Name != "PixelPanda" || podium[0].Prize != 500 {
			t.Errorf("the podium is %+v", podium)
		}
		f.says("/seasons", "Season 1 Standings 31 Dec 1999 – 6 Jan 2000 1 PixelPanda", "Prize: 500")
		beyond := decode[store.SeasonTable](f, "/api/seasons/1?page=2")
		if beyond.Number != 1 || len(beyond.Standings) > 0 {
			t.Errorf("the second page is %+v", beyond)
		}
		for _, number := range []string{"0", "2", "first", "99999999999"} {
			f.expect(http.StatusNotFound, "/api/seasons/"+number)
		}
	})
}
