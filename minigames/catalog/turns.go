package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// turn is one try. It starts after pause, counted from the end of the last. Then nothing moves for rest, though an
// action already counts, so that a seeded rest defeats a player who only counts time. It lasts at most span more.
type turn struct{ pause, rest, span millis }

// turns is the clock and the score of a game of a few tries, each settled by one action or a time-out.
type turns struct {
	env  *minigames.Env
	plan []turn
	// full is the credit for a perfect turn.
	full int

	credits []int
	// The current turn takes an action from start to deadline, and its rest is over at moves.
	ended, start, moves, deadline millis
}

func newTurns(env *minigames.Env, plan []turn, full int) turns {
	t := turns{env: env, plan: plan, full: full}
	t.schedule()
	return t
}

func (t *turns) schedule() {
	next := t.plan[t.current()]
	t.start = t.ended + next.pause
	t.moves = t.start + next.rest
	t.deadline = t.moves + next.span
}

func (t *turns) Length() (shortest, longest millis) {
	for _, next := range t.plan {
		shortest += next.pause
		longest += next.pause + next.rest + next.span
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
	t.schedule()
}

// shown is the turn to draw. One that is settled stays up for a while, so that the player sees how it went.
func (t *turns) shown(now, while millis) (index int, settled bool) {
	if t.done() || t.current() > 0 && now < t.ended+while {
		return t.current() - 1, true
	}
	return t.current(), false
}

// won reports whether a turn has been played, and earned half its credit or more.
func (t *turns) won(index int) bool { return index < t.current() && 2*t.credits[index] >= t.full }

// drawResults draws a slot for each turn, centred on a point. A turn that was won shows the item.
func (t *turns) drawResults(scene *minigames.Scene, x, y float64, item string) {
	for i := range t.plan {
		slot := minigames.Around(x+50*(float64(i)-float64(len(t.plan)-1)/2), y, 44, 44)
		drawSlot(scene, i, slot, i < t.current(), t.won(i), item)
	}
}

// drawResultBlocks is drawResults for an arena: a row of blocks, eastwards from first.
func (t *turns) drawResultBlocks(scene *minigames.ArenaScene, first cell) {
	for i := range t.plan {
		block := "redstone_lamp"
		if t.won(i) {
			block = "lime_glazed_terracotta"
		} else if i < t.current() {
			block = "red_glazed_terracotta"
		}
		scene.Block("result", i, cell{X: first.X + i, Y: first.Y, Z: first.Z}, block)
	}
}

// gradeOf is the grade for an error, given the most that Perfect, Good and OK allow.
func gradeOf(off int, perfect, good, ok millis) minigames.Grade {
	return kit.HitWindows{Perfect: perfect, Good: good, OK: ok}.Grade(millis(off))
}
