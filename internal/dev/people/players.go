// Package people simulates people at real clients: how well they play, and how often. Its figures are estimates, and
// none comes from a real player.
package people

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

type millis = minigames.Millis

// Player is a way of playing one run.
type Player struct {
	// errs, if set, reports whether the next decision is a wrong one.
	errs func() bool
	// think is the time from seeing a task to its first input, and move that between its inputs.
	think, move func() millis
	// slip is how late it means to press, for a mark that is seen coming.
	slip func() millis
	// stamp is the game time that the server gives to an input made at a time.
	stamp func(millis) millis
}

// Script waits delay before each input, and is off by up to jitter either way.
func Script(game *minigames.Definition, random *rand.Rand, delay, jitter millis) Player {
	if game.ID == "reaction" {
		delay = max(delay, 120+jitter) // The game itself refuses less.
	}
	slip := func() millis { return millis(random.IntN(2*int(jitter)+1)) - jitter }
	wait := func() millis { return delay + slip() }
	return Player{think: wait, move: wait, slip: slip, stamp: func(at millis) millis { return at }}
}

// WithoutMoves is the player with no least time between two inputs.
func (p Player) WithoutMoves() Player {
	p.move = func() millis { return 0 }
	return p
}

// Press is the game time that the server gives to the player's press for a mark that is seen coming.
func (p Player) Press(mark millis) millis { return p.stamp(mark + p.slip()) }

// personTimes is a very good player's mean think and move, in each game that has them.
func personTimes() map[string][2]float64 {
	return map[string][2]float64{
		"whack": {330, 200}, "harvest": {350, 200}, "reaction": {240, 0}, "patience": {90, 0}, "math": {600, 200},
		"spot": {700, 0}, "sigil": {280, 0}, "recipe": {500, 0}, "maze": {800, 150}, "simon": {200, 140},
		"sequence": {200, 140}, "memory": {330, 300}, "merge": {170, 0}, "sort": {300, 280}, "sudoku": {500, 300},
		"word": {600, 200},
	}
}

// Expert is a very good player who makes every decision rightly, with a ping of up to 300 ms.
func Expert(game *minigames.Definition, random *rand.Rand) Player {
	form, hand, times := 0.85+0.3*random.Float64(), 12+8*random.Float64(), personTimes()[game.ID]
	about := func(mean float64) func() millis {
		return func() millis { return millis(mean * form * math.Exp(0.2*random.NormFloat64())) }
	}
	return Player{
		think: about(times[0]), move: about(times[1]), stamp: connection(game, random),
		slip: func() millis { return millis(math.Round(hand * random.NormFloat64())) },
	}
}

// connection reports on the client's ticks, in the frame after each. The server takes off the median round trip and the
// offset, which half of the players have calibrated. Half of those hear 100 to 150 ms late, which delays their presses
// only in a game of timing. One connection in four stalls, and then delivers all at once.
func connection(game *minigames.Definition, random *rand.Rand) func(millis) millis {
	ping := []float64{0, 20, 50, 100, 200, 300}[random.IntN(6)]
	frame := 1000 / []float64{60, 144, 240}[random.IntN(3)]
	phase, jitter, offset := 50*random.Float64(), 0.5+ping/20, 50.0
	if random.IntN(2) == 0 {
		offset = 25 + frame/2
		if game.TieBreak != minigames.ByPrecision && random.IntN(2) == 0 {
			offset = 100 + 50*random.Float64()
		}
	}
	offset = 1000 * timing.Lag{Offset: time.Duration(offset * float64(time.Millisecond))}.Delay(game).Seconds()
	stalls, stallEnds, last := math.Inf(1), math.Inf(1), 0.0
	if random.IntN(4) == 0 {
		stalls, stallEnds = -1, -1
	}
	return func(at millis) millis {
		sent := math.Ceil((float64(at)-phase)/50)*50 + phase + frame*random.Float64()
		for sent > stallEnds {
			stalls = stallEnds + 15_000*random.ExpFloat64()
			stallEnds = stalls + 200 + 1000*random.Float64()
		}
		if sent > stalls {
			sent = stallEnds
		}
		last = max(last, sent+jitter*(random.ExpFloat64()-math.Ln2)-offset)
		return millis(last)
	}
}
