package duels_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

const tapCup = "cups: {taps: {pool: [timing, balance, sequence], games: 3}}"

func TestACupRunsFromAClickToThePodium(t *testing.T) {
	onServer(t, tapCup, func(r *servertest.Rig) {
		ada, bo := r.Join("Ada"), r.Join("Bo")
		both := []*servertest.Player{ada, bo}
		ada.Look(0, -90)
		ada.Use(2)
		ada.Choose("Play with friends", "Play a cup")
		bo.Hears("Ada starts Taps in 10 s")
		clicked := time.Now()
		bo.Command("cup")
		ada.Reads("taps 0")
		toGo := time.Since(clicked)
		tap(r, both, 4, 3)
		ada.Hears("(4 pts)")
		ended := time.Now()

		first := ada.Opens("Vote for the minigame")
		r.Want(sidebar(bo), "1. Ada 10", "▶ Bo 8", "3. ")
		for _, p := range both {
			p.Opens("Vote for the minigame")
			r.Must(p.ClickSlot(max(first.Slot("Timing"), first.Slot("Balance"))))
		}
		ada.Reads("taps 0")
		between := time.Since(ended)
		t.Logf("%v from the last click to GO, and %v between games", toGo, between)
		if toGo > 9*time.Second || between > 14*time.Second {
			t.Error("that is too slow")
		}
		tap(r, both, 4, 3)
		bo.Command("leave")
		ada.Hears("Game 3 of 3")
		tap(r, both[:1], 3)
		ada.Hears("final standings")
		ada.Hears("1. Ada 30")
		inLobby(ada, bo)

		cup, games := stored(r)[0], map[string]bool{}
		for _, game := range cup.Standings[0].Games {
			games[game.Game] = true
		}
		last := cup.Standings[len(cup.Standings)-1]
		if len(cup.Standings) != 4 || len(games) != 3 || !last.Left || len(cup.Standings[1].Games) != 3 {
			t.Errorf("stored %+v", cup)
		}
		r.Want(ada.Do("/stats"), "cups won: 1/1", "oints: 0")
	})
}

func TestACupWaitsForOthersAndEndsWithItsLastPerson(t *testing.T) {
	onServer(t, tapCup, func(r *servertest.Rig) {
		ada, bo, _ := r.Join("Ada"), r.Join("Bo"), r.Join("Cy")
		r.Want(ada.Do("/cup")+bo.Do("/cup")+bo.Do("/cup leave")+bo.Do("/cup tips"),
			"starts in 10 s", "You left the cup", "Did you mean taps")
		if against := ada.Hears("against"); strings.Count(against, "(bot)") != 3 {
			t.Errorf("Ada plays %s", against)
		}
		ada.Command("leave")
		inLobby(ada)
		r.Want(ada.Do("/contest list"), "No such contest")
		if all := stored(r); len(all) != 0 {
			t.Errorf("stored %+v", all)
		}
	})
}

func TestAPartyStartsItsCupAtOnce(t *testing.T) {
	onServer(t, tapCup, func(r *servertest.Rig) {
		ada, bo, _ := r.Join("Ada"), r.Join("Bo"), r.Join("Cy")
		ada.Do("/party invite Bo")
		bo.Do("/party accept")
		ada.Do("/cup")
		r.Want(bo.Transcript(), "Game 1 of 3 against Ada")
	})
}

func TestEightFillACupAndDoingNothingEarnsNothing(t *testing.T) {
	onServer(t, "cups.taps: {pool: [timing], games: 1}", func(r *servertest.Rig) {
		var players []*servertest.Player
		for _, name := range strings.Fields("Ada Bo Cy Di Ed Flo Gus Hal Ivy") {
			players = append(players, r.Join(name))
		}
		for _, p := range players[:8] {
			p.Do("/cup")
		}
		r.Want(players[0].Transcript(), "Taps against Bo, Cy, Di, Ed, Flo, Gus, Hal\n")
		r.Want(players[8].Do("/cup"), "starts in 10 s")
		tap(r, players[:8], 7, 6, 5, 4, 3, 2, 1, 0)
		players[7].Hears("final standings")
		r.Want(players[7].Transcript(), "1. Ada 10", "2. Bo 8", "3. Cy 6", "7. Gus 2", "8. Hal 0\n")
	})
}
