package catalog

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestSimonFlashesEvery600msFor400(t *testing.T) {
	run, s := begin[*simon](t, simonGame(), 0, 3)
	for _, c := range []struct {
		now  millis
		step int
	}{{1499, -1}, {1500, 0}, {1899, 0}, {1900, -1}, {2100, 1}, {2700, 2}, {3099, 2}, {3100, -1}, {3300, -1}} {
		lit := shapesNamed(run, c.now, "halo")
		if len(lit) != min(c.step+1, 1) || c.step >= 0 && lit[0].Key.Index != s.sequence[c.step] {
			t.Errorf("at %d ms, got %v lit, want step %d of %v", c.now, lit, c.step, s.sequence)
		}
	}
}

func TestSimonGrowsOnlyOnSuccess(t *testing.T) {
	run, s := begin[*simon](t, simonGame(), 0, 3)
	for round, c := range []struct {
		steps int
		win   bool
	}{{3, true}, {4, false}, {4, true}, {5, true}, {6, false}, {6, false}, {6, true}, {7, true}} {
		if got := len(s.playing.Steps); got != c.steps || run.Over() {
			t.Fatalf("round %d has %d steps, want %d", round, got, c.steps)
		}
		for step, button := range s.playing.Steps {
			if !c.win && step == c.steps-1 {
				button = (button + 1) % 4
			}
			run.Input(kit.LaneAt(button, s.playing.waitingSince()+300))
		}
	}
	wantScore(t, run, 5.0/8)
	if !run.Over() {
		t.Error("there is a ninth round")
	}
}

func TestSimonAllowsThreeSecondsAStep(t *testing.T) {
	// Seed 0 draws 0.266, 0.000 and 0.223: blue, red, red. The last flash ends at 3100.
	run, _ := begin[*simon](t, simonGame(), 0, 3)
	inputs := []minigames.Input{kit.LaneAt(3, 3099), kit.LaneAt(1, 6100), kit.LaneAt(0, 9100), kit.LaneAt(0, 12_101)}
	for _, in := range inputs {
		run.Input(in)
	}
	wantEvents(t, run, []int{0, 1}, []int{0, 0}, []int{0, -1})
	wantScore(t, run, 0)
}

func TestSigilEndsAtTheFirstMistakeOrTimeOut(t *testing.T) {
	const opens = 1500 + 5*700 + 400 + 500
	for name, c := range map[string]struct {
		wait     millis
		timedOut bool
	}{"mistake": {3000, false}, "time-out": {3001, true}} {
		t.Run(name, func(t *testing.T) {
			run, s := begin[*sigil](t, sigilGame(), 0, 3)
			steps := s.spell.Steps
			run.Input(kit.PointAt(sigilStone(steps[5]), opens-1))
			run.Input(kit.PointAt(sigilStone(steps[0]), opens))
			run.Input(clickNothing(opens + 100))
			run.Input(kit.PointAt(sigilStone(steps[1]), opens+3000))
			run.Input(kit.PointAt(sigilStone(steps[0]), opens+3000+c.wait))
			last := steps[0]
			if c.timedOut {
				last = -1
			}
			wantEvents(t, run, []int{0, steps[0]}, []int{1, steps[1]}, []int{2, last})
			wantScore(t, run, 2.0/6)
			wantEnd(t, run, opens+6000)
		})
	}
}
