package board

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

const (
	tick minigames.Millis = 50
	// holdTime is how long a shape that has appeared or jumped waits for a long glide. A client that gets both states
	// in one of its ticks draws it at the glide's end, and with jitter one tick apart is not enough.
	holdTime = 2 * tick
	// A long glide goes out in segments, each renewed a little before it ends, so that any error dies away.
	longSegment, shortSegment, renewal = 20, 3, 4 * tick
	// Distances in board units: too small to see, worth a short segment to correct, and too far to slide.
	invisibleGap, correctionGap, teleportGap = 0.5, 4.0, 12.0
	// overshootGap is the farthest that whole ticks may take a quick shape past the end of its glide. The odd number
	// keeps round speeds off its edge.
	overshootGap = 10 * math.Pi
)

// motion is the interpolation that a client was last sent for a shape.
type motion struct {
	from, to   minigames.Box
	start, end minigames.Millis
	// heldUntil is when a shape that has just appeared or jumped may glide for more than a tick.
	heldUntil minigames.Millis
	// waiting says that it was put where it will be by then, and so need not move before.
	waiting bool
}

func (m motion) at(now minigames.Millis) minigames.Box {
	if now >= m.end {
		return m.to
	}
	return m.from.Toward(m.to, float64(now-m.start)/float64(m.end-m.start))
}

func (m motion) ticks() int32 { return int32((m.end - m.start) / tick) }

func gap(a, b minigames.Box) float64 {
	return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y), math.Abs(a.W-b.W), math.Abs(a.H-b.H))
}

// atRest also looks at To, because a shape that never glides has an Until of 0, which before GO is in the future.
func atRest(shape *minigames.Shape, now minigames.Millis) bool {
	return shape.Until <= now || shape.To == minigames.Box{}
}

// ahead is where a moving shape's line puts it at a time, even one just past its end, unless that is far beyond it.
func ahead(shape *minigames.Shape, now, then minigames.Millis) minigames.Box {
	box := shape.Box.Toward(shape.To, float64(then-now)/float64(shape.Until-now))
	if then > shape.Until && gap(box, shape.To) > overshootGap {
		return shape.To
	}
	return box
}

// placed teleports a shape. If it is moving, it goes where it will be after holdTime.
func placed(shape *minigames.Shape, now minigames.Millis) motion {
	m := motion{to: shape.Box, start: now, end: now, heldUntil: now + holdTime - tick/2}
	if !atRest(shape, now) {
		m.to, m.waiting = ahead(shape, now, min(now+holdTime, shape.Until)), true
	}
	return m
}

// due is when a motion next needs follow, if its shape keeps to the same line.
func (m motion) due(shape *minigames.Shape, now minigames.Millis) minigames.Millis {
	switch {
	case atRest(shape, now):
		return minigames.Never
	case now < m.heldUntil:
		return m.heldUntil
	case m.end >= shape.Until-tick/2:
		return m.end
	}
	return m.end - renewal
}

// follow returns the motion that keeps the client's entity on the shape, and whether it must be sent.
// A new look always needs one: the client rebuilds its interpolation for it, and would fade to it over a long segment.
func (m motion) follow(shape *minigames.Shape, now minigames.Millis, restyled bool) (motion, bool) {
	here := m.at(now)
	drift := gap(here, shape.Box)
	segment := func(to minigames.Box, ticks minigames.Millis) (motion, bool) {
		return motion{from: here, to: to, start: now, end: now + ticks*tick, heldUntil: m.heldUntil}, true
	}
	if atRest(shape, now) {
		switch {
		case !restyled && gap(m.to, shape.Box) < invisibleGap:
			return m, false
		case !restyled && m.end > m.start && m.end >= now-tick && drift < 3*teleportGap:
			return segment(shape.Box, 1)
		case drift < invisibleGap:
			return motion{to: shape.Box, start: now, end: now, heldUntil: m.heldUntil}, true
		}
		return placed(shape, now), true
	}
	held := now < m.heldUntil
	if held && m.waiting {
		return m, restyled
	}
	if speed := gap(shape.Box, shape.To) / float64(shape.Until-now); drift > teleportGap+speed*float64(3*tick) {
		return placed(shape, now), true
	}
	onTrack := m.end > now && m.end <= shape.Until+tick && gap(m.to, ahead(shape, now, m.end)) < 2*invisibleGap
	if !restyled && onTrack && (m.end-now > renewal || m.end >= shape.Until-tick/2) {
		return m, false
	}
	ticks := min(max((shape.Until-now+tick/2)/tick, 1), longSegment)
	if restyled || held {
		ticks = 1
	} else if drift > correctionGap {
		ticks = min(ticks, shortSegment)
	}
	return segment(ahead(shape, now, now+ticks*tick), ticks)
}
