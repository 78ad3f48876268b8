package beatmap

import (
	"time"

	"github.com/contesthall/contesthall/nbs"
)

// Generate charts a performance on its own timeline.
func Generate(p *nbs.Performance, d Difficulty, lanes int) (Chart, error) {
	if err := checkLanes(lanes); err != nil {
		return Chart{}, err
	}
	if _, err := ParseDifficulty(d.String()); err != nil {
		return Chart{}, err
	}
	chart := Chart{Lanes: lanes}
	gap, next := [...]int{800, 400, 260, 200}[d], 0
	for chord := range p.Chords() {
		if ms := int(chord[0].At.Round(time.Millisecond).Milliseconds()); ms >= next {
			height := max(int(chord[nbs.Melody(chord)].Height()), 0)
			chart.Notes = append(chart.Notes, Note{MS: ms, Lane: height % 12 * lanes / 12})
			next = ms + gap
		}
	}
	return chart, nil
}
