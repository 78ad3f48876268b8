package testclient

import (
	"slices"
	"time"
)

// Stance is how an entity stands, as the player would see it.
type Stance struct {
	Sitting, Tame, Begging, Angry bool // of a wolf
	ShakingHead                   bool // of a villager
	Lying, Crouching              bool
	Invisible, Glowing            bool
	Biting, Floating              bool // of a bobber, which floats only with Options.Physics
	Hurt                          bool // flashing red
	Dead                          bool
}

// Pickup is an item entity that flew to someone.
type Pickup struct {
	Item      Item
	Collector int
	At        time.Time
}

// Pickups returns every one so far.
func (c *Client) Pickups() []Pickup { return snapshot(c, &c.effects.pickups) }

// Values of the pose field.
const poseSleeping, poseCrouching = 2, 5

func (e *entity) stance() Stance {
	const hurtTicks = 10
	flags := e.fields["flags"].Int * bit(e.kind == "wolf")
	shared, pose := e.fields["shared_flags"].Int, e.fields["pose"].Int
	tame, anger := flags&4 != 0, e.fields["remaining_anger_time"].Int+e.fields["anger_end_time"].Int
	return Stance{
		Sitting: flags&1 != 0, Tame: tame, Begging: e.fields["interested"].Int != 0, Angry: anger > 0 && !tame,
		ShakingHead: time.Now().Before(e.unhappyUntil), Lying: pose == poseSleeping, Crouching: pose == poseCrouching,
		Invisible: shared&0x20 != 0, Glowing: shared&0x40 != 0, Biting: e.fields["biting"].Int != 0,
		Floating: e.floating, Hurt: e.hurts > 0 && time.Since(e.hurtAt) < hurtTicks*Tick, Dead: e.dead,
	}
}

// takePose changes the box that can be clicked, which is tiny for a sleeper.
func (c *Client) takePose(e *entity, pose int) {
	switch e.size = c.sizeOf(e.kind); {
	case pose == poseSleeping:
		e.size = Vec{0.2, 0.2, 0.2}
	case pose == poseCrouching && e.kind == "player":
		e.size.Y = crouchingHeight
	}
}

func (c *Client) mobPacket(name string, r *reader) bool {
	switch name {
	case "damage_event":
		c.livingEntity(r).hurt()
		r.enum("damage type", len(c.registries.entries["damage_type"]))
		r.varInt() // the cause
		r.varInt() // the direct source
		if r.boolean() {
			r.vec64()
		}
	case "hurt_animation":
		c.livingEntity(r).hurt()
		r.f32() // the direction
	case "entity_event":
		c.entityEvent(r)
	case "take_item_entity":
		c.takeItem(r)
	case "set_entity_motion":
		c.knownEntity(r).velocity = c.velocity(r)
	default:
		return false
	}
	return true
}

func (e *entity) hurt() { e.hurts, e.hurtAt = e.hurts+1, time.Now() }

func (c *Client) entityEvent(r *reader) {
	const death, puff = 3, 60
	own := map[string][]int{"wolf": {6, 7, 8, 56}, "villager": {12, 13, 14, 42}}
	e, event := c.entityWithID(r, r.i32()), r.u8()
	switch {
	case event == death && e.kind == "player":
		r.failf("player %d does not fall over at a death event", e.id)
	case e.living() && (event == death || event == puff) || slices.Contains(own[e.kind], event):
		e.dead, e.events = e.dead || event == death, append(e.events, event)
	default:
		r.failf("the test client does not know event %d of %s", event, e.kind)
	}
}

// takeItem removes the entity if that was all of its stack. The server may still remove it too.
func (c *Client) takeItem(r *reader) {
	e, collector, count := c.knownEntity(r), c.livingEntity(r), r.varInt()
	if e.kind != "item" {
		r.failf("%s %d is picked up, but is no item", e.kind, e.id)
		return
	}
	stack := e.fields["item"]
	c.effects.pickups = append(c.effects.pickups, Pickup{stack.Item, collector.id, time.Now()})
	if stack.Item.Count -= count; stack.Item.Count > 0 {
		e.fields["item"] = stack
		return
	}
	c.forget(e)
	c.collected[e.id] = true
}

// velocity is in blocks a tick.
func (c *Client) velocity(r *reader) Vec {
	if c.version >= v773 {
		return r.packedVec()
	}
	return Vec{float64(r.i16()) / 8000, float64(r.i16()) / 8000, float64(r.i16()) / 8000}
}
