package contests_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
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
				servertest.PickMoves(bystander)
				scenario(r)
				bystander.Hears("Final standings")
				r.Want(r.Log(), "a fault in "+method)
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
		r.Want(p.Signs(), "Click me to enter")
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
		r.WantNo(players[1].Transcript(), "Something went wrong")
		r.Pass(time.Minute)
		inWorkingLobby(r, players...)
	})
}

// breakable is timing with taps, whose Validate, Words or Start panics from when breaks is given that name.
func breakable(r *servertest.Rig) (breaks func(function string)) {
	var broken atomic.Value
	enter := func(function string) {
		if broken.Load() == function {
			panic("a fault in " + function)
		}
	}
	r.Options.Games, r.ExpectErrors = gamesWithTaps(""), true
	game := r.Options.Games.Find("timing")
	start := game.Start
	game.Validate = func(minigames.Settings) error { enter("Validate"); return nil }
	game.Words = func() []string { enter("Words"); return []string{"stone"} }
	game.Start = func(env *minigames.Env) minigames.Game { enter("Start"); return start(env) }
	return func(function string) { broken.Store(function) }
}

func TestAPanicInADefinitionIsAnsweredOnEveryPath(t *testing.T) {
	for _, function := range []string{"Validate", "Words", "Start"} {
		t.Run(function, func(t *testing.T) {
			t.Parallel()
			servertest.Run(t, testclient.Protocols()[0], quickHall(), func(r *servertest.Rig) {
				breaks := breakable(r)
				r.Start()
				ada := r.Join("Ada")
				ada.Do("/play timing")
				tap(r, ada, 3)
				ada.Hears("30%")
				ada.Do("/leave")

				breaks(function)
				r.Want(ada.Do("/play timing"), "Something went wrong")
				if function != "Words" { // A replay has its own.
					r.Want(ada.Do("/replay"), "Something went wrong")
				}
				r.Want(ada.Do("/top timing"), "Ada")
				enter("cool", ada)
				ada.Hears("this contest has ended")
				inWorkingLobby(r, ada)

				r.Reload() // As SIGHUP or a saved file would, on a goroutine that is no room's.
				if function != "Start" {
					r.Want(r.Log(), "the config was not reloaded")
				}

				// The answer to this comes when the player is in no room.
				ada.Command("replay")
				r.Pass(testclient.Tick)
				ada.Quit()
				r.Join("Bob").Hears("Welcome")
			})
		})
	}
}

// panicsWhenOver is a game of taps that panics only when it is asked for its final score.
type panicsWhenOver struct {
	taps
	env *minigames.Env
}

func (g *panicsWhenOver) Tally() minigames.Tally {
	if g.env.Over() {
		panic("a fault at the end")
	}
	return g.taps.Tally()
}

func TestAPanicAsAPlayerLeavesStoresNoRun(t *testing.T) {
	for _, start := range []string{"play timing", "contest join cool"} {
		t.Run(start, func(t *testing.T) {
			t.Parallel()
			config := quickHall(noBots, "contestants.min: 1", "phases.registration: 1s")
			servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
				r.Options.Games, r.ExpectErrors = all.Games(), true
				r.Options.Games.Find("timing").Start = func(env *minigames.Env) minigames.Game {
					return &panicsWhenOver{env: env}
				}
				r.Start()
				ada := r.Join("Ada")
				ada.Command(start)
				tap(r, ada, 2)
				ada.Command("leave")
				ada.Hears("Something went wrong")
				r.Pass(time.Second)
				inWorkingLobby(r, ada)
				if runs := r.History().Runs; len(runs) != 0 {
					t.Errorf("stored %+v", runs)
				}
			})
		})
	}
}

// wonTaps is a game of taps that is always won.
type wonTaps struct{ taps }

func (*wonTaps) Tally() minigames.Tally { return minigames.Tally{Score: 1, Won: true} }

func TestAPanicWhileAWinIsCheckedStoresNoRun(t *testing.T) {
	t.Parallel()
	servertest.Run(t, testclient.Protocols()[0], quickHall(), func(r *servertest.Rig) {
		var starts atomic.Int32
		r.ExpectErrors = true
		r.Options.Games.Find("stack").Start = func(*minigames.Env) minigames.Game {
			if starts.Add(1) > 1 {
				panic("a fault in the replay")
			}
			return &wonTaps{}
		}
		r.Start()
		ada := r.Join("Ada")
		ada.Do("/play stack")
		ada.Hears("Something went wrong")
		r.Want(r.Log(), "a fault in the replay", "panics_test.go")
		if runs := r.History().Runs; len(runs) != 0 {
			t.Errorf("stored %+v", runs)
		}
	})
}
