package protocol

import (
	"github.com/contesthall/contesthall/internal/mc/text"
)

const (
	adventureMode = 2
	overworld     = "overworld"
)

// Join is the first packet of the play state: adventure mode, in the overworld. Follow it with
// Abilities, SpawnPosition, PlayerPosition, Commands, AwaitChunks, ChunkCenter and chunks.
// It claims secure chat, which spares the player a warning; all chat goes out as SystemChat.
type Join struct {
	// Entity is the player's own id, and never 0.
	Entity       int32
	MaxPlayers   int
	ViewDistance int
	// Online says that players are authenticated, here or by a proxy.
	Online bool
}

func (p Join) encode(e *encoder) {
	e.play("login")
	e.Int32(p.Entity)
	e.Bool(false) // hardcore
	e.Count(1)
	e.identifier(overworld)
	e.Count(p.MaxPlayers)
	e.Count(p.ViewDistance)
	e.Count(p.ViewDistance) // simulation distance
	e.Bool(false)           // reduced debug screen
	e.Bool(true)            // respawn screen
	e.Bool(false)           // limited crafting
	e.VarInt(0)             // the only dimension type sent
	e.identifier(overworld)
	e.Int64(0) // hashed seed
	e.Byte(adventureMode)
	e.Byte(flag(e.version < v777, 0xFF)) // no previous mode
	e.Bool(false)                        // debug world
	e.Bool(true)                         // flat, so the sky has no dark lower half at any height
	e.Bool(false)                        // place of death
	e.VarInt(0)                          // portal cooldown
	if e.version >= v768 {
		e.VarInt(63) // sea level
	}
	if e.version >= v776 {
		e.Bool(p.Online)
	}
	e.Bool(true) // secure chat
}

// Abilities sets what the player may do, at the usual speeds.
type Abilities struct{ Invulnerable bool }

func (p Abilities) encode(e *encoder) {
	e.play("player_abilities")
	e.Byte(flag(p.Invulnerable, 1))
	e.floats(0.05, 0.1)
}

// FullHealth fills the hearts and the food bar. Mineflayer does not spawn without it.
type FullHealth struct{}

func (FullHealth) encode(e *encoder) {
	const full, saturation = 20, 5
	e.play("set_health")
	e.Float32(full)
	e.VarInt(full)
	e.Float32(saturation)
}

// SpawnPosition is the block to which compasses point.
type SpawnPosition struct {
	X, Y, Z int
	Yaw     float32
}

func (p SpawnPosition) encode(e *encoder) {
	e.play("set_default_spawn_position")
	if e.version >= v773 {
		e.identifier(overworld)
	}
	e.Position(p.X, p.Y, p.Z)
	e.Float32(p.Yaw)
	if e.version >= v773 {
		e.Float32(0)
	}
}

// PlayerPosition moves and turns the player, who answers with KindTeleportConfirm.
// A seated player ignores it.
type PlayerPosition struct {
	Teleport   int32
	At         Vec3
	Yaw, Pitch float32
}

func (p PlayerPosition) encode(e *encoder) {
	e.play("player_position")
	if e.version < v768 {
		e.vec3(p.At)
		e.floats(p.Yaw, p.Pitch)
		e.Byte(0) // nothing is relative
		e.VarInt(p.Teleport)
		return
	}
	e.VarInt(p.Teleport)
	e.vec3(p.At)
	e.vec3(Vec3{}) // velocity
	e.floats(p.Yaw, p.Pitch)
	e.Int32(0)
}

// AwaitChunks is game event 13. The loading screen does not close without it.
type AwaitChunks struct{}

func (AwaitChunks) encode(e *encoder) {
	e.play("game_event")
	e.Byte(13)
	e.Float32(0)
}

// Noon is the brightest time of day.
const Noon = 6000

// FixedTime stops the sun, in ticks after sunrise.
type FixedTime struct{ Ticks int64 }

func (p FixedTime) encode(e *encoder) {
	e.play("set_time")
	e.Int64(0) // the world's age
	switch {
	case e.version < v768:
		e.Int64(-max(p.Ticks, 1)) // A negative time stands still.
	case e.version < v775:
		e.Int64(p.Ticks)
		e.Bool(false)
	default:
		e.Count(1)
		e.VarInt(0) // the overworld's clock
		e.VarLong(p.Ticks)
		e.floats(0, 0) // partial tick and rate
	}
}

// KeepAlive is answered from the client's network thread with KindKeepAlive.
type KeepAlive struct{ ID int64 }

func (p KeepAlive) encode(e *encoder) {
	e.play("keep_alive")
	e.Int64(p.ID)
}

// Ping is answered from the client's render thread with KindPong.
type Ping struct{ ID int32 }

func (p Ping) encode(e *encoder) {
	e.play("ping")
	e.Int32(p.ID)
}

// Disconnect shows the player why they were dropped.
type Disconnect struct{ Reason text.Text }

func (p Disconnect) encode(e *encoder) {
	e.play("disconnect")
	e.text(p.Reason)
}

// Connect asks a proxy to move the player to another of its servers.
type Connect struct{ Server string }

func (p Connect) encode(e *encoder) {
	e.play("custom_payload")
	e.identifier("bungeecord:main")
	e.JavaString("Connect")
	e.JavaString(p.Server)
}
