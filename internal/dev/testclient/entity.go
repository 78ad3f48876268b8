package testclient

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"
)

// Entity is an entity as the player would see it at the time of asking.
type Entity struct {
	ID                  int
	UUID                uuid.UUID
	Type                string
	Position            Vec
	Yaw, Pitch, HeadYaw float64
	Width, Height       float64 // of the box that can be clicked
	Name                string  // a player's name, or the custom name
	Vehicle             int     // 0 for none
	Passengers          []int
	Swings, Hurts       int
	Events              []int // the codes of its entity events so far
	Stance              Stance
	Owner               int                // of a bobber
	Velocity            Vec                // in blocks a tick
	Equipment           map[string]Item    // by "mainhand", "offhand", "feet", "legs", "chest", "head"
	Attributes          map[string]float64 // those that were sent, such as "scale"
	Metadata            map[int]Value      // what was sent, by index; not to be changed

	// The rest is for displays, and Item for a dropped one too.
	// Translation and Scale are interpolated as the client does it.
	Translation, Scale Vec
	Text               string
	Background         uint32 // ARGB
	Item               Item
	Block              Block
}

type entity struct {
	placement
	id         int
	uuid       uuid.UUID
	kind       string
	name       string
	traits     []string // "living" or "object", width, height, then the keys of its own metadata
	size       Vec
	headYaw    float64
	sentTo     Vec // the position that relative moves start from
	vehicle    *entity
	passengers []int
	swings     int
	equipment  map[string]Item
	attributes map[string]float64
	metadata   map[int]Value
	lent       bool             // a snapshot has the metadata, so it is copied before a change
	fields     map[string]Value // the metadata of any but a display, by key
	display    *display

	velocity             Vec
	steps                []step
	owner                *entity
	floating, dead       bool
	hurts                int
	events               []int
	hurtAt, unhappyUntil time.Time
}

// Entities returns every entity but the player's own, by rising id; or only those of the given types.
func (c *Client) Entities(types ...string) []Entity {
	return view(c, func() (list []Entity) {
		for _, id := range slices.Sorted(maps.Keys(c.entities)) {
			if e := c.entities[id]; len(types) == 0 || slices.Contains(types, e.kind) {
				list = append(list, e.snapshot())
			}
		}
		return list
	})
}

// Entity returns one entity, which may be the player's own.
func (c *Client) Entity(id int) (Entity, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.find(id); e != nil {
		return e.snapshot(), true
	}
	return Entity{}, false
}

func (e *entity) snapshot() Entity {
	e.lent = true
	s := Entity{
		ID: e.id, UUID: e.uuid, Type: e.kind, Position: e.shownPosition(),
		Yaw: e.yaw, Pitch: e.pitch, HeadYaw: e.headYaw,
		Width: e.size.X, Height: e.size.Y, Name: e.name, Passengers: slices.Clone(e.passengers), Swings: e.swings,
		Equipment: maps.Clone(e.equipment), Attributes: maps.Clone(e.attributes), Metadata: e.metadata,
		Hurts: e.hurts, Events: slices.Clone(e.events), Velocity: e.velocity,
	}
	if e.owner != nil {
		s.Owner = e.owner.id
	}
	if e.vehicle != nil {
		s.Vehicle = e.vehicle.id
	}
	if e.display != nil {
		e.describeDisplay(&s)
	} else {
		s.Stance, s.Item = e.stance(), e.fields["item"].Item
	}
	return s
}

// Middle is the middle of the box that can be clicked.
func (e Entity) Middle() Vec { return e.Position.Add(Vec{Y: e.Height / 2}) }

func (e *entity) living() bool { return e.traits[0] == "living" }

func (e *entity) shownPosition() Vec {
	switch {
	case e.vehicle != nil:
		const seatedPlayerSinks = 0.6
		sink := seatedPlayerSinks * float64(bit(e.kind == "player"))
		return e.vehicle.shownPosition().Add(Vec{Y: e.vehicle.size.Y - sink})
	case e.display != nil:
		return e.display.glideFrom.towards(e.position, e.display.glide.progress(time.Now()))
	}
	return e.position
}

func (e *entity) moveTo(position Vec) {
	if d := e.display; d != nil {
		d.glideFrom, d.glide = e.shownPosition(), period{time.Now(), min(e.metadata[indexTeleportDuration].Int, 59)}
	}
	e.position = position
}

func (c *Client) sizeOf(kind string) Vec {
	width := c.tables.number("entity:"+kind, 1)
	return Vec{width, c.tables.number("entity:"+kind, 2), width}
}

