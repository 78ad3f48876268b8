// Package world holds the places where players stand: the built-in lobby and
// hall, the games' arenas, and builds read from WorldEdit schematics.
//
// A World is only blocks. A Lobby or a Hall adds the named spots that a
// lobby or a hall needs. All are immutable, and safe to share between
// goroutines. Every world lies around the origin with its floor near y=64, so
// one replaces another on the client.
package world

import (
	"encoding/binary"
	"math"
	"slices"
)

// Air is the block at palette index 0, and everywhere outside a world.
const Air = "air"

// Pos is the position of a block.
type Pos struct{ X, Y, Z int }

// World is a box of blocks.
type World struct {
	origin  Pos // the lowest corner
	size    Pos
	palette []string
	blocks  []uint16 // x varies fastest, then z, then y
	// rows, if set, has where in blocks each row along x starts.
	rows []int32
	// playable is where a player may be: the build, and any room added to it.
	playable []box
}

type box struct{ origin, size Pos }

// Palette lists the world's block states without a namespace, such as
// "oak_stairs[facing=east,half=top]". A property that is left out has its
// default value. Entry 0 is Air.
func (w *World) Palette() []string { return slices.Clone(w.palette) }

// Bounds returns the lowest and the highest block of the world, inclusive.
func (w *World) Bounds() (low, high Pos) {
	return w.origin, Pos{w.origin.X + w.size.X - 1, w.origin.Y + w.size.Y - 1, w.origin.Z + w.size.Z - 1}
}

// Index returns the palette index of a block, which is 0 outside the bounds.
func (w *World) Index(x, y, z int) uint16 {
	if at, ok := w.offset(x, y, z); ok {
		return w.blocks[at]
	}
	return 0
}

// Block returns the state of a block, which is Air outside the bounds.
func (w *World) Block(x, y, z int) string { return w.palette[w.Index(x, y, z)] }

// headroom is how far above its top a world still contains a player, who may
// be jumping on its highest block.
const headroom = 3

// Contains reports whether a player's feet are within the world. One who is
// not has left it, and should be put back at the spawn.
func (w *World) Contains(x, y, z float64) bool {
	return slices.ContainsFunc(w.playable, func(b box) bool { return b.contains(x, y, z) })
}

func (b box) contains(x, y, z float64) bool {
	within := func(v float64, from, length int) bool { return v >= float64(from) && v < float64(from+length) }
	return within(x, b.origin.X, b.size.X) && within(y, b.origin.Y, b.size.Y) && within(z, b.origin.Z, b.size.Z)
}

func (w *World) offset(x, y, z int) (int, bool) {
	x, y, z = x-w.origin.X, y-w.origin.Y, z-w.origin.Z
	if x < 0 || y < 0 || z < 0 || x >= w.size.X || y >= w.size.Y || z >= w.size.Z {
		return 0, false
	}
	if w.rows != nil {
		return int(w.rows[y*w.size.Z+z]) + x, true
	}
	return (y*w.size.Z+z)*w.size.X + x, true
}

// shareRows keeps only one copy of equal rows. No block may be set afterwards.
func (w *World) shareRows() {
	var kept []uint16
	var key []byte
	starts := map[string]int32{}
	for row := range slices.Chunk(w.blocks, w.size.X) {
		key, _ = binary.Append(key[:0], binary.NativeEndian, row) // It fails only on other types.
		start, known := starts[string(key)]
		if !known {
			start, kept = int32(len(kept)), append(kept, row...)
			starts[string(key)] = start
		}
		w.rows = append(w.rows, start)
	}
	w.blocks = slices.Clone(kept)
}

// Spot is where something stands: the position of its feet, and the way it faces.
type Spot struct {
	X, Y, Z float64
	Yaw     float32 // degrees: 0 faces south (+Z), 90 west (-X), 180 north, -90 east
}

// Moved returns the spot shifted along its own axes, facing the same way.
func (s Spot) Moved(ahead, right, up float64) Spot {
	sin, cos := math.Sincos(float64(s.Yaw) * math.Pi / 180)
	return Spot{s.X - ahead*sin - right*cos, s.Y + up, s.Z + ahead*cos - right*sin, s.Yaw}
}

// Facing returns the spot turned towards another.
func (s Spot) Facing(other Spot) Spot {
	s.Yaw = float32(math.Atan2(s.X-other.X, other.Z-s.Z) * 180 / math.Pi)
	return s
}
