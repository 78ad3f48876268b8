package arena

import (
	"encoding/binary"
	"math"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	eyeHeight     = 1.62
	captionHeight = 2.15
	captionColor  = 0xffd75e
)

// Skin is how a body looks.
type Skin struct {
	// UUID picks one of the game's default skins, if the Properties hold none.
	UUID       uuid.UUID
	Properties []protocol.Property
	glows      bool
}

// SkinOf is a player's own.
func SkinOf(p *player.Player) Skin {
	return Skin{UUID: p.Profile().UUID, Properties: p.Profile().Properties}
}

// uuidFor is a UUID of an entity's own that picks the same default skin: a client folds the four words by XOR.
func (s Skin) uuidFor(entity int32) uuid.UUID {
	id := s.UUID
	for _, word := range [...][]byte{id[0:4], id[12:16]} {
		binary.BigEndian.PutUint32(word, binary.BigEndian.Uint32(word)^uint32(entity))
	}
	return id
}

// body is a person or a figure, as others see them.
type body struct {
	at         minigames.Vec
	yaw, pitch float64
	crouching  bool
	swings     int
}

func bodyKey(index int) minigames.Key { return minigames.Key{Name: "~body", Index: index} }

// standing is a body as it is at GO.
func standing(arena *minigames.Arena) body {
	yaw, pitch := facing(arena.Start, arena.Focus)
	return body{at: arena.Start, yaw: yaw, pitch: pitch}
}

// facing is how someone whose feet are at one place must turn to look at another.
func facing(feet, at minigames.Vec) (yaw, pitch float64) {
	const degrees = 180 / math.Pi
	x, y, z := at.X-feet.X, at.Y-feet.Y-eyeHeight, at.Z-feet.Z
	return math.Atan2(-x, z) * degrees, math.Atan2(-y, math.Hypot(x, z)) * degrees
}

// follow copies a player's pose.
func (b *body) follow(from *player.Body, origin minigames.Cell) {
	b.at, b.yaw, b.pitch = onPlot(origin, from.At), float64(from.Yaw), float64(from.Pitch)
	b.crouching = from.Crouching
	if from.Swung {
		b.swings, from.Swung = b.swings+1, false
	}
}

// appendThings lists the body with a tool in its hand, and with any caption over its head.
func (b *body) appendThings(things []minigames.Thing, index int, tool string, words minigames.Label) []minigames.Thing {
	mob := minigames.Thing{
		Key: bodyKey(index), Kind: minigames.MobThing, Name: "player", At: b.at, Yaw: b.yaw, Pitch: b.pitch, Held: tool,
	}
	if b.crouching {
		mob.Stance = minigames.Crouching
	}
	things = append(things, mob)
	if b.swings > 0 {
		// The count is part of what the effect is, so each swing is a new one.
		things = append(things, minigames.Thing{
			Key: minigames.Key{Name: "~swing", Index: index}, Kind: minigames.AnimationThing,
			Of: mob.Key, Animation: minigames.Swing, Count: b.swings,
		})
	}
	if words != (minigames.Label{}) {
		things = append(things, overhead("~caption", index, b.at, words))
	}
	return things
}

func overhead(name string, index int, feet minigames.Vec, words minigames.Label) minigames.Thing {
	const scale = 1.6
	return minigames.Thing{
		Key: minigames.Key{Name: name, Index: index}, Kind: minigames.LabelThing, Label: words, Color: captionColor,
		At: feet.Plus(0, captionHeight, 0), Size: minigames.Vec{X: scale, Y: scale, Z: scale},
	}
}