func (c *Client) newEntity(id int, kind string) *entity {
	e := &entity{
		id: id, kind: kind, traits: c.tables.list("entity:" + kind), size: c.sizeOf(kind),
		metadata: map[int]Value{}, fields: map[string]Value{},
	}
	switch kind {
	case "text_display", "item_display", "block_display":
		e.display = &display{tick: -1}
	case "interaction":
		e.size = Vec{1, 1, 1}
	}
	return e
}

func (c *Client) find(id int) *entity {
	if c.level.entered && id == c.player.id {
		return c.player.entity
	}
	return c.entities[id]
}

// knownEntity reads an id. After a fault it returns a placeholder, so that callers need no check.
func (c *Client) knownEntity(r *reader) *entity { return c.entityWithID(r, r.varInt()) }

func (c *Client) entityWithID(r *reader, id int) *entity {
	e := c.find(id)
	if e == nil {
		r.failf("unknown entity %d", id)
		return c.newEntity(id, "marker")
	}
	return e
}

func (c *Client) livingEntity(r *reader) *entity {
	e := c.knownEntity(r)
	if !e.living() {
		r.failf("%s %d is not a living entity", e.kind, e.id)
	}
	return e
}

func (c *Client) entityPacket(name string, r *reader) bool {
	switch name {
	case "set_entity_data":
		c.setMetadata(r)
	case "add_entity":
		c.addEntity(r)
	case "remove_entities":
		for range r.count() {
			c.removeEntity(r)
		}
	case "move_entity_pos", "move_entity_pos_rot", "move_entity_rot":
		c.moveEntity(r, name != "move_entity_rot", name != "move_entity_pos")
	case "teleport_entity":
		c.teleportEntity(r)
	case "entity_position_sync":
		c.syncEntity(r)
	case "rotate_head":
		e := c.knownEntity(r)
		e.headYaw = r.angle()
	case "animate":
		c.animate(r)
	case "swing_animation":
		e := c.livingEntity(r)
		r.enum("hand", 2)
		kind, ticks := r.enum("swing type", 3), r.varInt()
		if kind != 0 && ticks > 0 {
			c.swingArmOf(r, e)
		}
	case "set_passengers":
		c.setPassengers(r)
	case "set_equipment":
		c.setEquipment(r)
	case "update_attributes":
		c.updateAttributes(r)
	default:
		return false
	}
	return true
}

func (c *Client) addEntity(r *reader) {
	id, unique, kind := r.varInt(), r.uuid(), r.named("entity type", c.tables.list("entities")...)
	if r.err != nil {
		return
	}
	e := c.newEntity(id, kind)
	e.uuid, e.position = unique, r.vec64()
	if c.version >= v773 {
		e.velocity = c.velocity(r)
	}
	e.pitch, e.yaw, e.headYaw, e.sentTo = r.angle(), r.angle(), r.angle(), e.position
	data := r.varInt()
	if c.version < v773 {
		e.velocity = c.velocity(r)
	}
	if id == 0 {
		r.failf("entity id 0")
	} else if c.find(id) != nil {
		r.failf("entity id %d is in use", id)
	}
	for _, other := range c.entities {
		if other.uuid == unique {
			r.failf("entities %d and %d share a UUID, so the second is ignored", other.id, id)
		}
	}
	if unique == c.player.uuid {
		r.failf("entity %d has the player's own UUID, so it is ignored", id)
	}
	switch kind {
	case "item":
		c.newItems = append(c.newItems, e)
	case "fishing_bobber":
		if e.owner = c.find(data); e.owner == nil || e.owner.kind != "player" {
			r.failf("bobber %d is discarded, since its owner %d is no known player", id, data)
		}
	case "player":
		if i := c.hud.tabIndex(unique); i >= 0 {
			e.name = c.hud.tab[i].Name
		} else {
			r.failf("player %d is ignored, since no player info came first", id)
		}
	}
	c.entities[id] = e
	delete(c.collected, id)
}

// checkNewItems follows each packet or bundle, since a tick may come next.
func (c *Client) checkNewItems() error {
	items := c.newItems
	c.newItems = nil
	for _, e := range items {
		if e.fields["item"].Item.Count == 0 {
			return fmt.Errorf("item %d vanishes unless its stack comes in the bundle that adds it", e.id)
		}
	}
	return nil
}

func (c *Client) removeEntity(r *reader) {
	id := r.varInt()
	if c.collected[id] {
		delete(c.collected, id)
		return
	}
	e := c.entityWithID(r, id)
	if e == c.player.entity {
		r.failf("the player's own entity is removed")
	}
	c.forget(e)
}

