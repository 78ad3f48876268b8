package store_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// totalsIn is the wins and then the points of a period.
func (f *fixture) totalsIn(period store.Period) (all string) {
	for _, total := range must(f.WinnersIn(f.ctx, period, f.now, store.Page{})) {
		all += fmt.Sprintf("%s %d, ", total.Name, total.Value)
	}
	all += "points"
	for _, total := range must(f.PointsIn(f.ctx, period, f.now, store.Page{})) {
		all += fmt.Sprintf(" %s %d", total.Name, total.Value)
	}
	return all
}

func TestTotalsOfTheDayAndTheWeek(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		win := func(at time.Time, winner store.Standing) {
			winner.Place, winner.Points = 1, 30
			c := storetest.Contest(ada())
			c.Finished, c.Standings, f.now = at, []store.Standing{winner}, at
			f.apply(store.Change{Contest: &c})
		}
		monday := noon().Add(-2*day - 12*time.Hour)
		win(monday.Add(-time.Millisecond), store.Standing{Player: ada().ID, Name: "Ada"})
		win(monday.Add(-time.Millisecond), store.Standing{Player: ada().ID, Name: "Ada"})
		win(monday, store.Standing{Player: bo().ID, Name: "Bo"})
		win(noon(), store.Standing{Name: "Bot_Comet", Bot: true})
		paid := f.save(storetest.Win(ada())).Points
		f.apply(store.Change{Gift: &store.Gift{To: bo(), Points: 500}})

		equal(t, "today", f.totalsIn(store.Today), fmt.Sprint("points Ada ", paid))
		equal(t, "this week", f.totalsIn(store.ThisWeek), fmt.Sprint("Bo 1, points Bo 30 Ada ", paid))
		equal(t, "all time", f.totalsIn(store.AllTime), fmt.Sprint("Ada 2, Bo 1, points Bo 530 Ada ", 60+paid))
	})
}

func TestSlowReadsLeaveConnectionsForLogins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := open(t, store.Options{Dir: t.TempDir()})
		f.visit(ada())
		const moreThanThePool = 5
		release, errs := make(chan struct{}), make(chan error, moreThanThePool+2)
		for range moreThanThePool {
			go func() { errs <- f.HoldSlowRead(f.ctx, release) }()
		}
		synctest.Wait()
		go func() { _, err := f.PointsIn(f.ctx, store.ThisMonth, f.now, store.Page{}); errs <- err }()
		go func() { _, err := f.Season(f.ctx, 0, f.now); errs <- err }()
		synctest.Wait()
		equal(t, "slow reads that did not wait", len(errs), 0)
		equal(t, "the profile that is read meanwhile", f.profile(ada()).Name, "Ada")
		close(release)
		for range cap(errs) {
			if err := <-errs; err != nil {
				is(t, err, store.ErrNotFound) // There is no season.
			}
		}
	})
}
