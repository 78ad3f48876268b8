package daily

import (
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

const (
	// shuffleEvery is how long the lanes stay in one order, at least.
	shuffleEvery minigames.Millis = 1500
	// laneRest is how long a key is left alone when the order changes.
	laneRest minigames.Millis = 250
)

// shuffleLanes returns a chart whose keys cannot be learnt in the jukebox. It swaps whole lanes for a stretch at a
// time, so that chords, holds and runs stay as hard as they were.
func shuffleLanes(chart []minigames.Note, chance *minigames.Rand) []minigames.Note {
	var order []int
	for _, note := range chart {
		for len(order) <= note.Lane {
			order = append(order, len(order))
		}
	}
	shuffled, freeAt := slices.Clone(chart), make([]minigames.Millis, len(order))
	var due minigames.Millis
	for i, note := range chart {
		if note.At >= due {
			next := slices.Clone(order)
			chance.Shuffle(len(next), func(a, b int) { next[a], next[b] = next[b], next[a] })
			if isPlayable(chart[i:], order, next, freeAt) {
				order, due = next, note.At+shuffleEvery
			}
		}
		shuffled[i].Lane = order[note.Lane]
		freeAt[shuffled[i].Lane] = note.At + note.Hold + laneRest
	}
	return shuffled
}

// isPlayable reports whether a change of order would move no note to a lane before that is free.
func isPlayable(notes []minigames.Note, order, next []int, freeAt []minigames.Millis) bool {
	for _, note := range notes {
		if note.At >= slices.Max(freeAt) {
			break
		}
		if lane := next[note.Lane]; lane != order[note.Lane] && note.At < freeAt[lane] {
			return false
		}
	}
	return true
}
