package testclient

import (
	"math"
	"slices"
)

// mobSteps is the ticks over which a mob makes a move, unless the packet says.
const mobSteps = 3

// step is a move that a mob has yet to finish.
type step struct {
	to    Vec
	ticks int
}

// moveEntityTo takes the ticks that the packet gives for the move, or 0.
func (c *Client) moveEntityTo(r *reader, e *entity, to Vec, ticks int) {
	switch {
	case e.kind == "fishing_bobber" && c.version < v770:
		r.failf("this version ignores the moves of a bobber")
	case !c.options.Physics || !e.living() || e == c.player.entity:
		e.moveTo(to)
	case ticks > 0:
		e.steps = append(e.steps, step{to, ticks})
	default:
		e.steps = append(e.steps[:0], step{to, mobSteps})
	}
}

// tickEntities moves what the client moves by itself.
func (c *Client) tickEntities() {
	for _, e := range c.entities {
		switch {
		case len(e.steps) > 0:
			// A mob whose steps have piled up hurries.
			for range 1 + len(e.steps)/(mobSteps+1) {
				e.takeStep()
			}
		case e.kind == "item":
			c.tickItem(e)
		case e.kind == "fishing_bobber":
			c.tickBobber(e)
		}
	}
}

func (e *entity) takeStep() {
	next := &e.steps[0]
	e.position = e.position.towards(next.to, 1/float64(next.ticks))
	if next.ticks--; next.ticks == 0 {
		e.steps = slices.Delete(e.steps, 0, 1)
	}
}

// drift moves an entity by its velocity, of which it loses any part that a block stops.
func (c *Client) drift(e *entity) (landed bool) {
	if e.velocity == (Vec{}) {
		return false
	}
	body, wanted := boxAround(e.position, e.size), e.velocity
	made := body.slide(wanted, c.obstacles(body.swept(wanted)))
	e.position, e.velocity = e.position.Add(made), unstopped(wanted, made)
	return wanted.Y < 0 && made.Y != wanted.Y
}

// unstopped is the parts of a velocity that a move made in full.
func unstopped(wanted, made Vec) Vec {
	kept := func(wanted, made float64) float64 { return wanted * float64(bit(math.Abs(wanted-made) < touching)) }
	return Vec{kept(wanted.X, made.X), kept(wanted.Y, made.Y), kept(wanted.Z, made.Z)}
}

func (c *Client) tickItem(e *entity) {
	const fall, drag = 0.04, 0.98
	if e.fields["no_gravity"].Int == 0 {
		e.velocity.Y -= fall
	}
	if c.drift(e) {
		e.velocity = e.velocity.Mul(groundFriction)
	}
	e.velocity = e.velocity.Mul(drag)
}

// inWater reports whether a place is in a block of water, which the client knows only by the fluid's tag.
func (c *Client) inWater(at Vec) bool {
	return c.stateAt(at.block()).holdsWater() && slices.Contains(c.registries.tags["fluid"], "water")
}

// tickBobber takes the middle of each range from which the real client draws at random.
func (c *Client) tickBobber(e *entity) {
	const fall, drag, surface, buoyancy, tug = 0.03, 0.92, 8.0 / 9, 0.1, 0.025
	switch v, wet := &e.velocity, c.inWater(e.position); {
	case !wet:
		v.Y -= fall
	case !e.floating:
		e.floating, *v = true, Vec{v.X * 0.3, v.Y * 0.2, v.Z * 0.3}
		return
	default:
		above := e.position.Y + v.Y - math.Floor(e.position.Y) - surface
		*v = Vec{v.X * 0.9, v.Y - above*buoyancy - tug*float64(e.fields["biting"].Int), v.Z * 0.9}
	}
	if c.drift(e) && !e.floating {
		e.velocity = Vec{}
	}
	e.velocity = e.velocity.Mul(drag)
}
