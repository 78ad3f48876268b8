package minigames_test

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestCountsTellCostlyErrorsFromOthers(t *testing.T) {
	game := toyGame()
	game.Start = func(env *minigames.Env) minigames.Game {
		for grade, late := range []minigames.Millis{900, -120, -60, -2} {
			env.Tell(minigames.Feedback{Grade: minigames.Grade(grade), Error: late})
		}
		return &toy{env: env}
	}
	run, err := game.NewRun(minigames.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	if got := run.Result(); got.Early != 3 || got.TooEarly != 2 || got.TooLate != 1 || got.MeanError() != 61 {
		t.Errorf("got %+v, with a mean error of %d", got.Counts, got.MeanError())
	}
}
