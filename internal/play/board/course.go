package board

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

const (
	tick minigames.Millis = 50
	// settling is how long a shape that has appeared or jumped stands before it moves. A client that
	// gets both states in one of its ticks skips the first, and with jitter one tick apart is not enough.
	settling = 2 * tick
	// A long glide goes out in legs, each renewed a little before it ends, so that any error dies away.
	longLeg, shortLeg, renewal = 20, 3, 4 * tick
	// Distances in board units: too small to see, worth a short leg to mend, and too far to slide.
	unseen, adrift, jump = 0.5, 4.0, 12.0
)

// course is the motion that a client was last told for a figure.
type course struct {
	from, to   minigames.Box
	start, end minigames.Millis
	// heldUntil is when a settling figure may move.
	heldUntil minigames.Millis
}

func (c course) at(now minigames.Millis) minigames.Box {
	if now >= c.end {
		return c.to
	}
	return c.from.Toward(c.to, float64(now-c.start)/float64(c.end-c.start))
}

func (c course) ticks() int32 { return int32((c.end - c.start) / tick) }

func gap(a, b minigames.Box) float64 {
	return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y), math.Abs(a.W-b.W), math.Abs(a.H-b.H))
}

// atRest cannot go by Until alone: a shape that was never set gliding has 0, which is still to come before GO.
func atRest(shape *minigames.Shape, now minigames.Millis) bool {
	return shape.Until <= now || shape.To == minigames.Box{}
}

// ahead is where a moving shape's line puts it at a time, even one just past its end.
func ahead(shape *minigames.Shape, now, then minigames.Millis) minigames.Box {
	return shape.Box.Toward(shape.To, float64(then-now)/float64(shape.Until-now))
}

// placed puts a figure down at once: if it is moving, where it will be once it has settled.
func placed(shape *minigames.Shape, now minigames.Millis) course {
	if atRest(shape, now) {
		return course{to: shape.Box, start: now, end: now, heldUntil: now}
	}
	return course{to: ahead(shape, now, min(now+settling, shape.Until)), start: now, end: now, heldUntil: now + settling - tick/2}
}

// due is when a course that has just been steered needs it again, if its shape keeps to the same line.
func (c course) due(shape *minigames.Shape, now minigames.Millis) minigames.Millis {
	switch {
	case atRest(shape, now):
		return minigames.Never
	case now < c.heldUntil:
		return c.heldUntil
	case c.end >= shape.Until-tick/2:
		return c.end
	}
	return c.end - renewal
}

// steer returns the course that keeps the client's figure on the shape, and whether it must be sent.
// A new look always needs one: the client rebuilds its interpolation for it, and would fade to it over a long leg.
func (c course) steer(shape *minigames.Shape, now minigames.Millis, restyled bool) (course, bool) {
	here := c.at(now)
	drift := gap(here, shape.Box)
	leg := func(to minigames.Box, ticks minigames.Millis) (course, bool) {
		return course{from: here, to: to, start: now, end: now + ticks*tick, heldUntil: now}, true
	}
	if atRest(shape, now) {
		switch {
		case !restyled && gap(c.to, shape.Box) < unseen:
			return c, false
		case !restyled && c.end > c.start && c.end >= now-tick && drift < 3*jump:
			return leg(shape.Box, 1)
		}
		return placed(shape, now), true
	}
	if now < c.heldUntil {
		return c, restyled
	}
	if speed := gap(shape.Box, shape.To) / float64(shape.Until-now); drift > jump+speed*float64(3*tick) {
		return placed(shape, now), true
	}
	onCourse := c.end > now && c.end <= shape.Until+tick && gap(c.to, ahead(shape, now, c.end)) < 2*unseen
	if !restyled && onCourse && (c.end-now > renewal || c.end >= shape.Until-tick/2) {
		return c, false
	}
	ticks := min(max((shape.Until-now+tick/2)/tick, 1), longLeg)
	if restyled {
		ticks = 1
	} else if drift > adrift {
		ticks = min(ticks, shortLeg)
	}
	return leg(ahead(shape, now, now+ticks*tick), ticks)
}
