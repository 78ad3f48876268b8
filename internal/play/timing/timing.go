// Package timing turns the times at which packets arrive into game times, so that an input is judged by what the
// player saw.
package timing

import (
	"time"

	"github.com/contesthall/contesthall/minigames"
)

const (
	// maxRoundTrip is the most lag that is made up for.
	maxRoundTrip = 400 * time.Millisecond
	// DefaultOffset stands for the client's own tick, until the player calibrates.
	DefaultOffset = 50 * time.Millisecond
	// MaxOffset bounds a personal offset, either way.
	MaxOffset = 150 * time.Millisecond
	// leastChange is the smallest change in a round trip that is not taken for jitter.
	leastChange minigames.Millis = 30
)

// Lag is what lies between a scene leaving the server and the answer to it arriving.
type Lag struct {
	// Median, Least and Recent are round trips. Recent follows a change soonest.
	Median, Least, Recent time.Duration
	Offset                time.Duration
}

// Delay is how much earlier than its arrival an input to a game counts.
func (l Lag) Delay(game *minigames.Definition) time.Duration {
	if game.Reflex {
		return min(l.Least, maxRoundTrip)
	}
	most := MaxOffset
	if game.TieBreak == minigames.ByReaction || game.Quickest > 0 {
		most = DefaultOffset // Where speed is ranked or judged, more would pass for quickness.
	}
	return min(l.Median, maxRoundTrip) + min(max(l.Offset, -MaxOffset), most)
}

// SceneTime is the time to draw at now, in a run whose GO is at goAt; negative before it.
func SceneTime(goAt, now time.Time) minigames.Millis {
	return minigames.Millis(now.Sub(goAt).Milliseconds())
}

// Clock is the rules clock of a person's live run, which is behind the scene clock by their delay.
type Clock struct {
	game  *minigames.Definition
	goAt  time.Time
	lag   func() Lag
	delay time.Duration
	// started says that delay has been fixed, with roundTrip as a part of it.
	started   bool
	roundTrip time.Duration
	// change is the last that the run was told of.
	change minigames.Millis
}

// NewClock is for a run whose GO is at goAt. Its delay is fixed then, since a change could reorder inputs.
func NewClock(game *minigames.Definition, goAt time.Time, lag func() Lag) Clock {
	return Clock{game: game, goAt: goAt, lag: lag}
}

// RulesTime is negative, which a run ignores, for anything done before the player could have seen GO.
func (c *Clock) RulesTime(arrived time.Time) minigames.Millis {
	if arrived.Before(c.goAt) {
		return -1
	}
	if !c.started {
		lag := c.lag()
		c.started, c.delay, c.roundTrip = true, lag.Delay(c.game), min(lag.Median, maxRoundTrip)
	}
	return SceneTime(c.goAt, arrived.Add(-c.delay))
}

// Delay is how far the clock is behind the scene's. It is 0 until GO.
func (c *Clock) Delay() minigames.Millis { return minigames.Millis(c.delay.Milliseconds()) }

// Advance settles a run as far as it can be at now, when every input that had arrived by handled has been given. It
// then tells a run that takes them of any change in the round trip.
func (c *Clock) Advance(run *minigames.Run, handled, now time.Time) {
	settled := min(c.RulesTime(handled), SceneTime(c.goAt, now))
	run.Advance(settled)
	if settled < 0 || !run.Controls().LagChanges {
		return
	}
	change := minigames.Millis((min(c.lag().Recent, maxRoundTrip) - c.roundTrip).Milliseconds())
	if max(change-c.change, c.change-change) >= leastChange {
		c.change = change
		run.Input(minigames.Input{At: settled, Kind: minigames.LagChange, Lag: change})
	}
}
