// Package daily_test plays the daily challenge on a whole server. The fake clock starts at midnight, UTC.
package daily_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/play/session"
)

func run(t *testing.T, config string, scenario func(*servertest.Rig)) {
	servertest.Run(t, 767, config, func(r *servertest.Rig) {
		r.Write("secret", "secret")
		r.Start()
		scenario(r)
	})
}

func menu(p *servertest.Player) string {
	p.Command("/daily")
	defer p.CloseMenu()
	return fmt.Sprint(p.Opens("Daily challenge"))
}

// begin waits until a second after GO.
func begin(r *servertest.Rig, p *servertest.Player) {
	p.Command("/daily play")
	r.Pass(session.Launch + time.Second)
}

// mash plays rhythm for a few points, and leaves.
func mash(r *servertest.Rig, p *servertest.Player) {
	for i := range 60 {
		p.Tap([]testclient.Key{testclient.A, testclient.Space, testclient.D}[i%3])
		r.Pass(100 * time.Millisecond)
	}
	p.Do("/leave")
}

func restartAfter(r *servertest.Rig, d time.Duration) {
	r.Stop()
	r.Pass(d)
	r.Start()
}

func TestOneTryADayMakesAStreakAndOpensTheReplays(t *testing.T) {
	run(t, "daily.pool: [rhythm]", func(r *servertest.Rig) {
		ana, bo := r.Join("Ana"), r.Join("Bo")
		r.Want(menu(ana), "Today: Rhythm", "new lanes", "ONE try", "earn 20 points")
		ana.Command("/daily play")
		ana.Until("a board", ana.Seated)
		r.Want(ana.Do("/leave"), "you still have your try")
		ana.Command("/daily play") // A double click.
		begin(r, ana)
		mash(r, ana)
		ana.Hears("Days in a row: 1")
		ana.Hears("You earned 20 points")
		r.Want(ana.Do("/daily play"), "You have had your try")
		r.Want(bo.Do("/daily top"), "Today's challenge: Rhythm", "1. Ana")
		r.Want(ana.Do("/points"), "daily challenge")
		replay := "/replay " + r.History().Runs[0].ID
		r.Want(bo.Do(replay), "No peeking")

		begin(r, bo)
		bo.Quit()
		bo = r.Join("Bo")
		r.Want(bo.Do("/daily play")+bo.Do("/stats"), "You have had your try", "points: 0")
		bo.Command(replay)
		bo.Until("the replay", bo.Seated)

		restartAfter(r, 24*time.Hour)
		ana = r.Join("Ana")
		ana.Hears("keep your streak going")
		r.Want(menu(ana), "Days in a row: 1", "earn 22 points")
		r.Want(ana.Do("/daily top")+ana.Do("/daily top yesterday"), "Nobody has scored", "1. Ana")
	})
}

func TestATryThatTheServerEndsIsPlayedAgainUnranked(t *testing.T) {
	run(t, "daily.pool: [rhythm]", func(r *servertest.Rig) {
		begin(r, r.Join("Ana"))
		restartAfter(r, 24*time.Hour-time.Since(time.Now().Truncate(24*time.Hour))-session.Launch-5*time.Second)
		ana := r.Join("Ana")
		ana.Hears("cut short")
		r.Want(menu(ana), "not on the leaderboard")
		begin(r, ana)
		mash(r, ana) // Midnight passes.
		ana.Hears("You earned 20 points")
		r.Want(ana.Do("/daily top yesterday"), "Nobody scored")
		r.Want(menu(ana), "Days in a row: 1", "ONE try")
	})
}

func TestIdlingPaysNothingAndAnotherGoIsFreePlay(t *testing.T) {
	run(t, "daily.pool: [timing]", func(r *servertest.Rig) {
		ana := r.Join("Ana")
		ana.Command("/daily play")
		ana.Reads("Daily done! Streak: 1")
		r.Pass(time.Second)
		r.Want(ana.Do("/points")+ana.Transcript(), "You have 0 points", "No points this time")
		ana.Tap(testclient.Space)
		r.Pass(session.Countdown + time.Second)
		ana.Do("/leave")
		if runs := r.History().Runs; len(runs) != 2 || runs[0].Kind != "free" || runs[1].Kind != "daily" {
			t.Errorf("the runs are %+v", runs)
		}
	})
}

func TestNobodyWatchesATryOrPullsItsPlayerAway(t *testing.T) {
	run(t, "daily.pool: [whack]", func(r *servertest.Rig) {
		ana, bo := r.Join("Ana"), r.Join("Bo")
		bo.Do("/party invite Ana")
		ana.Do("/party accept Bo")
		ana.Do("/play whack")
		r.Pass(time.Second)
		bo.Do("/watch Ana")
		ana.Do("/leave")
		begin(r, ana)
		r.Want(bo.Do("/watch Ana"), "Ana is not playing")
		for _, line := range []string{"/shop", "/play maze", "/race whack", "/replay", "/calibrate", "/watch Bo"} {
			r.Want(line+ana.Do(line), "You are playing the daily challenge")
		}
		bo.Command("/contest join cool")
		r.Pass(time.Second)
		r.Want(ana.Do("/daily play")+ana.Do("/leave"), "Finish or leave your game", "Daily challenge done")
	})
}

func TestEveryoneGetsAGameThatTheyCanPlay(t *testing.T) {
	const server = "server: {auth: velocity, velocity-secret-file: secret}\n"
	run(t, server+"daily.pool: [timing]", func(r *servertest.Rig) {
		join := func(name, brand string) *servertest.Player {
			p, err := r.TryJoin(testclient.Options{
				Protocol: 776, Name: name, UUID: uuid.New(), Brand: brand, Quiet: true,
				Velocity: &testclient.Forwarding{Secret: "secret"},
			}, testclient.Link{})
			r.Must(err)
			return p
		}
		reload := func(config string) {
			r.Write("halls.yml", server+config)
			r.Console("hall reload")
			r.Pass(time.Second)
		}
		java, bedrock := join("Ana", "vanilla"), join("Bo", "Geyser")
		r.Want(menu(java), "Today: Appeal Timing")
		r.Want(bedrock.Do("/daily"), "no game that you can play")
		reload("daily.pool: [whack]")
		r.Want(menu(bedrock)+menu(java), "Today: Ore Rush", "In place of", "Today: Appeal Timing")
		reload("games.timing.vip-only: true")
		r.Want(menu(java), "Today: Ore Rush")
		java.Do("/view board")
		java.Command("/daily play")
		begin(r, bedrock)
		if !java.Seated() || bedrock.Seated() {
			t.Errorf("at a board: Java %v, Bedrock %v", java.Seated(), bedrock.Seated())
		}
		bedrock.Do("/leave")
		r.Want(r.History().Runs[0].Board, "/1-arena")
		reload("daily: false")
		r.Want(bedrock.Do("/daily"), "no daily challenge")
	})
}
