// Package schedules_test follows scheduled events on a whole server. The fake clock starts on Saturday, 2000-01-01.
package schedules_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func run(t *testing.T, config string, scenario func(*servertest.Rig)) {
	servertest.Run(t, 767, config, func(r *servertest.Rig) {
		r.Start()
		scenario(r)
	})
}

func TestAContestIsAnnouncedAndTakesInThoseWhoSignedUp(t *testing.T) {
	const config = `
schedules:
  show: {display-name: "&bBig Show", when: "Saturdays at 1:00:20", time-zone: Europe/Madrid, contest: main,
         category: cute, announce: 10s}`
	run(t, config, func(r *servertest.Rig) {
		ana, bo := r.Join("Ana"), r.Join("Bo")
		r.Want(ana.Hears("Big Show opens in 20s"), "2000-01-01 01:00 CET", "[Join]")
		r.Want(ana.Do("/event join shw"), "no event", "show")
		r.Want(ana.Do("/event join show"), "You are signed up")
		r.Want(bo.Do("/event join")+bo.Do("/event leave"), "You are signed up", "not signed up")
		r.Want(ana.Hears("opens in 10s"), "You are signed up")
		r.Want(bo.Hears("opens in 10s"), "[Join]")
		r.Want(bo.Hears("Big Show is open now"), "[Join]")
		ana.Hears("In you go")
		r.Pass(time.Second)
		live := r.Live()
		if on := live.Halls[0].Contests; len(on) != 1 || on[0].Category != "cute" || len(on[0].Standings) != 1 {
			t.Errorf("the contests are %+v", on)
		}
		if len(live.Events) != 1 || live.Events[0].Name != "Big Show" || live.Events[0].Opens.Day() != 8 {
			t.Errorf("the events are %+v", live.Events)
		}
		r.Want(r.Console("event"), "Big Show opens in 7d")

		r.Stop()
		r.Start()
		r.Pass(time.Minute)
		if opened := strings.Count(r.Log(), "opened a scheduled event"); opened != 1 {
			t.Errorf("it opened %d times", opened)
		}
	})
}

func TestAReloadAddsAScheduleWhichWaitsForItsHall(t *testing.T) {
	run(t, "", func(r *servertest.Rig) {
		r.Want(r.Console("event")+r.Console("hall close main"), "No event is planned")
		r.Write("halls.yml", `schedules.show: {when: "00:00:05", contest: main}`)
		r.Console("hall reload")
		r.Pass(10 * time.Second)
		r.Want(r.Log(), "its hall is closed")
		r.Console("hall open main")
		r.Pass(time.Minute)
		r.Want(r.Log(), "opened a scheduled event")
	})
}

func TestACupTakesThoseWhoSignedUpAndThoseWhoClick(t *testing.T) {
	run(t, `schedules.friday-cup: {when: "00:00:05", cup: quick}`, func(r *servertest.Rig) {
		ana, bo := r.Join("Ana"), r.Join("Bo")
		ana.Do("/event join")
		bo.Hears("Friday Cup is open now")
		bo.Do("/cup quick")
		ana.Hears("Bo")
		r.Pass(time.Minute + time.Second)
		if on := r.Live().Halls[0].Contests; len(on) != 1 {
			t.Errorf("the matches are %+v", on)
		} else {
			r.Want(fmt.Sprint(on[0].Standings), "Ana", "{Bo ")
		}
	})
}

func TestASignUpForATournamentHoldsForSomeoneWhoIsCompeting(t *testing.T) {
	run(t, "tournaments.weekly.game: reaction\nschedules.final: {when: '00:00:05', tournament: weekly}",
		func(r *servertest.Rig) {
			ana := r.Join("Ana")
			r.Want(ana.Do("/event join")+ana.Do("/contest join"), "signed up", "You entered")
			r.Pass(10 * time.Second)
			r.Want(r.Console("tournament table"), "1. Ana")
		})
}

func TestATournamentOpensAndStartsBesideAnotherOfItsName(t *testing.T) {
	const config = `
tournaments.weekly: {game: reaction, registration: 10s}
schedules.final: {when: "2000-01-01 at 00:00:05", tournament: weekly}`
	run(t, config, func(r *servertest.Rig) {
		ana, bo := r.Join("Ana"), r.Join("Bo")
		r.Console("tournament create weekly")
		r.Console("tournament pause weekly")
		ana.Do("/event join")
		bo.Do("/event join")
		r.Pass(20 * time.Second)
		if on := r.Live().Halls[0].Contests; len(on) != 1 || len(on[0].Standings) != 2 {
			t.Errorf("the matches are %+v, after:\n%s", on, ana.Transcript())
		}
		r.Want(r.Log(), "tournament=weekly-2")
		r.Want(ana.Do("/event"), "No event is planned")
	})
}
