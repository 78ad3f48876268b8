package minigames

import "encoding/binary"

// Env is what a game is given: its setup, its random generator, and the methods that report what happens.
type Env struct {
	Setup
	Rand *Rand

	events   []byte
	feedback []Feedback
	counts   Counts
	over     bool
	endedAt  Millis
}

// Counts sum up a run's feedback.
type Counts struct {
	// Grades is indexed by [Grade].
	Grades      [Perfect + 1]int
	Early, Late int
	// TooEarly and TooLate are those of Early and Late that were not Perfect.
	TooEarly, TooLate int

	// LongestStreak is the most hits with no miss between them.
	LongestStreak int

	streak int
	// hitError sums the hits' errors, whichever way they lay, and lateness sums them with their signs.
	hitError, lateness Millis
}

func (c Counts) hits() Millis { return Millis(max(c.Grades[OK]+c.Grades[Good]+c.Grades[Perfect], 1)) }

// MeanLateness is the mean of [Feedback.Error] over all but the misses, so it is negative for an early player.
func (c Counts) MeanLateness() Millis { return c.lateness / c.hits() }

// MeanError is the mean size of [Feedback.Error] over all but the misses, to the nearest millisecond. With no hit it
// is 0.
func (c Counts) MeanError() Millis {
	return (c.hitError + c.hits()/2) / c.hits()
}

// Feedback is the word and the sound for a hit or a miss.
type Feedback struct {
	Grade Grade
	// Label and Sound default to the grade's own.
	Label Label
	Sound Sound
	// Box is where the word shows for a moment; by default below the field.
	Box Box
	// Error is how late a timed press was, or how early if negative. See also [ByReaction].
	Error Millis
}

// Event records what happened, with a value for each name in [Definition.Events].
func (e *Env) Event(values ...int) {
	e.events = binary.AppendUvarint(e.events, uint64(len(values)))
	for _, value := range values {
		e.events = binary.AppendVarint(e.events, int64(value))
	}
}

// Tell counts a hit or a miss, and shows it to the player in their next scene.
func (e *Env) Tell(feedback Feedback) {
	e.counts.Grades[feedback.Grade]++
	if feedback.Grade == Miss {
		e.counts.streak = 0
	} else {
		e.counts.streak++
		e.counts.LongestStreak = max(e.counts.LongestStreak, e.counts.streak)
		e.counts.lateness += feedback.Error
		e.counts.hitError += max(feedback.Error, -feedback.Error)
	}
	costly := min(int(Perfect-feedback.Grade), 1)
	if feedback.Error < 0 {
		e.counts.Early++
		e.counts.TooEarly += costly
	} else if feedback.Error > 0 {
		e.counts.Late++
		e.counts.TooLate += costly
	}
	e.queue(feedback)
}

// Sound plays a sound with the next scene, for an action that is neither a hit nor a miss.
func (e *Env) Sound(sound Sound) { e.queue(Feedback{Grade: ungraded, Sound: sound}) }

const (
	ungraded Grade = -1
	// maxQueued keeps a run that nobody draws from collecting feedback.
	maxQueued = 4
)

func (e *Env) queue(feedback Feedback) {
	if len(e.feedback) == maxQueued {
		e.feedback = append(e.feedback[:0], e.feedback[1:]...)
	}
	e.feedback = append(e.feedback, feedback)
}

// End ends the run at a rules time: the input's, or the deadline that Advance has just passed.
// The last scene stays up for a moment afterwards. Only the first call counts.
func (e *Env) End(at Millis) {
	if !e.over {
		e.over, e.endedAt = true, at
	}
}

// Over reports whether the run has ended.
func (e *Env) Over() bool { return e.over }
