package beatmap

import (
	"sort"
	"time"

	"github.com/contesthall/contesthall/nbs"
)

// Liveliest gives the time of the sound that starts the best stretch of a given length to play: one that is busy,
// full and tuneful, and starts on a phrase. The song's opening wins unless another stretch is clearly better.
func Liveliest(p *nbs.Performance, length time.Duration) time.Duration {
	onsets := findOnsets(p)
	if len(onsets) == 0 {
		return 0
	}
	if onsets[len(onsets)-1].at-onsets[0].at <= length {
		return onsets[0].at
	}
	m := findMetre(onsets, p)
	rate(onsets, m)
	energy, lengthMS := newEnergy(onsets), int(length.Milliseconds())
	var most float64
	for _, o := range onsets {
		most = max(most, energy.between(o.ms, o.ms+lengthMS))
	}
	const opening, sectionMS, breathMS = 0.2, 4000, 600
	start, best := onsets[0].at, energy.between(onsets[0].ms, onsets[0].ms+lengthMS)/most+opening
	firstBar, lastLead := m.nearestBar(onsets[0].tick), onsets[0].ms
	for _, o := range onsets[1:] {
		afterBreath := o.isLead() && o.ms-lastLead >= breathMS
		if o.isLead() {
			lastLead = o.ms
		}
		if !afterBreath && m.position(o.tick) != 0 {
			continue
		}
		score := energy.between(o.ms, o.ms+lengthMS) / most
		// A phrase tends to start after a breath, on or around every fourth bar line, and where the music swells.
		if afterBreath {
			score += 0.06
		}
		score += [...]float64{0.08, 0, 0.04, 0}[(m.nearestBar(o.tick)-firstBar)%4] + 0.05*m.strength(o.tick)
		before, after := energy.between(o.ms-sectionMS, o.ms), energy.between(o.ms, o.ms+sectionMS)
		score += 0.3 * min((after-before)/(after+before), 0.4)
		// The margin keeps the first of equal repeats, on every processor.
		if score > best+0.005 {
			start, best = o.at, score
		}
	}
	return start
}

// energy measures how lively a stretch of a song is.
type energy struct {
	onsets []onset
	// sums[i] is the energy before onset i.
	sums []float64
}

func newEnergy(onsets []onset) energy {
	// More than six onsets a second add nothing that a player could hit.
	const busyMS = 167
	e := energy{onsets, make([]float64, len(onsets)+1)}
	for i, o := range onsets {
		gap := busyMS
		if i+1 < len(onsets) {
			gap = min(gap, onsets[i+1].ms-o.ms)
		}
		e.sums[i+1] = e.sums[i] + float64(gap)*(1+o.accent)*(1+o.lead)
	}
	return e
}

func (e energy) between(fromMS, toMS int) float64 {
	sumAt := func(ms int) float64 {
		return e.sums[sort.Search(len(e.onsets), func(i int) bool { return e.onsets[i].ms >= ms })]
	}
	return sumAt(toMS) - sumAt(fromMS)
}
