package world

import (
	"fmt"
	"strings"
)

// floorY is the height of the lowest layer of every build.
const floorY = 64

// builder is a World under construction.
type builder struct {
	world   *World
	indices map[string]uint16
}

func newBuilder(low, high Pos) *builder {
	size := Pos{high.X - low.X + 1, high.Y - low.Y + 1, high.Z - low.Z + 1}
	return &builder{
		world: &World{
			origin: low, size: size, palette: []string{Air}, blocks: make([]uint16, size.X*size.Y*size.Z),
			playable: []box{{low, Pos{size.X, size.Y + headroom, size.Z}}},
		},
		indices: map[string]uint16{Air: 0},
	}
}

func (b *builder) index(block string) uint16 {
	index, known := b.indices[block]
	if !known {
		index = uint16(len(b.world.palette))
		b.indices[block] = index
		b.world.palette = append(b.world.palette, block)
	}
	return index
}

// cursor returns a cursor whose origin is the middle of the floor.
func (b *builder) cursor() cursor { return cursor{builder: b, origin: Pos{Y: floorY}} }

// The ways a cursor can face, as quarter turns from south.
const (
	south = iota
	west
	north
	east
)

// cursor places blocks in its own coordinates, so that one piece of a build can be
// repeated elsewhere, turned or mirrored. Pieces are written facing south (+Z).
type cursor struct {
	builder  *builder
	origin   Pos
	turns    int
	mirrored bool
}

func (c cursor) at(x, y, z int) cursor {
	c.origin = c.locate(x, y, z)
	return c
}

func (c cursor) facing(turns int) cursor {
	if c.mirrored {
		turns = 4 - turns
	}
	c.turns = (c.turns + turns) % 4
	return c
}

// sides returns the cursor and its mirror image across x=0.
func (c cursor) sides() [2]cursor {
	image := c
	image.mirrored = !c.mirrored
	return [2]cursor{c, image}
}

func (c cursor) locate(x, y, z int) Pos {
	if c.mirrored {
		x = -x
	}
	for range c.turns {
		x, z = -z, x
	}
	return Pos{c.origin.X + x, c.origin.Y + y, c.origin.Z + z}
}

// spot is the bottom centre of a block, facing the way the cursor does.
func (c cursor) spot(x, y, z int) Spot {
	at := c.locate(x, y, z)
	return Spot{float64(at.X) + 0.5, float64(at.Y), float64(at.Z) + 0.5, [...]float32{0, 90, 180, -90}[c.turns]}
}

func (c cursor) put(x, y, z int, block string) { c.fill(x, y, z, x, y, z, block) }

// fill sets a box of blocks, given its lowest and highest corners.
func (c cursor) fill(x1, y1, z1, x2, y2, z2 int, block string) {
	index := c.builder.index(block)
	for y := y1; y <= y2; y++ {
		for z := z1; z <= z2; z++ {
			for x := x1; x <= x2; x++ {
				pos := c.locate(x, y, z)
				if at, ok := c.builder.world.offset(pos.X, pos.Y, pos.Z); ok {
					c.builder.world.blocks[at] = index
				}
			}
		}
	}
}

// paint sets each block of a box to what choose returns, unless that is empty.
func (c cursor) paint(x1, y1, z1, x2, y2, z2 int, choose func(x, y, z int) string) {
	for y := y1; y <= y2; y++ {
		for z := z1; z <= z2; z++ {
			for x := x1; x <= x2; x++ {
				if block := choose(x, y, z); block != "" {
					c.put(x, y, z, block)
				}
			}
		}
	}
}

// picture draws rows of characters upright, top row first, centred on x=0 with
// the last row at y=0. Characters that are not in the key are left alone.
func (c cursor) picture(key map[byte]string, rows ...string) {
	half := len(rows[0]) / 2
	c.paint(-half, 0, 0, half, len(rows)-1, 0, func(x, y, _ int) string {
		return key[rows[len(rows)-1-y][x+half]]
	})
}

// stairs names a stair block whose tall side is towards back.
func (c cursor) stairs(material string, back int, half string) string {
	direction := [...]string{"south", "west", "north", "east"}[c.facing(back).turns]
	return material + "_stairs[facing=" + direction + ",half=" + half + "]"
}

// finish connects neighbouring fences, since a client draws the state it is sent
// and never works out connections, and drops unused palette entries.
func (b *builder) finish() *World {
	w := b.world
	isFence := make([]bool, len(w.palette))
	for index, block := range w.palette {
		isFence[index] = strings.HasSuffix(block, "_fence")
	}
	done := newBuilder(w.Bounds())
	renumbered := make([]uint16, len(w.palette))
	for at, index := range w.blocks {
		switch {
		case index == 0:
		case isFence[index]:
			x, y, z := w.origin.X+at%w.size.X, w.origin.Y+at/(w.size.X*w.size.Z), w.origin.Z+at/w.size.X%w.size.Z
			joins := func(dx, dz int) bool { return w.Index(x+dx, y, z+dz) == index }
			done.world.blocks[at] = done.index(fmt.Sprintf("%s[east=%t,north=%t,south=%t,west=%t]",
				w.palette[index], joins(1, 0), joins(0, -1), joins(0, 1), joins(-1, 0)))
		default:
			if renumbered[index] == 0 {
				renumbered[index] = done.index(w.palette[index])
			}
			done.world.blocks[at] = renumbered[index]
		}
	}
	return done.world
}

// cycle picks from a repeating list, for any whole number.
func cycle(n int, choices ...string) string {
	return choices[(n%len(choices)+len(choices))%len(choices)]
}

// noise is a fixed pseudo-random number for a position, never negative.
func noise(x, y, z int) int {
	h := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA77 ^ uint32(z)*0xC2B2AE3D
	h = (h ^ h>>15) * 0x2C1B3C6D
	return int((h ^ h>>13) >> 8)
}

func abs(n int) int { return max(n, -n) }
