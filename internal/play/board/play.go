package board

import (
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

// Play is a person's live run at a board.
type Play struct {
	run        *minigames.Run
	controller *Controller
	clock      timing.Clock
}

// NewPlay starts a run whose GO is at goAt.
func NewPlay(run *minigames.Run, controller *Controller, goAt time.Time, lag func() timing.Lag) *Play {
	return &Play{run: run, controller: controller, clock: timing.NewClock(run.Definition(), goAt, lag)}
}

// Handle gives the run whatever an event means.
func (p *Play) Handle(event protocol.Event) { p.apply(p.controller.Handle(event)) }

// Advance settles the rules as far as they can be at now. Every event that had arrived by then must have been handled.
func (p *Play) Advance(now time.Time) {
	actions, handled := p.controller.Flush(now)
	p.apply(actions)
	p.clock.Advance(p.run, handled, now)
}

func (p *Play) apply(actions []Action) {
	for _, action := range actions {
		action.At = p.clock.RulesTime(action.Arrived)
		p.run.Input(action.Input)
	}
}
