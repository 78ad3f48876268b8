package minigames

import (
	"fmt"
	"slices"
)

// Replay is all that is needed to play a finished run again.
type Replay struct {
	Game   string
	Setup  Setup
	Inputs []Input
	// Stopped says that the run was cut short, at StoppedAt.
	Stopped   bool
	StoppedAt Millis
}

// Replay is the record of the run so far.
func (r *Run) Replay() Replay {
	replay := Replay{Game: r.definition.ID, Setup: r.env.Setup, Inputs: slices.Clip(r.inputs), Stopped: r.stopped}
	if r.stopped {
		replay.StoppedAt = r.env.endedAt
	}
	return replay
}

// Playback feeds a replay's inputs to a run of its own.
type Playback struct {
	run    *Run
	replay Replay
}

// Play rebuilds the game from its seed, at GO.
func (r Replay) Play(games List) (*Playback, error) {
	game := games.Find(r.Game)
	if game == nil {
		return nil, fmt.Errorf("the replay is of %q, a game that this version does not have", r.Game)
	}
	run, err := game.NewRun(r.Setup)
	if err != nil {
		return nil, err
	}
	run.inputs = make([]Input, 0, len(r.Inputs))
	return &Playback{run: run, replay: r}, nil
}

// Run is the run being played back, for drawing.
func (p *Playback) Run() *Run { return p.run }

// Advance plays the replay up to a time.
func (p *Playback) Advance(to Millis) {
	stopping := p.replay.Stopped && to >= p.replay.StoppedAt
	if stopping {
		to = p.replay.StoppedAt
	}
	for len(p.replay.Inputs) > 0 && p.replay.Inputs[0].At <= to {
		p.run.Input(p.replay.Inputs[0])
		p.replay.Inputs = p.replay.Inputs[1:]
	}
	p.run.Advance(to)
	if stopping {
		p.run.Stop()
	}
}

// Finish plays the rest of the replay and returns the ended run.
func (p *Playback) Finish() *Run {
	p.Advance(p.run.longest + 1)
	return p.run
}
