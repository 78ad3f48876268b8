package beatmap

import (
	"fmt"

	"github.com/contesthall/contesthall/nbs"
)

// mostOnsets is ten hours of a busy song.
const mostOnsets = 300_000

// Generate charts a performance, on the performance's own timeline.
//
// Every note falls on an audible onset, melody and strong beats first. Notes are
// at least 100 ms apart, and 200 ms in one lane or on opposite keys. A chart holds
// the notes of all easier ones, in the same lanes. Within those rules a repeated
// phrase gets the same pattern, and lanes rise and fall with the melody.
func Generate(p *nbs.Performance, d Difficulty, lanes int) (Chart, error) {
	if err := checkLanes(lanes); err != nil {
		return Chart{}, err
	}
	if _, err := ParseDifficulty(d.String()); err != nil {
		return Chart{}, err
	}
	chart := Chart{Lanes: lanes, Notes: []Note{}}
	onsets := findOnsets(p)
	if len(onsets) == 0 {
		return chart, nil
	}
	if len(onsets) > mostOnsets {
		return Chart{}, fmt.Errorf("%w: notes start at %d different times, and a chart can be made from %d",
			nbs.ErrTooLarge, len(onsets), mostOnsets)
	}
	m := findMetre(onsets, p.BeatsPerBar)
	rate(onsets, m)
	notes := choose(onsets, groupRepeats(onsets, m), m, lanes)
	assignLanes(notes, lanes)
	for _, n := range notes {
		if n.level <= d {
			chart.Notes = append(chart.Notes, Note{MS: n.ms, Lane: n.lane})
		}
	}
	return chart, nil
}
