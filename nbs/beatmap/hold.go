package beatmap

import "slices"

const (
	shortestHoldMS = 300
	longestHoldMS  = 4000
	// releaseMS is the least time from the end of a hold to the next note.
	releaseMS = 150
	// lastChordMS is how long the end of a song is taken to ring.
	lastChordMS = 1500
)

// findSustains sets how long each onset lasts: until the next one, or for a note of the tune, until the tune moves on
// or its key is let go.
func findSustains(onsets []onset) {
	next := onsets[len(onsets)-1].ms + lastChordMS
	nextLead := next
	for i := len(onsets) - 1; i >= 0; i-- {
		o := &onsets[i]
		o.sustainMS = next - o.ms
		if o.isLead() {
			if o.keyDownMS > 0 {
				o.sustainMS = max(o.sustainMS, o.keyDownMS)
			} else {
				o.sustainMS = nextLead - o.ms
			}
			nextLead = o.ms
		}
		next = o.ms
	}
}

// longAmong gives the least length that is clearly above the median.
func longAmong(lengths []int) int {
	if len(lengths) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(lengths))[len(lengths)/2] * 14 / 10
}

// addHolds lengthens the notes that last clearly longer than the chart's usual step. onsets[i] is that of notes[i].
func addHolds(notes []Note, onsets []onset) {
	steps := make([]int, len(notes))
	for i := range notes {
		steps[i] = longestHoldMS
		if i+1 < len(notes) {
			steps[i] = min(notes[i+1].MS-notes[i].MS, longestHoldMS)
		}
	}
	long := longAmong(steps)
	for i, o := range onsets {
		span := min(o.sustainMS, steps[i])
		// A player lets go a little before the next note, as a musician does.
		hold := span - min(max(span/4, releaseMS), 2*releaseMS)
		if o.pitched && hold >= shortestHoldMS && span >= long {
			notes[i].HoldMS = hold
		}
	}
}
