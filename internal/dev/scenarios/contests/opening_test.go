package contests_test

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func restart(r *servertest.Rig) {
	r.Stop()
	r.Start()
}

func TestAClosedHallFinishesItsContestAndEmptiesItsQueue(t *testing.T) {
	config := quickHall(noGame, "copies: 1", "phases.results: 6s") + "  side: {categories: [cool]}\n"
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo", "Cy")
		ada, bo, cy := players[0], players[1], players[2]
		ada.Do("/contest join main cool")
		r.Want(bo.Do("/contest join main cute"), "number 1 in its queue")
		r.Want(r.Console("hall close main"),
			"Main Hall is closed. Players sent from its queue: 1.", "play on to their end: 1")
		bo.Hears("Main Hall is closed for now.")
		for _, line := range []string{"main", "main cool", "cute", "Ada"} {
			r.Want(cy.Do("/contest join "+line), "Main Hall is closed for now.")
		}
		cy.Do("/contest")
		if menu := cy.Opens("Pick a contest"); menu.Slot("Cute contest") >= 0 || menu.Slot("Join:") >= 0 ||
			menu.Slot("Watch:") < 0 || menu.Slot("Side") < 0 {
			t.Errorf("the menu is %+v", menu)
		}
		cy.Choose("Pick a contest", "Quick start")
		r.Want(cy.Hears("You entered"), "Side")
		cy.Quit()
		if halls := r.Live().Halls; !halls[0].Closed || halls[0].Queue != 0 || halls[1].Closed {
			t.Errorf("the halls are %+v", halls)
		}

		ada.Command("contest start")
		servertest.PickMoves(ada)
		ada.Reaches("play again")
		ada.Use(0)
		ada.Opens("Pick a contest")
		if got := r.History().Contests; len(got) != 1 || got[0].Hall != "main" {
			t.Errorf("stored %+v", got)
		}
	})
}

func TestTheLaterOfCommandAndConfigDecidesAcrossRestarts(t *testing.T) {
	const closed, open = "halls: {main: {enabled: false}}", "halls: {main: {enabled: true}}"
	onTapServer(t, closed, func(r *servertest.Rig) {
		r.Want(r.Join("Ada").Do("/contest join"), "Every hall is closed")
		r.Want(r.Console("hall list"), "(closed)")
		for i, step := range []struct {
			config, command string
			closed          bool
		}{
			{closed, "hall open main", false}, {closed, "hall reload", false},
			{open, "hall reload", false}, {closed, "hall reload", true},
			{open, "hall reload", false}, {open, "hall close MAIN", true}, {open, "hall reload", true},
			{open, "hall open main", false},
		} {
			r.Write("halls.yml", step.config)
			r.Console(step.command)
			before := r.Live().Halls[0].Closed
			if restart(r); before != step.closed || r.Live().Halls[0].Closed != step.closed {
				t.Fatalf("after step %d, closed is %v, and %v after a restart", i, before, r.Live().Halls[0].Closed)
			}
		}
	})
}

func TestTheConsoleSendsAPlayerIntoAContest(t *testing.T) {
	config := quickHall("copies: 1") + "  seasonal: {enabled: false}\n"
	onTapServer(t, config, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo")
		ada, bo := players[0], players[1]
		ada.Do("/play timing")
		for _, step := range [][2]string{
			{"Cy", "Cy is not online."},
			{"Ada mian", "Did you mean main?"},
			{"Ada Bo", `no hall or category "Bo"`},
			{"Ada seasonal", "Ada cannot enter, and would be told: Seasonal is closed"},
			{"Ada main cool master", "Ada cannot enter"},
			{"ada main cute", "Ada is on the way to a contest in main."},
			{"Ada", "Ada is in a contest already."},
			{"Bo cool", "Bo is in the queue for main."},
			{"Bo", "Bo is on the way"},
		} {
			r.Want(r.Console("contest send "+step[0]), step[1])
		}
		ada.Hears("console has entered you")
		r.Want(ada.Hears("You entered")+bo.Hears("You entered"), "Cute")
		if on := r.Live().Halls[0]; len(on.Contests) != 1 || len(on.Contests[0].Standings) != 2 || on.Queue != 0 {
			t.Errorf("the hall is %+v", on)
		}
		r.WantNo(bo.Do("/contest send Ada"), "in a contest already")
	})
}

func TestARewardWaitsForItsPlayerAcrossARestart(t *testing.T) {
	reward := `rewards: [{commands: ["give {player} cake"], wait-for-player: true}]`
	withFiles(t, quickHall(noGame, reward)+deadRCON(t), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		enter("main", ada)
		servertest.PickMoves(ada)
		ada.Reaches("play again")
		restart(r)
		r.Want(r.Console("rewards"), "waiting for its player: give Ada cake")
	}, "rcon.secret", "x")
}
