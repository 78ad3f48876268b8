package recall_test

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/internal/recall"
)

func TestARoundFlashesAndCounts(t *testing.T) {
	round := recall.Round{Steps: []int{2, 2, 0}, Start: 1000, Every: 600, Lit: 400}
	for now, want := range map[minigames.Millis]int{
		999: -1, 1000: 2, 1399: 2, 1400: -1, 1600: 2, 2599: 0, 2600: -1, 2800: -1,
	} {
		if got := round.Flashing(now); got != want {
			t.Errorf("at %d: %d is lit, want %d", now, got, want)
		}
	}
	jitter := minigames.NewRand(1)
	for step, right := range []bool{true, false, true} {
		if round.Done() || round.Enter(round.Answer(step, 4, right, jitter), 3000) != right {
			t.Fatalf("step %d was judged wrongly", step)
		}
	}
	if !round.Done() || round.Right() != 2 {
		t.Errorf("%v has %d right", round.Entered, round.Right())
	}
}
