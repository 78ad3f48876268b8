package songtest

import (
	"fmt"
	"slices"
	"time"

	"github.com/contesthall/contesthall/nbs/beatmap"
)

// BrokenRule gives the first rule that the four charts of one song break, or
// nil. Onsets are the times of its audible notes, in order.
func BrokenRule(charts [4][]beatmap.Note, lanes int, onsets []time.Duration) error {
	seconds := (onsets[len(onsets)-1] - onsets[0]).Seconds()
	for d, notes := range charts {
		err := brokenSpacing(notes, lanes)
		used := map[int]bool{}
		for _, n := range notes {
			used[n.Lane] = true
			at := time.Duration(n.MS) * time.Millisecond
			i, _ := slices.BinarySearch(onsets, at-time.Millisecond/2)
			if i == len(onsets) || onsets[i] > at+time.Millisecond/2 {
				err = fmt.Errorf("nothing is heard at %d ms", n.MS)
			}
		}
		switch most := [...]float64{1.5, 2.5, 4, 6}[d]; {
		case len(notes) == 0:
			err = fmt.Errorf("no notes for %d onsets", len(onsets))
		case len(notes) > 1 && float64(len(notes)) > most*(seconds+0.001):
			err = fmt.Errorf("%d notes in %.1f s is over %g a second", len(notes), seconds, most)
		case len(used) < lanes && len(notes) >= lanes:
			err = fmt.Errorf("%d notes use only %d lanes", len(notes), len(used))
		case d > 0 && !contains(notes, charts[d-1]):
			err = fmt.Errorf("a note of %v is missing", beatmap.Difficulty(d-1))
		}
		if err != nil {
			return fmt.Errorf("%v, %d lanes: %w", beatmap.Difficulty(d), lanes, err)
		}
	}
	return nil
}

// brokenSpacing checks the gaps between notes. It works from the names of the keys, so that it shares
// no logic with the code that it checks.
func brokenSpacing(notes []beatmap.Note, lanes int) error {
	keys := [...]string{"_", "AD", "ASD", "ASWD", "AS_WD"}[lanes-1]
	for i, n := range notes {
		if n.Lane < 0 || n.Lane >= lanes {
			return fmt.Errorf("%v is in no lane", n)
		}
		if i == 0 {
			continue
		}
		before := notes[i-1]
		pair := string(keys[before.Lane]) + string(keys[n.Lane])
		gap := n.MS - before.MS
		clash := pair[0] == pair[1] || slices.Contains([]string{"AD", "DA", "WS", "SW"}, pair)
		if gap < 100 || gap < 200 && clash || before.HoldMS > 0 && gap < before.HoldMS+150 {
			return fmt.Errorf("%v is too soon after %v", n, before)
		}
	}
	return nil
}

func contains(all, some []beatmap.Note) bool {
	for _, n := range all {
		if len(some) > 0 && some[0].MS == n.MS && some[0].Lane == n.Lane {
			some = some[1:]
		}
	}
	return len(some) == 0
}
