package minigames_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// faulty scores 1, and panics in the function that fault names. It counts the calls that come after that.
type faulty struct {
	fault     string
	panicked  bool
	lateCalls int
}

func faultyGame(fault string) *minigames.Definition { return (&faulty{fault: fault}).definition() }

func (g *faulty) definition() *minigames.Definition {
	return &minigames.Definition{
		ID: "faulty", Name: "Faulty", Family: minigames.Catalog, Icon: "tnt", Rules: 1,
		Validate: func(minigames.Settings) error { g.enter("Validate"); return nil },
		Words:    func() []string { g.enter("Words"); return nil },
		Start:    func(*minigames.Env) minigames.Game { g.enter("Start"); return g },
	}
}

func (g *faulty) enter(function string) {
	if g.panicked {
		g.lateCalls++
	}
	if function == g.fault {
		g.panicked = true
		panic("a fault in " + function)
	}
}

func (g *faulty) Controls() minigames.Controls {
	g.enter("Controls")
	return minigames.Controls{Press: true}
}
func (g *faulty) Length() (_, _ minigames.Millis)         { g.enter("Length"); return 0, 1000 }
func (g *faulty) Advance(minigames.Millis)                { g.enter("Advance") }
func (g *faulty) Input(minigames.Input)                   { g.enter("Input") }
func (g *faulty) Tally() minigames.Tally                  { g.enter("Tally"); return minigames.Tally{Score: 1} }
func (g *faulty) Draw(minigames.Millis, *minigames.Scene) { g.enter("Draw") }
func (g *faulty) DrawScenery(*minigames.Scene)            { g.enter("DrawScenery") }

func (g *faulty) NextChange(now minigames.Millis) (_, _ minigames.Millis) {
	g.enter("NextChange")
	return now, now
}

func (g *faulty) Attempt(step int, _ minigames.Grade, _ *minigames.Rand) minigames.Attempt {
	g.enter("Attempt")
	return minigames.Attempt{Inputs: []minigames.Input{{At: minigames.Millis(step+1) * 400}}}
}

func wantPanicError(t *testing.T, err error, function string) {
	t.Helper()
	caught, ok := errors.AsType[*minigames.PanicError](err)
	if !ok || caught.Error() != "the game faulty panicked: a fault in "+function {
		t.Fatalf("%s: got %v", function, err)
	}
	if !strings.Contains(caught.Stack, "(*faulty).enter") {
		t.Errorf("%s: the stack does not lead to the game:\n%s", function, caught.Stack)
	}
}

func TestAPanicBeforeARunIsAnError(t *testing.T) {
	for _, function := range []string{"Validate", "Words", "Start", "Controls", "Length"} {
		run, err := faultyGame(function).NewRun(minigames.Setup{})
		if wantPanicError(t, err, function); run != nil {
			t.Errorf("%s: there is a run", function)
		}
	}
	_, err := faultyGame("Validate").Configure(nil)
	wantPanicError(t, err, "Validate")
	_, err = faultyGame("Words").Board(minigames.Setup{})
	wantPanicError(t, err, "Words")
}

func TestAPanicInARunEndsItWithNoScore(t *testing.T) {
	for _, function := range []string{"Advance", "Input", "Tally", "Draw", "DrawScenery", "NextChange"} {
		game := &faulty{fault: function}
		run, err := game.definition().NewRun(minigames.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		var scene minigames.Scene
		for now := minigames.Millis(100); now < 400; now += 100 {
			run.Input(minigames.Input{At: now})
			run.Draw(now, &scene)
		}
		wantPanicError(t, run.Err(), function)
		if result := run.Result(); !run.Over() || result.Score != 0 || result.Refused != run.Err().Error() {
			t.Errorf("%s: over %v, with %+v", function, run.Over(), result)
		}
		if game.lateCalls > 0 || len(scene.Shapes) > 0 {
			t.Errorf("%s: %d calls and %d shapes after the panic", function, game.lateCalls, len(scene.Shapes))
		}
	}
}

func TestAutoplayReturnsAPanic(t *testing.T) {
	for _, function := range []string{"Start", "Attempt", "Input", "Advance", "Tally"} {
		perfect := func(int) minigames.Grade { return minigames.Perfect }
		_, err := minigames.Autoplay(faultyGame(function), minigames.Setup{}, 1, perfect)
		wantPanicError(t, err, function)
	}
}
