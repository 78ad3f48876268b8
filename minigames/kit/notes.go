package kit

import "github.com/contesthall/contesthall/minigames"

// Notes matches presses to a chart, and remembers which of its notes have been judged.
type Notes struct {
	// Chart is in time order.
	Chart   []minigames.Note
	Windows Windows

	judged []bool
	first  int
	// safeUntil is a time before which no deadline passes, so that most calls of Expire do not fetch the chart from memory.
	safeUntil minigames.Millis
}

// NewNotes begins a chart with nothing judged.
func NewNotes(chart []minigames.Note, windows Windows) *Notes {
	return &Notes{Chart: chart, Windows: windows, judged: make([]bool, len(chart))}
}

// First is the index of the earliest unjudged note, or the chart's length if there is none.
func (n *Notes) First() int { return n.first }

// Judged reports whether a note has been hit, missed or forfeited.
func (n *Notes) Judged(index int) bool { return n.judged[index] }

// judge takes a note out of play.
func (n *Notes) judge(index int) {
	n.judged[index] = true
	for n.first < len(n.judged) && n.judged[n.first] {
		n.first++
	}
}

// Take judges the earliest unjudged note in reach of a press, in the press's lane.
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

// Expire judges the earliest note whose deadline is before to. Call it until there is none.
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
