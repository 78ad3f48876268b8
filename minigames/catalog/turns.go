package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// turn is one try. It starts after pause, counted from the end of the last, and lasts at most span.
type turn struct{ pause, span millis }

// turns is the clock and the score of a game of a few tries, each settled by one action or a time-out.
type turns struct {
	env  *minigames.Env
	plan []turn
	// full is the credit for a perfect turn.
	full int

	credits                []int
	ended, start, deadline millis
}

func newTurns(env *minigames.Env, plan []turn, full int) turns {
	return turns{env: env, plan: plan, full: full, start: plan[0].pause, deadline: plan[0].pause + plan[0].span}
}

func (t *turns) Length() (shortest, longest millis) {
	for _, next := range t.plan {
		shortest += next.pause
		longest += next.pause + next.span
	}
	return shortest, longest
}

func (t *turns) Tally() minigames.Tally {
	earned := 0
	for _, credit := range t.credits {
		earned += credit
	}
	return tallyOf(earned, t.full*len(t.plan))
}

// current is the index of the turn that is on or coming.
func (t *turns) current() int { return len(t.credits) }

func (t *turns) done() bool { return t.current() == len(t.plan) }

func (t *turns) overdue(to millis) bool { return !t.done() && t.deadline < to }

func (t *turns) settle(at millis, credit int) {
	t.credits, t.ended = append(t.credits, credit), at
	if t.done() {
		t.env.End(at)
		return
	}
	next := t.plan[t.current()]
	t.start, t.deadline = at+next.pause, at+next.pause+next.span
}

// shown is the turn to draw. One that is settled stays up for a while, so that the player sees how it went.
func (t *turns) shown(now, while millis) (index int, settled bool) {
	if t.done() || t.current() > 0 && now < t.ended+while {
		return t.current() - 1, true
	}
	return t.current(), false
}

// drawResults draws a slot for each turn, centred on a point. A turn that earned half its credit shows the item.
func (t *turns) drawResults(scene *minigames.Scene, x, y float64, item string) {
	for i := range t.plan {
		slot := minigames.Around(x+50*(float64(i)-float64(len(t.plan)-1)/2), y, 44, 44)
		played := i < t.current()
		drawSlot(scene, i, slot, played, played && 2*t.credits[i] >= t.full, item)
	}
}

// gradeOf is the grade for an error, given the most that Perfect, Good and OK allow.
func gradeOf(off int, perfect, good, ok millis) minigames.Grade {
	return kit.HitWindows{Perfect: perfect, Good: good, OK: ok}.Grade(millis(off))
}
