package audit

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

const (
	// clientTick is how often a client reports. It spreads a press over so many milliseconds, however steady the hand.
	clientTick = 50
	// frameJitter is the least that frames and the network spread a press over, among presses that keep to one tick.
	frameJitter = 4
	// rareChance is how seldom a person's run may be as tight as one that is flagged.
	rareChance = 1e-4
	// manyReactions is more than a person answers in the same number of ticks each.
	manyReactions = 20
	// leastGaps is more than a person taps at the same number of ticks apart.
	leastGaps = 15
)

// timing looks for hits, or in an untimed game for gaps between inputs, that lie closer together than chance allows.
func (r *tracedRun) timing() Finding {
	samples, least := r.hits, leastHits
	if r.game.TieBreak == minigames.ByTime {
		samples, least = gaps(r.inputs), leastGaps
	} else if 3*r.Grades[minigames.Miss] > len(r.hits) {
		return Finding{} // Under a narrow window, the few hits of a poor run are all close.
	}
	if len(samples) < least {
		return Finding{}
	}
	n, mean := float64(len(samples)), 0.0
	for _, s := range samples {
		mean += float64(s.value) / n
	}
	spread, width := deviation(samples, mean), float64(clientTick)
	// Marks on the ticks' own grid, like a drum's, let a steady person hit the same tick every time.
	onGrid := tickSpread(samples) <= 1.5*spread+1
	if onGrid && (r.game.TieBreak != minigames.ByReaction || len(samples) < manyReactions) {
		width = frameJitter
	}
	off := deviation(samples, 0)
	switch {
	case r.game.TieBreak == minigames.ByPrecision && chanceWithin(n, off*math.Sqrt(n)/width) < rareChance:
		return Finding{Exact, int(math.Round(off))}
	case math.Sqrt(n)*chanceWithin(n-1, spread*math.Sqrt(n)/width) < rareChance:
		return Finding{Even, int(math.Round(spread))}
	}
	return Finding{}
}

func gaps(inputs []minigames.Input) (between []sample) {
	for i := 1; i < len(inputs); i++ {
		between = append(between, sample{inputs[i].At, inputs[i].At - inputs[i-1].At})
	}
	return between
}

// deviation is the samples' root mean square distance from a value, with what rounding to milliseconds may hide.
func deviation(samples []sample, from float64) float64 {
	const rounding = 1.0 / 12
	var squares float64
	for _, s := range samples {
		squares += (float64(s.value) - from) * (float64(s.value) - from)
	}
	return math.Sqrt(squares/float64(len(samples)) + rounding)
}

// tickSpread is the inputs' root mean square distance from the grid of ticks that fits them best.
func tickSpread(samples []sample) float64 {
	least := math.MaxInt
	for phase := range clientTick {
		squares := 0
		for _, s := range samples {
			off := (int(s.at)+phase)%clientTick - clientTick/2
			squares += off * off
		}
		least = min(least, squares)
	}
	return math.Sqrt(float64(least) / float64(len(samples)))
}

// chanceWithin bounds the chance that n independent values, each spread over a width of 1 or more, lie within a
// distance of a given point. That is the volume of a ball of n dimensions.
func chanceWithin(n, distance float64) float64 {
	logGamma, _ := math.Lgamma(n/2 + 1)
	return math.Exp(n/2*math.Log(math.Pi) - logGamma + n*math.Log(distance))
}
