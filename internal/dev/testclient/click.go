package testclient

import (
	"cmp"
	"math"
)

const (
	mainHand = 0
	offHand  = 1
)

// target is what the crosshair is on.
type target struct {
	entity   *entity
	onBlock  bool
	block    blockPos
	face     int
	point    Vec
	distance float64
}

func (e *entity) clickable() bool { return e.living() || e.kind == "interaction" }

// enterBox finds where a ray enters a box: its distance, and the face as the protocol numbers them.
func enterBox(origin, direction, low, high Vec) (distance float64, face int, hits bool) {
	o, d, lo, hi := origin.parts(), direction.parts(), low.parts(), high.parts()
	exit := math.Inf(1)
	for axis, lowFace := range [3]int{4, 0, 2} {
		if d[axis] == 0 {
			if o[axis] < lo[axis] || o[axis] > hi[axis] {
				return 0, 0, false
			}
			continue
		}
		a, b := (lo[axis]-o[axis])/d[axis], (hi[axis]-o[axis])/d[axis]
		if near := min(a, b); near > distance {
			distance, face = near, lowFace+bit(d[axis] < 0)
		}
		exit = min(exit, max(a, b))
	}
	return distance, face, distance <= exit
}

func (c *Client) aimAt(e *entity) (target, bool) {
	eye, direction, feet := c.eye(), c.player.direction(), e.shownPosition()
	half := Vec{e.size.X / 2, 0, e.size.Z / 2}
	distance, _, hits := enterBox(eye, direction, feet.Sub(half), feet.Add(half).Add(Vec{Y: e.size.Y}))
	return target{entity: e, point: eye.Add(direction.Mul(distance)), distance: distance}, hits
}

func (c *Client) reach(attribute string, usual float64) float64 {
	if reach, ok := c.player.attributes[attribute]; ok {
		return min(reach, 64)
	}
	return usual
}

// crosshair finds the nearest thing in line, and misses if that is out of reach.
// Every block that can be pointed at counts as a whole cube.
func (c *Client) crosshair() target {
	blockReach, entityReach := c.reach("block_interaction_range", 4.5), c.reach("entity_interaction_range", 3)
	eye, direction := c.eye(), c.player.direction()
	nearest := target{distance: max(blockReach, entityReach)}
	const step = 1.0 / 32
	for along := 0.0; !nearest.onBlock && along < nearest.distance+step; along += step {
		p := eye.Add(direction.Mul(along)).block()
		name := cmp.Or(c.blockAt(p).Name, "air")
		if !isAir(name) && name != "water" && name != "lava" && name != "light" {
			distance, face, _ := enterBox(eye, direction, p.corner(), p.corner().Add(Vec{1, 1, 1}))
			nearest = target{nil, true, p, face, eye.Add(direction.Mul(distance)), distance}
		}
	}
	for _, e := range c.entities {
		if !e.clickable() || e == c.player.vehicle {
			continue
		}
		if t, hits := c.aimAt(e); hits && (t.distance < nearest.distance ||
			t.distance == nearest.distance && nearest.entity != nil && e.id < nearest.entity.id) {
			nearest = t
		}
	}
	if nearest.onBlock && nearest.distance > blockReach || nearest.entity != nil && nearest.distance > entityReach {
		return target{}
	}
	return nearest
}

func (c *Client) click(k click) {
	var t target
	if k.entity != nil {
		t, _ = c.aimAt(k.entity)
	} else {
		t = c.crosshair()
	}
	if k.button == Left {
		c.attack(t.entity)
		return
	}
	c.controls.useDelay = 4
	c.reportSlot()
	for hand, held := range [...]*stack{mainHand: c.inventory.held(), offHand: &c.inventory.slots[offhandSlot]} {
		if t.entity != nil && c.interact(t, hand) {
			return
		}
		if t.onBlock {
			body := fields{}.varInt(hand).blockPos(t.block).varInt(t.face).vec32(t.point.Sub(t.block.corner())).
				boolean(t.distance == 0)
			if c.version >= v774 {
				body = body.boolean(false) // the world border
			}
			c.send("use_item_on", body.varInt(c.level.nextSequence()))
		}
		if held.Count > 0 {
			body := fields{}.varInt(hand).varInt(c.level.nextSequence()).f32(c.player.yaw).f32(c.player.pitch)
			c.send("use_item", body)
		}
	}
}

func (c *Client) sneaking() bool { return c.controls.reportedKeys&Sneak != 0 }

// Kinds of interact packet before 775.
const (
	interactPlain = iota
	interactAttack
	interactAt
)

func (c *Client) attack(e *entity) {
	if e != nil {
		c.reportSlot()
		if c.version >= v775 {
			c.send("attack", fields{}.varInt(e.id))
		} else {
			c.send("interact", fields{}.varInt(e.id).varInt(interactAttack).boolean(c.sneaking()))
		}
	}
	if c.version >= v777 {
		c.send("punch", nil)
	}
	c.swing()
}

// interact reports whether the entity uses up the click. Players and animals let it
// pass on to the held item and the other hand.
func (c *Client) interact(t target, hand int) bool {
	e := t.entity
	point := t.point.Sub(e.shownPosition())
	if c.version >= v775 {
		c.send("interact", fields{}.varInt(e.id).varInt(hand).packedVec(point).boolean(c.sneaking()))
	} else {
		c.send("interact", fields{}.varInt(e.id).varInt(interactAt).vec32(point).varInt(hand).boolean(c.sneaking()))
		c.send("interact", fields{}.varInt(e.id).varInt(interactPlain).varInt(hand).boolean(c.sneaking()))
	}
	const indexResponse = 10
	if e.kind == "villager" || e.kind == "interaction" && e.metadata[indexResponse].Int != 0 {
		c.swing()
	}
	return e.kind == "villager" || e.kind == "interaction"
}
