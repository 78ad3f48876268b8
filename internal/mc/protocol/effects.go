package protocol

import "math"

// SoundCategory is the volume slider that governs a sound.
type SoundCategory byte

// The categories. Players often mute CategoryMusic; note blocks use CategoryRecords.
const (
	CategoryMaster SoundCategory = iota
	CategoryMusic
	CategoryRecords
	CategoryWeather
	CategoryBlocks
	CategoryHostile
	CategoryNeutral
	CategoryPlayers
	CategoryAmbient
	CategoryVoice
)

// Sound plays at a place. The client clamps Pitch to 0.5..2, and is silent for a name that it
// lacks. A name that is not a valid identifier sends nothing.
type Sound struct {
	Name          string
	Category      SoundCategory
	At            Vec3
	Volume, Pitch float32
}

func (p Sound) encode(e *encoder) {
	if !e.soundHead("sound", p.Name, p.Category) {
		return
	}
	for _, coordinate := range [...]float64{p.At.X, p.At.Y, p.At.Z} {
		e.Int32(int32(math.Round(coordinate * 8)))
	}
	e.floats(p.Volume, p.Pitch)
	e.Int64(0) // seed
}

// EntitySound is a Sound that follows an entity: the listener's own, for music.
type EntitySound struct {
	Name          string
	Category      SoundCategory
	Entity        int32
	Volume, Pitch float32
}

func (p EntitySound) encode(e *encoder) {
	if !e.soundHead("sound_entity", p.Name, p.Category) {
		return
	}
	e.VarInt(p.Entity)
	e.floats(p.Volume, p.Pitch)
	e.Int64(0) // seed
}

func (e *encoder) soundHead(packet, name string, category SoundCategory) bool {
	if !isIdentifier(name) {
		return false
	}
	e.play(packet)
	e.VarInt(0) // by name
	e.identifier(name)
	e.Bool(false) // no fixed range
	e.Byte(byte(min(category, CategoryVoice)))
	return true
}

// StopMusic stops the game's own background music, which the client starts by itself.
type StopMusic struct{}

func (StopMusic) encode(e *encoder) {
	const byCategory = 1
	e.play("stop_sound")
	e.Byte(byCategory)
	e.Byte(byte(CategoryMusic))
}

// Particles shows Count particles of a kind that takes no data, scattered around At by Spread.
// With Count 0 there is one, moving at Spread times Speed; for a note, that X picks the colour.
type Particles struct {
	Name       string
	At, Spread Vec3
	Speed      float32
	Count      int32
}

func (p Particles) encode(e *encoder) {
	id := e.tables.particles.or(p.Name, "crit")
	e.play("level_particles")
	if e.version >= v777 {
		e.VarInt(id)
	}
	e.Bool(false) // seen from afar
	if e.version >= v769 {
		e.Bool(false) // shown despite the player's setting
	}
	e.vec3(p.At)
	e.floats(float32(p.Spread.X), float32(p.Spread.Y), float32(p.Spread.Z), p.Speed)
	if e.version < v777 {
		e.Int32(p.Count)
		e.VarInt(id)
		return
	}
	e.floats(p.Speed, p.Speed)
	e.VarInt(p.Count)
	e.VarInt(0) // the usual scatter
}
