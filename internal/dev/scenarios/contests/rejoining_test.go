package contests_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestAContestantCanDropAndReturnInEveryPhase(t *testing.T) {
	config := quickHall("minigames.selection-mode: player_choice", "phases.introduction: 3s", "phases.presentation: 3s",
		"phases.move-selection: 20s", "phases.turn: 1s", "phases.judging: 20s", "phases.results: 12s",
		"phases.game-results: 4s")
	onEveryTapServer(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		rejoin := func() {
			r.T.Helper()
			before := surroundings(ada)
			ada.Quit()
			ada = r.Join("Ada")
			r.Want(ada.Transcript(), "Welcome back")
			if len(ada.Entities()) == 0 || ada.Sidebar().Title == "" && !ada.Seated() {
				r.T.Errorf("Ada had %s\nand came back to %s", before, surroundings(ada))
			}
		}
		rejoinAt := func(bar string) {
			r.T.Helper()
			ada.Reaches(bar)
			rejoin()
			r.Want(ada.Bar(), bar)
		}
		ada.Do("/contest join cool")
		rejoinAt("Waiting for players")
		ada.Use(0)
		rejoinAt("The show begins")
		rejoinAt("Meet the partners")
		rejoinAt("pick a move")
		ada.Choose("pick a move", "+")
		rejoinAt("Crowd")
		rejoinAt("Vote for the minigame")
		ada.Choose("Vote for the minigame", "Timing")
		rejoin() // Before GO, the game is still there to play.
		tap(r, ada, 4)
		rejoin() // After it, what was earned stays and there is no second try.
		if ada.Seated() {
			r.T.Error("Ada has a second try")
		}
		ada.Reads(". Ada")
		fan := r.Join("Fan") // There is no judging without a second person.
		fan.Do("/contest spectate")
		rejoinAt("Vote for your favourite")
		ada.Choose("Vote for your favourite", "(bot)")
		fan.Do("/leave")
		rejoinAt("Results!")
		ada.Hears("(40%)")
		rejoinAt("Results!")
		r.Want(ada.Transcript(), "Final standings", "(40%)")
		inWorkingLobby(r, ada)
		for _, s := range r.History().Contests[0].Standings {
			if !s.Bot && (s.Minigame != 0.4 || s.Appeal == 0 || s.Points == 0 || s.RunID == "") {
				r.T.Errorf("stored %+v", s)
			}
		}
	})
}

func TestAPlaceIsKeptForSixtySeconds(t *testing.T) {
	onTapServer(t, soloHall("contestants: {min: 2, max: 2}"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		enter("cool", ada, bob)
		ada.Opens("pick a move")
		ada.Quit()
		r.Want(sidebarWords(bob), "Ada (away)")
		r.Pass(59 * time.Second)
		ada = r.Join("Ada")
		r.Want(ada.Transcript(), "Welcome back")
		r.Want(bob.Transcript(), "Ada lost their connection", "Ada is back")

		ada.Quit()
		r.Pass(60 * time.Second)
		r.Want(bob.Transcript(), "Ada left the contest")
		r.Want(sidebarWords(bob), "Ada (left)")
		bob.Quit()
		inWorkingLobby(r, r.Join("Ada"))
		wantLoad(r, 1, 0)
		r.Pass(60 * time.Second)
		wantLoad(r, 0, 0)
	})
}

func TestASecondLoginTakesOverTheContest(t *testing.T) {
	onTapServer(t, straightToTheGame(), func(r *servertest.Rig) {
		first := r.Join("Ada")
		first.Do("/contest join")
		second := joinAll(r, "Ada")[0]
		reason, _ := first.Disconnected()
		r.Want(reason, "somewhere else")
		tap(r, second, 5)
		r.Want(second.Hears("1. Ada"), "(50%)")
	})
}

func TestShutdownDoesNotWaitForQueuesOrDroppedPlayers(t *testing.T) {
	onTapServer(t, soloHall("copies: 2"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Fan")
		for _, p := range players[:3] {
			p.Do("/contest join")
		}
		players[3].Do("/contest spectate bob")
		players[0].Quit()
		began := time.Now()
		r.Stop()
		if took := time.Since(began); took > time.Second {
			r.T.Errorf("stopping took %v", took)
		}
		r.Start()
		inWorkingLobby(r, r.Join("Ada"))
	})
}