func (c *Client) forget(e *entity) {
	c.dismount(e)
	c.eject(e)
	delete(c.entities, e.id)
}

func (c *Client) moveEntity(r *reader, moves, turns bool) {
	e := c.knownEntity(r)
	steps, timed := bit(moves), false
	switch {
	case c.version < v777:
		defer r.boolean() // on the ground
	case !moves:
		r.boolean()
	default:
		// A step count of zero means one step without a time.
		count := r.within("step count", r.varInt()>>1, len(r.data))
		steps, timed = max(count, 1), count > 0
	}
	for range steps {
		ticks := 0
		if timed {
			ticks = r.varInt()
		}
		e.sentTo = Vec{movedBy(e.sentTo.X, r.i16()), movedBy(e.sentTo.Y, r.i16()), movedBy(e.sentTo.Z, r.i16())}
		c.moveEntityTo(r, e, e.sentTo, ticks)
	}
	if turns {
		e.yaw, e.pitch = r.angle(), r.angle()
	}
}

// movedBy applies a relative move, in 4096ths of a block from the rounded position.
func movedBy(from float64, delta int) float64 {
	if delta == 0 {
		return from
	}
	return (math.Floor(from*4096+0.5) + float64(delta)) / 4096
}

// teleportEntity does not, from 768, change the position that relative moves start from.
func (c *Client) teleportEntity(r *reader) {
	e := c.knownEntity(r)
	var to placement
	if c.version < v768 {
		to = placement{r.vec64(), r.angle(), r.angle()}
		e.sentTo = to.position
	} else {
		to = r.teleportTarget()
		to = to.relativeTo(e.placement, r.i32())
	}
	r.boolean() // on the ground
	c.moveEntityTo(r, e, to.position, 0)
	e.yaw, e.pitch = to.yaw, to.pitch
}

func (c *Client) syncEntity(r *reader) {
	e := c.knownEntity(r)
	var to placement
	if c.version >= v777 {
		r.enum("path type", 1)
		to = placement{r.vec64(), r.f32(), r.f32()}
	} else {
		to = r.teleportTarget()
	}
	r.boolean() // on the ground
	c.moveEntityTo(r, e, to.position, 0)
	e.sentTo, e.yaw, e.pitch = to.position, to.yaw, to.pitch
}

func (c *Client) animate(r *reader) {
	e := c.livingEntity(r)
	const mainHand, offHand = 0, 3
	if c.version >= v777 {
		r.within("animation", r.u8(), 3)
	} else if code := r.within("animation", r.u8(), 6); code == mainHand || code == offHand {
		c.swingArmOf(r, e)
	}
}

func (c *Client) swingArmOf(r *reader, e *entity) {
	if e.swings++; e.id == c.player.id {
		r.failf("the player's own arm is swung, which a real client reports back as a click")
	}
}

func (c *Client) setPassengers(r *reader) {
	vehicle := c.knownEntity(r)
	wasRiding := c.player.vehicle == vehicle
	c.eject(vehicle)
	for range r.count() {
		rider := c.knownEntity(r)
		for below := vehicle; below != nil; below = below.vehicle {
			if below == rider {
				r.failf("entity %d rides itself", rider.id)
			}
		}
		if r.err != nil {
			return
		}
		c.dismount(rider)
		rider.vehicle, vehicle.passengers = vehicle, append(vehicle.passengers, rider.id)
	}
	if !wasRiding && c.player.vehicle == vehicle {
		c.hud.setActionBar(Text{{Text: DismountHint}})
		c.wakeWriter()
	}
}

func (c *Client) eject(vehicle *entity) {
	for len(vehicle.passengers) > 0 {
		c.dismount(c.find(vehicle.passengers[0]))
	}
}

func (c *Client) dismount(rider *entity) {
	if vehicle := rider.vehicle; vehicle != nil {
		vehicle.passengers = slices.DeleteFunc(vehicle.passengers, func(id int) bool { return id == rider.id })
		rider.position, rider.vehicle = rider.shownPosition(), nil
	}
}

func (c *Client) setEquipment(r *reader) {
	e := c.livingEntity(r)
	slots := []string{"mainhand", "offhand", "feet", "legs", "chest", "head", "body", "saddle"}
	if e.equipment == nil {
		e.equipment = map[string]Item{}
	}
	for more := true; more; {
		b := r.u8()
		slot := slots[r.within("equipment slot", b&0x7f, len(slots)-bit(c.version < v770))]
		e.equipment[slot], more = c.item(r).Item, b >= 0x80
	}
}
