package kit

import "github.com/contesthall/contesthall/minigames"

// Notes matches presses to a chart, and remembers which of its notes have been judged: hit by [Notes.Take], or missed
// by [Notes.Expire]. Make one for each run with [NewNotes]. An index is a note's place in the chart.
type Notes struct {
	chart   []minigames.Note
	windows HitWindows
	judged  []bool
	first   int
	// fixed has the times of the first notes, which no change of lag moves any more. The rest are lag late.
	fixed []minigames.Millis
	lag   minigames.Millis
}

// NewNotes starts a chart, which must be in time order, with nothing judged. It does not copy the chart.
func NewNotes(chart []minigames.Note, windows HitWindows) *Notes {
	return &Notes{chart: chart, windows: windows, judged: make([]bool, len(chart))}
}

// Chart is the one that NewNotes was given.
func (n *Notes) Chart() []minigames.Note { return n.chart }

// Windows are those that NewNotes was given.
func (n *Notes) Windows() HitWindows { return n.windows }

// First is the index of the earliest unjudged note, or the chart's length if there is none.
func (n *Notes) First() int { return n.first }

// Judged reports whether a note has been hit or missed.
func (n *Notes) Judged(index int) bool { return n.judged[index] }

func (n *Notes) judge(index int) {
	n.judged[index] = true
	for n.first < len(n.judged) && n.judged[n.first] {
		n.first++
	}
}

// Due is the rules time at which a press is dead on a note: the chart's, unless [Notes.Follow] has moved it.
func (n *Notes) Due(index int) minigames.Millis {
	if index < len(n.fixed) {
		return n.fixed[index]
	}
	due := n.chart[index].At + n.lag
	if len(n.fixed) > 0 {
		due = max(due, n.fixed[len(n.fixed)-1])
	}
	return due
}

// Follow takes a [minigames.LagChange], and moves the notes that are still out of reach, both where they are and where
// they would go. So each note has one window of the usual width, however the lag is faked.
func (n *Notes) Follow(in minigames.Input) {
	for i := len(n.fixed); i < len(n.chart) && min(n.Due(i), n.chart[i].At+in.Lag) <= in.At+n.windows.OK; i++ {
		n.fixed = append(n.fixed, n.Due(i))
	}
	n.lag = in.Lag
}

// Take marks as judged the earliest unjudged note in the press's lane that is within the OK window of it, and is false
// if there is none. A plain Press counts as lane 0, and other kinds of input take nothing. Call it from Input, and
// grade the hit with [HitWindows.Grade].
func (n *Notes) Take(in minigames.Input) (index int, ok bool) {
	if in.Kind != minigames.Press && in.Kind != minigames.Lane {
		return 0, false
	}
	for i := n.first; i < len(n.chart) && n.Due(i) <= in.At+n.windows.OK; i++ {
		if !n.judged[i] && n.chart[i].Lane == in.Lane && in.At <= n.Deadline(i) {
			n.judge(i)
			return i, true
		}
	}
	return 0, false
}

// Deadline is the last moment at which a note can be hit.
func (n *Notes) Deadline(index int) minigames.Millis { return n.Due(index) + n.windows.OK }

// Expire marks as judged the earliest unjudged note whose deadline is before to, and is false if there is none.
// Call it from Advance, in a loop until it is false.
func (n *Notes) Expire(to minigames.Millis) (index int, ok bool) {
	index = n.first
	if index == len(n.chart) || n.Deadline(index) >= to {
		return 0, false
	}
	n.judge(index)
	return index, true
}
