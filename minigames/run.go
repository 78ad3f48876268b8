package minigames

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// maxInputs ends a run whose replay would grow without bound: about 28 inputs a second for 30 minutes.
const maxInputs = 50_000

// Run is one play of a game. It is not safe for concurrent use.
type Run struct {
	definition *Definition
	game       Game
	scenic     Scenic // game, or nil
	shortest   Millis
	longest    Millis
	clock      Millis
	inputs     []Input
	stopped    bool
	env        Env
	frame      frame
	controls   Controls
	err        error
}

// Result is how a run stands, or ended.
type Result struct {
	Tally
	Counts
	// Duration is the rules time at the end, or so far.
	Duration Millis
}

// NewRun starts a run at GO, or says what is wrong with the setup.
func (d *Definition) NewRun(setup Setup) (_ *Run, err error) {
	defer d.recoverInto(&err)
	if setup, err = d.complete(setup); err != nil {
		return nil, err
	}
	run := &Run{definition: d, env: Env{Setup: setup, Rand: NewRand(setup.Seed)}}
	run.game = d.Start(&run.env)
	run.scenic, _ = run.game.(Scenic)
	run.controls = run.game.Controls()
	run.shortest, run.longest = run.game.Length()
	return run, nil
}

// Definition is the game being played.
func (r *Run) Definition() *Definition { return r.definition }

// Controls are the inputs that the run takes.
func (r *Run) Controls() Controls { return r.controls }

// Length bounds how long the run lasts if it is not stopped.
func (r *Run) Length() (shortest, longest Millis) { return r.shortest, r.longest }

// Over reports whether the run has ended.
func (r *Run) Over() bool { return r.env.over }

// Advance moves the rules clock forward; an earlier time does nothing.
func (r *Run) Advance(to Millis) {
	if r.Over() || to <= r.clock {
		return
	}
	defer r.recoverAndEnd()
	r.clock = min(to, r.longest+1)
	r.game.Advance(r.clock)
	if r.clock > r.longest {
		r.env.End(r.longest)
	}
}

// Input applies and records an input. One from before the rules clock counts as made at that
// time; one from before GO, after the end or outside the controls is ignored.
func (r *Run) Input(in Input) {
	in, ok := r.controls.accepts(in)
	if !ok || in.At < 0 {
		return
	}
	r.Advance(in.At)
	if r.Over() {
		return
	}
	defer r.recoverAndEnd()
	in.At = r.clock
	r.inputs = append(r.inputs, in)
	r.game.Input(in)
	if len(r.inputs) == maxInputs {
		r.Stop()
	}
}

// Stop ends the run where it stands, keeping what was earned.
func (r *Run) Stop() {
	if !r.Over() {
		r.stopped = true
		r.env.End(r.clock)
	}
}

// Result is how the run stands.
func (r *Run) Result() Result {
	result := Result{Tally: r.tally(), Counts: r.env.counts, Duration: r.clock}
	if r.err != nil {
		result.Tally = Tally{Refused: r.err.Error()}
	}
	if r.Over() {
		result.Duration = r.env.endedAt
	}
	return result
}

// Progress is the score, or what a [Progressive] game says until it ends.
func (r *Run) Progress() float64 {
	game, ok := r.game.(Progressive)
	if !ok || r.Over() {
		return r.tally().Score
	}
	defer r.recoverAndEnd()
	return game.Progress()
}

func (r *Run) tally() Tally {
	if r.err != nil {
		return Tally{}
	}
	defer r.recoverAndEnd()
	return r.game.Tally()
}

// Hash is the event hash in hexadecimal: the SHA-256 of the game's id, its seed, its events
// and its inputs, encoded as docs/dev/formats.md says.
func (r *Run) Hash() string {
	encoded := appendString(nil, r.definition.ID)
	encoded = binary.BigEndian.AppendUint32(encoded, r.env.Seed)
	encoded = appendString(encoded, string(r.env.events))
	sum := sha256.Sum256(appendInputs(encoded, r.inputs))
	return hex.EncodeToString(sum[:])
}

// Events are the values that the game has recorded, named by [Definition.Events].
func (r *Run) Events() [][]int {
	var events [][]int
	for in := (decoder{rest: r.env.events}); len(in.rest) > 0; {
		values := make([]int, in.count())
		for i := range values {
			values[i] = in.signed()
		}
		events = append(events, values)
	}
	return events
}
