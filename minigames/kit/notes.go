package kit

import "github.com/contesthall/contesthall/minigames"

// Notes matches presses to a chart, and remembers which of its notes have been judged: hit by [Notes.Take], or missed
// by [Notes.Expire]. Make one for each run with [NewNotes]. An index is a note's place in the chart.
type Notes struct {
	// Chart and Windows are what NewNotes was given. Do not change them.
	Chart   []minigames.Note
	Windows HitWindows

	judged []bool
	first  int
	// safeUntil is a time before which no deadline passes. It saves most calls of Expire from reading the chart.
	safeUntil minigames.Millis
}

// NewNotes starts a chart, which must be in time order, with nothing judged. It does not copy the chart.
func NewNotes(chart []minigames.Note, windows HitWindows) *Notes {
	return &Notes{Chart: chart, Windows: windows, judged: make([]bool, len(chart))}
}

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

// Take marks as judged the earliest unjudged note in the press's lane that is within Windows.OK of it, and is false if
// there is none. A plain Press counts as lane 0. Call it from Input, and grade the hit with [HitWindows.Grade].
func (n *Notes) Take(in minigames.Input) (index int, ok bool) {
	for i := n.first; i < len(n.Chart) && n.Chart[i].At <= in.At+n.Windows.OK; i++ {
		if !n.judged[i] && n.Chart[i].Lane == in.Lane && in.At <= n.Deadline(i) {
			n.judge(i)
			return i, true
		}
	}
	return 0, false
}

// Deadline is the last moment at which a note can be hit.
func (n *Notes) Deadline(index int) minigames.Millis { return n.Chart[index].At + n.Windows.OK }

// Expire marks as judged the earliest unjudged note whose deadline is before to, and is false if there is none.
// Call it from Advance, in a loop until it is false.
func (n *Notes) Expire(to minigames.Millis) (index int, ok bool) {
	index = n.first
	if to < n.safeUntil || index == len(n.Chart) {
		return 0, false
	}
	if n.safeUntil = n.Deadline(index); n.safeUntil >= to {
		return 0, false
	}
	n.judge(index)
	return index, true
}
