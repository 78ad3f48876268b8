package board

import (
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// MaxRoundTrip is the most lag that is made up for.
	MaxRoundTrip = 400 * time.Millisecond
	// DefaultOffset stands for the client's own tick, until the player calibrates.
	DefaultOffset = 50 * time.Millisecond
	// MaxOffset bounds a personal offset, either way.
	MaxOffset = 150 * time.Millisecond
)

// Lag is what lies between a scene leaving the server and the answer to it arriving.
type Lag struct {
	// Median and Least are round trips.
	Median, Least time.Duration
	Offset        time.Duration
}

// Delay is how much earlier than its arrival an input to a game counts.
func (l Lag) Delay(game *minigames.Definition) time.Duration {
	if game.Reflex {
		return min(l.Least, MaxRoundTrip)
	}
	return min(l.Median, MaxRoundTrip) + min(max(l.Offset, -MaxOffset), MaxOffset)
}

// Play is a person's live run. It keeps the rules clock behind the scene clock by their delay.
type Play struct {
	run        *minigames.Run
	controller *Controller
	goAt       time.Time
	lag        func() Lag
	delay      time.Duration
}

// NewPlay starts a run whose GO is at goAt. It asks for the lag only then, since a change could reorder inputs.
func NewPlay(run *minigames.Run, controller *Controller, goAt time.Time, lag func() Lag) *Play {
	return &Play{run: run, controller: controller, goAt: goAt, lag: lag}
}

// Handle gives the run whatever an event means.
func (p *Play) Handle(event protocol.Event) { p.apply(p.controller.Handle(event)) }

// Advance settles the rules as far as they can be at now. Every event that had arrived by then must have been handled.
func (p *Play) Advance(now time.Time) {
	actions, settled := p.controller.Flush(now)
	p.apply(actions)
	p.run.Advance(min(p.rulesTime(settled), SceneTime(p.goAt, now)))
}

// SceneTime is the time to draw at now, on a board whose GO is at goAt; negative before it.
func SceneTime(goAt, now time.Time) minigames.Millis {
	return minigames.Millis(now.Sub(goAt).Milliseconds())
}

func (p *Play) apply(actions []Action) {
	for _, action := range actions {
		action.At = p.rulesTime(action.Arrived)
		p.run.Input(action.Input)
	}
}

// rulesTime is negative, which a run ignores, for anything done before the player could have seen GO.
func (p *Play) rulesTime(arrived time.Time) minigames.Millis {
	if arrived.Before(p.goAt) {
		return -1
	}
	if p.lag != nil {
		p.delay, p.lag = p.lag().Delay(p.run.Definition()), nil
	}
	return SceneTime(p.goAt, arrived.Add(-p.delay))
}
