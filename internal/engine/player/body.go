package player

import (
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const (
	// seatEntity is the id of what a player sits on, which only their own client is sent. No other entity has it.
	seatEntity = 1
	// seatHeight lifts a seated player's eyes enough for a board to clear the floor.
	seatHeight = 1.2
	// feetBelowSeat is how far a seated player's feet are below the seat.
	feetBelowSeat = 0.6
	// Reach in blocks. That for entities is longer than Minecraft's own, so that booths are easy to click.
	blockReach, entityReach = 4.5, 5
)

// Pose is how others see a player.
type Pose struct {
	At                  protocol.Vec3
	Yaw, Pitch          float32
	OnGround, Crouching bool
}

// Body is where a player is.
type Body struct {
	Entity int32
	Pose
	// Swung is set by an arm swing, for the room to show and clear.
	Swung bool

	conn *gateway.Conn
	// teleport is the id of the last one sent. Until the client confirms it, its moves are out of date.
	teleport    int32
	teleporting bool
	seated      bool
}

// Position is a spot's coordinates, without its yaw.
func Position(spot world.Spot) protocol.Vec3 { return protocol.Vec3{X: spot.X, Y: spot.Y, Z: spot.Z} }

// Spot is where the player stands and faces.
func (b *Body) Spot() world.Spot { return world.Spot{X: b.At.X, Y: b.At.Y, Z: b.At.Z, Yaw: b.Yaw} }

// Seated is true from Sit until the next Teleport.
func (b *Body) Seated() bool { return b.seated }

// Teleport puts the player on their feet at a spot, looking level.
func (b *Body) Teleport(spot world.Spot) { b.Put(spot, 0) }

// Put is Teleport, looking this many degrees down.
func (b *Body) Put(spot world.Spot, pitch float32) {
	if b.seated {
		b.seated = false
		b.conn.Send(protocol.SetPassengers{Vehicle: seatEntity})
		b.conn.Send(protocol.RemoveEntities{Entities: []int32{seatEntity}})
		b.AllowReach()
	}
	b.teleport++
	b.teleporting = true
	b.Pose = Pose{At: Position(spot), Yaw: spot.Yaw, Pitch: pitch, OnGround: true}
	b.conn.Send(protocol.PlayerPosition{Teleport: b.teleport, At: b.At, Yaw: spot.Yaw, Pitch: pitch})
}

// AllowReach lets the player click on what is near.
func (b *Body) AllowReach() {
	b.conn.Send(protocol.SetReach{Entity: b.Entity, Blocks: blockReach, Entities: entityReach})
}

// Sit turns the player at a spot and seats them until the next Teleport, so that their movement
// keys are reported and every click is at the air. It returns where the seat is.
func (b *Body) Sit(spot world.Spot, pitch float32) protocol.Vec3 {
	b.Put(spot.Moved(0, 0, seatHeight-feetBelowSeat), pitch) // Bots aim from where they were last put.
	b.At, b.seated = Position(spot), true
	seat := Position(spot.Moved(0, 0, seatHeight))
	b.conn.Send(protocol.AddEntity{Entity: seatEntity, Type: "item_display", At: seat, Yaw: spot.Yaw})
	b.conn.Send(protocol.SetPassengers{Vehicle: seatEntity, Passengers: []int32{b.Entity}})
	b.conn.Send(protocol.SetReach{Entity: b.Entity})
	return seat
}

func (b *Body) handle(event protocol.Event) {
	switch event.Kind {
	case protocol.KindTeleportConfirm:
		b.teleporting = b.teleporting && event.ID != int64(b.teleport)
	case protocol.KindKeys, protocol.KindSneak:
		b.Crouching = event.Keys&protocol.KeySneak != 0 && !b.seated
	case protocol.KindSwing:
		b.Swung = true
	case protocol.KindMove:
		if b.teleporting || b.seated {
			return
		}
		b.OnGround = event.OnGround
		if event.HasPosition {
			b.At = event.Position
		}
		if event.HasRotation {
			b.Yaw, b.Pitch = event.Yaw, event.Pitch
		}
	}
}
