package beatmap

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/contesthall/contesthall/nbs"
)

// metre is where a song's bars and beats fall. It is found from the notes, since
// a song imported from MIDI ignores the grid that its header states.
type metre struct {
	// weights has the strength of each tick of a bar, from 0 to 1.
	weights []float64
	// downbeat is the tick of some bar line.
	downbeat int
	barMS    float64
}

// A bar here is the span of this length after which the song best repeats its rhythm.
const (
	shortestBarMS = 1400
	longestBarMS  = 3300
	mostBarTicks  = 512
)

// position is a tick's place in its bar.
func (m metre) position(tick int) int {
	bar := len(m.weights)
	return ((tick-m.downbeat)%bar + bar) % bar
}

func (m metre) strength(tick int) float64 { return m.weights[m.position(tick)] }

// nearestBar numbers the bar line that is nearest to a tick.
func (m metre) nearestBar(tick int) int {
	bar := len(m.weights)
	return (tick - m.downbeat + bar + bar/2) / bar
}

func findMetre(onsets []onset, p *nbs.Performance) metre {
	const enough = 3000
	onsets = onsets[:min(len(onsets), enough)]
	bar := findBar(onsets, max(p.BeatsPerBar, 2)*max(p.TicksPerBeat, 4))
	m := metre{weights: make([]float64, bar), barMS: shortestBarMS}
	first, last := onsets[0], onsets[len(onsets)-1]
	if last.tick > first.tick {
		m.barMS = float64(bar) * float64(last.ms-first.ms) / float64(last.tick-first.tick)
	}
	accents := make([]float64, bar)
	for _, o := range onsets {
		accents[m.position(o.tick)] += o.accent
	}
	weights := subdivide(accents)
	best := 0.0
	for downbeat := range bar {
		var fit float64
		for i, w := range weights {
			fit += w * accents[(downbeat+i)%bar]
		}
		if downbeat == 0 {
			fit *= 1.06 // most authors start a bar on tick 0
		}
		if fit > best {
			best, m.downbeat = fit, downbeat
		}
	}
	m.weights = weights
	return m
}

// findBar gives the lag in ticks at which onsets best line up with later ones.
func findBar(onsets []onset, stated int) int {
	fits := map[int]float64{}
	for i, a := range onsets {
		for _, b := range onsets[i+1:] {
			gap := b.ms - a.ms
			if gap > longestBarMS || b.tick-a.tick > mostBarTicks {
				break
			}
			if gap >= shortestBarMS && b.tick > a.tick {
				fit := a.accent * b.accent
				if a.height == b.height {
					fit *= 1.5
				}
				fits[b.tick-a.tick] += fit
			}
		}
	}
	lags := slices.Sorted(maps.Keys(fits))
	if len(lags) == 0 {
		return stated
	}
	// A long lag has fewer pairs to fit, and only what exceeds the usual fit says anything.
	span, usual := onsets[len(onsets)-1].tick-onsets[0].tick, 0.0
	for _, lag := range lags {
		fits[lag] /= float64(max(span-lag, span/2, 1))
		usual += fits[lag] / float64(lags[len(lags)-1]-lags[0]+1)
	}
	bar, best := stated, 0.0
	for _, lag := range lags {
		fit := fits[lag] - 0.9*usual
		switch odd := oddPart(lag); {
		case odd == oddPart(stated):
			fit *= 1.3
		case odd == 1 || odd == 3:
			fit *= 1.1
		}
		if fit > best {
			bar, best = lag, fit
		}
	}
	return bar
}

func oddPart(n int) int { return n >> bits.TrailingZeros(uint(n)) }

// subdivide splits a bar again and again, in two or three as its accents
// suggest, and weighs each tick by the round that first lands on it.
func subdivide(accents []float64) []float64 {
	bar := len(accents)
	likeness := func(lag int) (sum float64) {
		for i, a := range accents {
			sum += a * accents[(i+lag)%bar]
		}
		return sum
	}
	weights := make([]float64, bar)
	weights[0] = 1
	weight := 1.0
	for step := bar; step > 1; {
		switch {
		case step%3 == 0 && (step%2 != 0 || likeness(step/3) > likeness(step/2)):
			step /= 3
		case step%2 == 0:
			step /= 2
		default:
			return weights
		}
		weight = max(weight-0.22, 0)
		for i := 0; i < bar; i += step {
			weights[i] = max(weights[i], weight)
		}
	}
	return weights
}
