// Package seasons_test follows seasons on a whole server, and through a month of play.
package seasons_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// The fake clock starts at midnight on 2000-01-01.
func TestASeasonPaysThoseWhoAreHereAndThoseWhoAreAway(t *testing.T) {
	servertest.Run(t, 767, `seasons: {when: "daily at 00:10", points: [70, 40, 40]}`, func(r *servertest.Rig) {
		r.Start()
		r.Join("Ada").Quit()
		r.Join("Bo").Quit()
		r.Want(r.Console("season"), "Season 1 ends in 9m 59s", "Nobody yet", "#1: 70, #2-3: 40")
		r.Stop()
		s := storetest.Open(r.T, store.Options{Dir: r.Options.Data})
		for name, score := range map[string]float64{"Ada": 0.9, "Bo": 0.5} {
			p, err := s.Find(r.T.Context(), name)
			r.Must(err)
			run := storetest.Win(p)
			run.Score, run.Claim = score, nil
			storetest.Apply(r.T, s, time.Now(), store.Change{Run: &run})
		}
		r.Must(s.Close())
		time.Sleep(72 * time.Hour)

		r.Start()
		r.Pass(4*time.Minute + 50*time.Second)
		ada := r.Join("Ada")
		r.Want(ada.Do("/season 1"), "being counted", "1. Ada 90", "You are #1 with 90")
		r.Want(ada.Hears("Season 1 is over. You finished #1!"), "You won 70 points")
		r.Want(ada.Do("/points")+ada.Do("/season winners"), "+70 season 1", "Season 1: 1. Ada 2. Bo")
		r.Want(ada.Do("/season")+ada.Do("/season 9"), "Season 2 ends in", "no season to show")
		r.Want(ada.Do("/top contests season")+ada.Do("/top duels monthly"), "(this season)", "(this month)")
		bo := r.Join("Bo")
		r.Want(bo.Hears("You finished #2!"), "You won 40 points")
		bo.Quit()
		bo = r.Join("Bo")
		if r.Pass(time.Second); strings.Contains(bo.Transcript(), "You finished") {
			t.Error("Bo was told twice")
		}

		r.Write("halls.yml", `seasons: {length: 7 days}`)
		r.Console("hall reload")
		r.Pass(time.Second)
		r.Want(r.Console("season"), "2000-01-10 00:10 UTC")
		r.Write("halls.yml", `seasons: off`)
		r.Console("hall reload")
		r.Want(r.Console("season")+r.Console("season 1"), "no season to show", "Ada 90 won 70 points")
	})
}
