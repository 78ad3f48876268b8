package contests_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// onFaultyServer runs a scenario for each method in which timing can be made to panic. Meanwhile, someone
// finishes a contest of another game.
func onFaultyServer(t *testing.T, config string, methods []string, scenario func(*servertest.Rig)) {
	t.Helper()
	for i, method := range methods {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			servertest.Run(t, testclient.Protocols()[i%len(testclient.Protocols())], config, func(r *servertest.Rig) {
				r.Options.Games, r.ExpectErrors = gamesWithTaps(method), true
				r.Start()
				bystander := r.Join("Bystander")
				enter("tough", bystander)
				scenario(r)
				bystander.Hears("Final standings")
				wantWords(r, r.Log(), "a fault in "+method)
			})
		})
	}
}

// pressUntilFailure keeps pressing until the player is told of a failure, which must happen once.
func pressUntilFailure(r *servertest.Rig, p *servertest.Player) {
	r.T.Helper()
	p.Until("an apology", func() bool {
		p.Tap(testclient.Space)
		r.Pass(150 * time.Millisecond)
		return strings.Contains(p.Transcript(), "Something went wrong")
	})
	r.Pass(time.Second)
	if times := strings.Count(p.Transcript(), "Something went wrong"); times != 1 {
		r.T.Errorf("%s got %d apologies", p.Name, times)
	}
}

func brokenContest(r *servertest.Rig) {
	players := joinAll(r, "Ada", "Bob", "Fan")
	enter("cool", players[:2]...)
	players[2].Do("/contest spectate ada")
	for _, p := range players {
		pressUntilFailure(r, p)
	}
	players[0].Hears("this contest has ended")
	for _, p := range players {
		wantWords(r, p.Signs(), "Click me to enter")
	}
	r.Pass(time.Minute) // By now the bystander is in the lobby too, and stays there while the checks are made.
	inWorkingLobby(r, players...)
	wantLoad(r, 0, 0)
}

func TestAPanicAtABoardEndsOneContest(t *testing.T) {
	config := quickHall(noBots, "contestants.min: 1", "minigames.balance.rounds: 1")
	onFaultyServer(t, config, []string{"Start", "Draw", "Input", "Advance", "Tally"}, brokenContest)
}

func TestAPanicInABotsRunEndsOneContest(t *testing.T) {
	onFaultyServer(t, quickHall("minigames.balance.rounds: 1"), []string{"Start", "Attempt", "Draw"}, brokenContest)
}

func TestAPanicEndsOneFreeGame(t *testing.T) {
	methods := []string{"Start", "Draw", "Input", "Advance", "Tally"}
	onFaultyServer(t, quickHall("minigames.balance.rounds: 1"), methods, func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bob")
		players[0].Do("/play timing")
		pressUntilFailure(r, players[0])
		wantNoWords(r, players[1].Transcript(), "Something went wrong")
		r.Pass(time.Minute)
		inWorkingLobby(r, players...)
	})
}
