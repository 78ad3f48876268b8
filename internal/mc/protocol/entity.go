package protocol

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/google/uuid"
)

// AddEntity shows an entity. A player needs an AddPlayers entry with the same UUID first.
type AddEntity struct {
	// Entity is never 0.
	Entity int32
	// UUID may be left zero, except for players: one is then made from Entity.
	UUID       uuid.UUID
	Type       string
	At         Vec3
	Yaw, Pitch float32
	// Owner is the player who holds a fishing_bobber. The client discards one whose owner it does not know.
	Owner int32
}

// EntityUUID is the UUID of an entity that was added without one.
func EntityUUID(entity int32) (id uuid.UUID) {
	binary.BigEndian.PutUint64(id[8:], uint64(int64(entity)))
	return id
}

func (p AddEntity) encode(e *encoder) {
	e.play("add_entity")
	e.VarInt(p.Entity)
	if p.UUID == uuid.Nil {
		p.UUID = EntityUUID(p.Entity)
	}
	e.UUID(p.UUID)
	e.VarInt(e.tables.entities.or(p.Type, "pig"))
	e.vec3(p.At)
	if e.version >= v773 {
		e.Byte(0) // no velocity
	}
	e.Angle(p.Pitch)
	e.Angle(p.Yaw)
	e.Angle(p.Yaw) // head
	if strings.TrimPrefix(p.Type, namespace) == "painting" {
		e.VarInt(3) // Its facing. The client throws on 0, which is down.
	} else {
		e.VarInt(p.Owner)
	}
	if e.version < v773 {
		e.Raw(make([]byte, 6)) // no velocity
	}
}

// BundleDelimiter goes before and after packets that the client must apply with no tick between them.
type BundleDelimiter struct{}

func (BundleDelimiter) encode(e *encoder) { e.play("bundle_delimiter") }

// RemoveEntities hides entities.
type RemoveEntities struct{ Entities []int32 }

func (p RemoveEntities) encode(e *encoder) {
	e.play("remove_entities")
	e.varInts(p.Entities)
}

// MoveEntity moves an entity From where the client last had it. Rounding never adds up, and
// a move of eight blocks or more goes out as a TeleportEntity, so always give Yaw and Pitch.
type MoveEntity struct {
	Entity     int32
	From, To   Vec3
	Yaw, Pitch float32
	// Turned says that Yaw or Pitch changed too.
	Turned, OnGround bool
	// Ticks is the time between this entity's moves, over which 26.3 spreads each; 0 means 1.
	Ticks int32
}

func (p MoveEntity) encode(e *encoder) {
	steps := func(from, to float64) float64 { return math.Floor(to*4096+0.5) - math.Floor(from*4096+0.5) }
	x, y, z := steps(p.From.X, p.To.X), steps(p.From.Y, p.To.Y), steps(p.From.Z, p.To.Z)
	switch {
	case max(math.Abs(x), math.Abs(y), math.Abs(z)) > math.MaxInt16:
		TeleportEntity{p.Entity, p.To, p.Yaw, p.Pitch, p.OnGround}.encode(e)
		return
	case p.Turned:
		e.play("move_entity_pos_rot")
	default:
		e.play("move_entity_pos")
	}
	e.VarInt(p.Entity)
	if e.version >= v777 {
		const oneStep = 1 << 1
		e.Byte(oneStep | flag(p.OnGround, 1))
		e.VarInt(max(p.Ticks, 1))
	}
	e.Int16(int16(x))
	e.Int16(int16(y))
	e.Int16(int16(z))
	if p.Turned {
		e.Angle(p.Yaw)
		e.Angle(p.Pitch)
	}
	if e.version < v777 {
		e.Bool(p.OnGround)
	}
}

// TeleportEntity puts an entity anywhere.
type TeleportEntity struct {
	Entity     int32
	To         Vec3
	Yaw, Pitch float32
	OnGround   bool
}

func (p TeleportEntity) encode(e *encoder) {
	if e.version < v768 {
		e.play("teleport_entity")
		e.VarInt(p.Entity)
		e.vec3(p.To)
		e.Angle(p.Yaw)
		e.Angle(p.Pitch)
		e.Bool(p.OnGround)
		return
	}
	// The newer teleport_entity leaves later relative moves starting from the old place.
	e.play("entity_position_sync")
	e.VarInt(p.Entity)
	if e.version >= v777 {
		e.VarInt(0) // a straight path
	}
	e.vec3(p.To)
	if e.version < v777 {
		e.vec3(Vec3{}) // velocity
	}
	e.floats(p.Yaw, p.Pitch)
	e.Bool(p.OnGround)
}

// SetVelocity sets an entity sliding, in blocks per tick, each from -3 to 3. The client moves items by it.
type SetVelocity struct {
	Entity   int32
	Velocity Vec3
}

func (p SetVelocity) encode(e *encoder) {
	const fastest = 3
	e.play("set_entity_motion")
	e.VarInt(p.Entity)
	parts, largest := [...]float64{p.Velocity.X, p.Velocity.Y, p.Velocity.Z}, 0.0
	for i, part := range parts {
		parts[i] = min(max(part, -fastest), fastest)
		largest = max(largest, math.Abs(parts[i]))
	}
	switch {
	case e.version < v773:
		for _, part := range parts {
			e.Int16(int16(math.Round(part * 8000)))
		}
	case largest == 0:
		e.Byte(0)
	default:
		scale := math.Ceil(largest)
		packed := uint64(scale)
		for i, part := range parts {
			packed |= uint64(math.Round((part/scale+1)*16383)) << (3 + 15*i)
		}
		e.Byte(byte(packed))
		e.Byte(byte(packed >> 8))
		e.Int32(int32(packed >> 16))
	}
}

// RotateHead turns a living entity's head.
type RotateHead struct {
	Entity int32
	Yaw    float32
}

func (p RotateHead) encode(e *encoder) {
	e.play("rotate_head")
	e.VarInt(p.Entity)
	e.Angle(p.Yaw)
}

// SwingArm swings the main arm of an entity, which must be a living one.
type SwingArm struct{ Entity int32 }

func (p SwingArm) encode(e *encoder) {
	if e.version < v777 {
		e.play("animate")
		e.VarInt(p.Entity)
		e.Byte(0)
		return
	}
	const mainHand, whack, ticks = 0, 1, 6
	e.play("swing_animation")
	e.VarInt(p.Entity)
	e.VarInt(mainHand)
	e.VarInt(whack)
	e.VarInt(ticks)
}

// SetPassengers seats exactly these entities on a vehicle, which may be any entity.
type SetPassengers struct {
	Vehicle    int32
	Passengers []int32
}

func (p SetPassengers) encode(e *encoder) {
	e.play("set_passengers")
	e.VarInt(p.Vehicle)
	e.varInts(p.Passengers)
}

// SetReach sets how far a player's clicks reach, from 0 to 64. The game's own are 4.5 and 3. It also sets their digging
// speed to 0, so that the client never removes a block by itself.
type SetReach struct {
	Entity           int32
	Blocks, Entities float64
}

func (p SetReach) encode(e *encoder) {
	e.play("update_attributes")
	e.VarInt(p.Entity)
	e.Count(3)
	e.attribute("block_break_speed", 0)
	e.attribute("block_interaction_range", p.Blocks)
	e.attribute("entity_interaction_range", p.Entities)
}

func (e *encoder) attribute(name string, value float64) {
	e.VarInt(e.tables.attributes.or(name, ""))
	e.Float64(value)
	e.Count(0) // modifiers
}
