package contests_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// soloHall has room for one contestant in each copy, and waits a long time for their move.
func soloHall(changes ...string) string {
	return quickHall(append([]string{
		"contestants: {min: 1, max: 1}", "copies: 1", "phases.move-selection: 5m", noGame,
	}, changes...)...)
}

func wantLoad(r *servertest.Rig, contests, queue int) {
	r.T.Helper()
	if hall := r.Live().Halls[0]; len(hall.Contests) != contests || hall.Queue != queue {
		r.T.Errorf("%d contests are on and %d people queue, want %d and %d",
			len(hall.Contests), hall.Queue, contests, queue)
	}
}

func TestCopiesFillUpAndThenPeopleQueue(t *testing.T) {
	onTapServer(t, soloHall("contestants: {min: 2, max: 2}", "copies: 2"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di", "Ed", "Flo")
		for _, p := range players {
			p.Do("/contest join cool")
		}
		wantLoad(r, 2, 2)
		r.Want(sidebarWords(players[0]), "Bob")
		r.WantNo(sidebarWords(players[0]), "Cy", "Di")
		r.Console("contest cancel ada")
		wantLoad(r, 2, 0)
		r.Want(sidebarWords(players[4]), "Flo")
	})
}

func TestTheQueueIsServedInOrder(t *testing.T) {
	onTapServer(t, soloHall(), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy", "Di", "Ed", "Flo")
		ada, bob, cy, di, ed, flo := players[0], players[1], players[2], players[3], players[4], players[5]
		for _, p := range players {
			p.Do("/contest join " + map[bool]string{false: "cool", true: "cute"}[p == ed])
		}
		r.Want(flo.Transcript(), "number 5")
		r.Want(bob.Do("/leave"), "You left the queue")
		cy.Quit()
		di.Do("/contest spectate")
		r.Must(di.ClickChat("[Leave the queue]"))
		di.Hears("You left the queue")
		r.Want(di.Bar(), "pick a move") // They are still watching.
		r.Want(flo.Do("/contest join cool"), "number 2")
		r.Want(bob.Do("/contest join cool"), "number 3")

		for i, next := range []*servertest.Player{ed, flo, bob} {
			[]*servertest.Player{ada, ed, flo}[i].Do("/leave")
			next.Hears("It is your turn")
			next.Hears("You entered")
			wantLoad(r, 1, 2-i)
		}
		r.Want(ed.Transcript(), "You entered the Cute contest")
		r.Want(di.Transcript(), "Every contestant has left")
	})
}

func TestTheQueueCallsPlayersFromAFreeGameOrFromSpectating(t *testing.T) {
	onEveryTapServer(t, soloHall("copies: 2"), func(r *servertest.Rig) {
		ada, bob, cy, di := r.Join("Ada"), r.Join("Bob"), r.Join("Cy"), r.Join("Di")
		for _, p := range []*servertest.Player{ada, bob, cy, di} {
			p.Do("/contest join")
		}
		di.Do("/contest spectate bob")
		cy.Do("/play timing")
		tap(r, cy, 3)
		ada.Do("/leave")
		r.Want(cy.Transcript(), "It is your turn", ": 30%", "You entered")
		if cy.Seated() {
			r.T.Error("Cy is still at the free game's board")
		}
		cy.Do("/leave")
		di.Hears("You entered")
		r.Console("contest cancel main")
		inWorkingLobby(r, ada, bob, cy, di)
	})
}

func TestSomeoneWhoQueuesDuringTheResultsIsCalled(t *testing.T) {
	onTapServer(t, soloHall("copies: 2", "phases.results: 1m"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		ada, bob := players[0], players[1]
		ada.Do("/contest join")
		bob.Do("/contest join")
		ada.Choose("pick a move", "+")
		ada.Hears("You won")
		r.Want(ada.Do("/contest join"), "number 1")
		bob.Do("/leave")
		r.Want(ada.Transcript(), "It is your turn", "Super rank, in")
		wantLoad(r, 1, 0)
	})
}

func TestAnEmptiedRegistrationFreesItsCopyAtOnce(t *testing.T) {
	onTapServer(t, quickHall("copies: 1"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		players[0].Do("/contest join cool")
		players[1].Do("/contest join cute")
		players[0].Do("/leave")
		r.Want(players[1].Transcript(), "You entered the Cute")
	})
}

func TestARunningContestOutlivesItsHall(t *testing.T) {
	onTapServer(t, soloHall("points: [7]", "rounds: 2"), func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob", "Cy")
		ada, bob, cy := players[0], players[1], players[2]
		for _, p := range players {
			p.Do("/contest join")
		}
		r.Write("halls.yml", soloHall("points: [9]", "copies: 2"))
		r.Console("hall reload")
		bob.Opens("Round 1/1") // The new copy calls the queue, under the new rules.

		r.Write("halls.yml", "halls: {other: {}}")
		r.Console("hall reload")
		cy.Hears("no longer on offer")
		ada.Choose("Round 1/2", "+")
		ada.Quit()
		r.Pass(5 * time.Second)
		ada = r.Join("Ada")
		ada.Choose("Round 2/2", "+")
		ada.Hears("You earned 7 points")
		bob.Choose("Round 1/1", "+")
		bob.Hears("You earned 9 points")
		inWorkingLobby(r, ada, bob, cy)
		r.WantNo(ada.Transcript(), "Play again")
		if halls := r.Live().Halls; len(halls) != 1 || halls[0].ID != "other" {
			r.T.Errorf("the halls are %+v", halls)
		}
	})
}

func TestARankStaysLockedWhenItsMessageIsBlank(t *testing.T) {
	t.Parallel()
	servertest.Run(t, testclient.Protocols()[0], quickHall(), func(r *servertest.Rig) {
		r.Write("messages/en.yml", `contest.rank-locked: ""`)
		r.Start()
		if reply := r.Join("Ada").Do("/contest join main cool master"); reply != "" {
			t.Errorf("got %q", reply)
		}
		wantLoad(r, 0, 0)
	})
}
