package stage_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// patternAt reads the row of keys from the board.
func patternAt(run *minigames.Run, now millis) []int {
	var lanes []int
	for _, key := range named(sceneAt(run, now), "slot-key") {
		lanes = append(lanes, strings.Index("WASD", key.Label.Literal))
	}
	return lanes
}

func TestSequencePoints(t *testing.T) {
	for _, test := range []struct {
		entered, wrong int
		at             millis
		points         int
	}{
		{3, 0, 3000, 300}, {3, 1, 3000, 150}, {3, 2, 3000, 75}, {3, 3, 3000, 0},
		{2, 0, 3000, 100}, {2, 1, 3000, 50}, {1, 0, 3000, 50}, {0, 0, 3000, 0},
		{3, 0, 2879, 0}, {3, 0, 2880, 300}, {3, 0, 9000, 300}, {3, 0, 9001, 0},
	} {
		run := start(t, "sequence", minigames.Setup{})
		for step, lane := range patternAt(run, 2800)[:test.entered] {
			if step < test.wrong {
				lane = (lane + 1) % 4
			}
			pressLane(run, lane, test.at)
		}
		run.Advance(9001)
		wantPoints(t, run, test.points, 1500)
	}
}

func TestSequenceGrowsAndThenChanges(t *testing.T) {
	run := start(t, "sequence", minigames.Setup{Seed: 1})
	var previous []int
	for round, length := range []int{3, 4, 5, 5, 5} {
		opens := millis(3000 + round*(1300+3000))
		pattern := patternAt(run, opens-1)
		if len(pattern) != length || slices.Equal(pattern[:len(previous)], previous) != (round < 3) {
			t.Fatalf("round %d has %v after %v", round+1, pattern, previous)
		}
		hidden := sceneAt(run, opens)
		if len(named(hidden, "slot-gem")) != 0 || slices.Max(patternAt(run, opens)) >= 0 {
			t.Fatalf("round %d shows its pattern while it is to be entered", round+1)
		}
		for _, lane := range pattern {
			pressLane(run, lane, opens)
		}
		previous = pattern
	}
	wantPoints(t, run, 1500, 1500)
}
