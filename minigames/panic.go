package minigames

import (
	"fmt"
	"runtime/debug"
)

// PanicError is a panic in a game's own code. This package catches every one, so that it ends only that run.
type PanicError struct {
	// Game is the game's id.
	Game string
	// Value is what the game panicked with, as text.
	Value string
	// Stack is the stack trace at the panic, for the log.
	Stack string
}

func (e *PanicError) Error() string { return fmt.Sprintf("the game %s panicked: %s", e.Game, e.Value) }

func (d *Definition) panicError(value any) error {
	return &PanicError{Game: d.ID, Value: fmt.Sprint(value), Stack: string(debug.Stack())}
}

// recoverInto is deferred by each function that calls a function of the Definition.
func (d *Definition) recoverInto(err *error) {
	if value := recover(); value != nil {
		*err = d.panicError(value)
	}
}

// recoverAndEnd is deferred by each method that calls the Game. The Game is not called again after a panic.
func (r *Run) recoverAndEnd() {
	if value := recover(); value != nil {
		r.err = r.definition.panicError(value)
		r.env.End(r.clock)
	}
}

// Err is a [*PanicError] if the game has panicked, and otherwise nil. Such a run is over, draws nothing more,
// and has a refused result with no score.
func (r *Run) Err() error { return r.err }
