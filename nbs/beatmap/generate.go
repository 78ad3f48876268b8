package beatmap

import (
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/nbs"
)

// mostOnsets is ten hours of a busy song.
const mostOnsets = 300_000

// Generate charts a performance, on the performance's own timeline.
//
// Every note falls on an audible onset, melody and strong beats first. Notes are
// at least 100 ms apart, and 200 ms in one lane or on opposite keys. A chart holds
// the notes of all easier ones, in the same lanes. No lane gets seven notes in a row,
// or over 55% of all, where that can be helped. Within those rules a repeated phrase
// gets the same pattern, and lanes rise and fall with the melody. On hard and expert,
// long notes are held.
func Generate(p *nbs.Performance, d Difficulty, lanes int) (Chart, error) {
	if _, err := ParseDifficulty(d.String()); err != nil {
		return Chart{}, err
	}
	charts, err := GenerateAll(p, lanes)
	return charts[d], err
}

// GenerateAll gives the chart of each [Difficulty], in the time that [Generate] takes for one.
func GenerateAll(p *nbs.Performance, lanes int) (charts [4]Chart, err error) {
	if err := checkLanes(lanes); err != nil {
		return charts, err
	}
	onsets := findOnsets(p)
	if len(onsets) > mostOnsets {
		return charts, fmt.Errorf("%w: notes start at %d different times, and a chart can be made from %d",
			nbs.ErrTooLarge, len(onsets), mostOnsets)
	}
	if len(onsets) > 0 {
		m := findMetre(onsets, p)
		rate(onsets, m)
		findSustains(onsets)
		onsets = assignLanes(choose(onsets, groupRepeats(onsets, m), m, lanes), lanes)
	}
	for d := Expert; d >= Easy; d-- {
		onsets = slices.DeleteFunc(onsets, func(o onset) bool { return o.level > d })
		notes := make([]Note, len(onsets))
		for i, o := range onsets {
			notes[i] = Note{MS: o.ms, Lane: o.lane}
		}
		if d >= Hard {
			addHolds(notes, onsets)
		}
		charts[d] = Chart{Lanes: lanes, Notes: notes}
	}
	return charts, nil
}
