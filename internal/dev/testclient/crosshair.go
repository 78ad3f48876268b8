package testclient

import "math"

// Target is what the crosshair is on. The zero value is nothing within reach.
type Target struct {
	Entity int // an id, or 0
	Block  Block
	Corner Vec // of the Block
}

// Target returns what a click would hit now.
func (c *Client) Target() Target {
	return view(c, func() Target {
		switch t := c.crosshair(); {
		case t.entity != nil:
			return Target{Entity: t.entity.id}
		case t.onBlock:
			return Target{Block: c.stateAt(t.block).Block, Corner: t.block.corner()}
		}
		return Target{}
	})
}

type target struct {
	entity   *entity
	onBlock  bool
	block    blockPos
	face     int
	point    Vec
	distance float64
}

func (e *entity) clickable() bool { return e.living() || e.kind == "interaction" }

func (c *Client) aimAt(e *entity) (target, bool) {
	eye, direction := c.eye(), c.player.direction()
	distance, _, hits := boxAround(e.shownPosition(), e.size).entry(eye, direction)
	return target{entity: e, point: eye.Add(direction.Mul(distance)), distance: distance}, hits
}

// attribute is one of the player's own.
func (c *Client) attribute(name string, usual float64) float64 {
	if value, sent := c.player.attributes[name]; sent {
		return value
	}
	return usual
}

// crosshair finds the nearest thing in line, and misses if that is out of reach.
func (c *Client) crosshair() target {
	const longest = 64
	blockReach := min(c.attribute("block_interaction_range", 4.5), longest)
	entityReach := min(c.attribute("entity_interaction_range", 3), longest)
	nearest := c.firstBlock(max(blockReach, entityReach))
	for _, e := range c.entities {
		if !e.clickable() || e == c.player.vehicle {
			continue
		}
		if t, hits := c.aimAt(e); hits && (t.distance < nearest.distance ||
			t.distance == nearest.distance && nearest.entity != nil && e.id < nearest.entity.id) {
			nearest = t
		}
	}
	if nearest.onBlock && nearest.distance >= blockReach || nearest.entity != nil && nearest.distance >= entityReach {
		return target{}
	}
	return nearest
}

// firstBlock follows the line of sight from block to block. If it meets none, the target has only the distance.
func (c *Client) firstBlock(reach float64) target {
	eye, direction := c.eye(), c.player.direction()
	nearest, start := target{distance: reach}, eye.block()
	cell := [3]int{start.x, start.y, start.z}
	for along := 0.0; along < nearest.distance; {
		p := blockPos{cell[0], cell[1], cell[2]}
		for _, part := range c.stateAt(p).outline {
			distance, face, hits := part.moved(p.corner()).entry(eye, direction)
			if hits && distance < nearest.distance {
				nearest = target{nil, true, p, face, eye.Add(direction.Mul(distance)), distance}
			}
		}
		along = math.Inf(1)
		leavesBy := 0
		for axis, d := range direction.parts() {
			if exit := (float64(cell[axis]+bit(d > 0)) - eye.parts()[axis]) / d; d != 0 && exit < along {
				along, leavesBy = exit, axis
			}
		}
		cell[leavesBy] += 2*bit(direction.parts()[leavesBy] > 0) - 1
	}
	return nearest
}
