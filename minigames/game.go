// Package minigames is the contract between a game and everything that plays, draws or stores one.
//
// A game is a pure function of a [Setup] and timed inputs, so a live player, a bot, a replay and a
// test all run the same code. Describe one in a [Definition], implement [Game], and drive it
// through a [Run]. A game never draws: it lists shapes in a [Scene] and, if it has an [Arena], blocks and
// creatures in an [ArenaScene].
package minigames

import "math"

// Millis is a time since GO, or a span, in whole milliseconds.
type Millis int

// Game is the rules and the scene of one run. Only its [Run] calls it.
//
// There are two clocks. The rules clock, moved by Advance, trails the scene clock given to Draw by
// the player's delay, 550 ms at most, so that nothing is called missed while its input is on the way.
// Whatever follows a player's action or a time-out must therefore start at least [Breather] later.
type Game interface {
	// Controls never changes during a run.
	Controls() Controls
	// Length bounds how long the run lasts. It is asked once, at the start. The run is ended at longest
	// if it has not ended itself.
	Length() (shortest, longest Millis)
	// Advance settles every deadline before to; an input at a deadline is still in time. The
	// outcome, the events and the end must not depend on how time is cut into calls.
	Advance(to Millis)
	// Input applies an input that fits the controls. The rules clock is already at its time.
	Input(in Input)
	// Tally is what the player would keep if the run stopped now.
	Tally() Tally
	// Draw lists the shapes at the scene time now, as if no more input were to come. It changes
	// nothing, keeps inside [Field], and holds nothing that the player should not yet know.
	Draw(now Millis, scene *Scene)
	// Attempt plays the game's next decision, counted by step from 0, at a grade. It changes
	// nothing, and varies its timing with jitter. Perfect at every step must score 1.
	Attempt(step int, grade Grade, jitter *Rand) Attempt
}

// Scenic is a [Game] that costs less to show, because it says what need not be drawn again.
type Scenic interface {
	// DrawScenery sets the status, and lists shapes that are at rest and are not targets; Draw lists
	// the others. These and the points change only when the game takes an input or records an event.
	DrawScenery(scene *Scene)
	// NextChange is a time on each clock, or [Never]. Until either comes, or an input or an event
	// does, Draw gives what it gives at now, but for glides being further along.
	NextChange(now Millis) (scene, rules Millis)
}

// Progressive is a [Game] whose score comes only at the end, so that a race needs another way to tell who is ahead.
type Progressive interface {
	// Progress is how far the player has come, from 0 to 1.
	Progress() float64
}

// Never is later than any other time.
const Never Millis = math.MaxInt

// Breather is the least time between a player's action and the start of the round that follows it.
const Breather Millis = 600

// Tally is how a run stands.
type Tally struct {
	// Score runs from 0 to 1.
	Score float64
	// Points are the game's own, shown on the board.
	Points int
	// Won is for arcade games.
	Won bool
	// Refused is the reason that the run cannot be paid, for the log; usually empty.
	Refused string
}

// Attempt is one decision of a simulated player. The zero Attempt means that there is nothing left to do.
type Attempt struct {
	// Inputs are in time order. A miss may have none.
	Inputs []Input
	// Until is a rules time to advance to after them, for a decision that a time-out settles.
	Until Millis
}

// Grade is how well one thing was done.
type Grade int

// The grades, worst first.
const (
	Miss Grade = iota
	OK
	Good
	Perfect
)
