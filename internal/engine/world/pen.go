package world

import (
	"fmt"
	"strings"
)

// floorY is the height of the lowest layer of every build.
const floorY = 64

// draft is a World under construction.
type draft struct {
	world   *World
	indices map[string]uint16
}

func newDraft(low, high Pos) *draft {
	size := Pos{high.X - low.X + 1, high.Y - low.Y + 1, high.Z - low.Z + 1}
	return &draft{
		world: &World{
			origin: low, size: size, palette: []string{Air}, blocks: make([]uint16, size.X*size.Y*size.Z),
			playable: []box{{low, Pos{size.X, size.Y + headroom, size.Z}}},
		},
		indices: map[string]uint16{Air: 0},
	}
}

func (d *draft) index(block string) uint16 {
	index, known := d.indices[block]
	if !known {
		index = uint16(len(d.world.palette))
		d.indices[block] = index
		d.world.palette = append(d.world.palette, block)
	}
	return index
}

// pen returns a pen whose origin is the middle of the floor.
func (d *draft) pen() pen { return pen{draft: d, origin: Pos{Y: floorY}} }

// The ways a pen can face, as quarter turns from south.
const (
	south = iota
	west
	north
	east
)

// pen places blocks in its own coordinates, so that one piece of a build can be
// repeated elsewhere, turned or mirrored. Pieces are written facing south (+Z).
type pen struct {
	draft    *draft
	origin   Pos
	turns    int
	mirrored bool
}

func (p pen) at(x, y, z int) pen {
	p.origin = p.locate(x, y, z)
	return p
}

func (p pen) facing(turns int) pen {
	if p.mirrored {
		turns = 4 - turns
	}
	p.turns = (p.turns + turns) % 4
	return p
}

// sides returns the pen and its mirror image across x=0.
func (p pen) sides() [2]pen {
	image := p
	image.mirrored = !p.mirrored
	return [2]pen{p, image}
}

func (p pen) locate(x, y, z int) Pos {
	if p.mirrored {
		x = -x
	}
	for range p.turns {
		x, z = -z, x
	}
	return Pos{p.origin.X + x, p.origin.Y + y, p.origin.Z + z}
}

// spot is the bottom centre of a block, facing the way the pen does.
func (p pen) spot(x, y, z int) Spot {
	at := p.locate(x, y, z)
	return Spot{float64(at.X) + 0.5, float64(at.Y), float64(at.Z) + 0.5, [...]float32{0, 90, 180, -90}[p.turns]}
}

func (p pen) put(x, y, z int, block string) { p.fill(x, y, z, x, y, z, block) }

// fill sets a box of blocks, given its lowest and highest corners.
func (p pen) fill(x1, y1, z1, x2, y2, z2 int, block string) {
	index := p.draft.index(block)
	for y := y1; y <= y2; y++ {
		for z := z1; z <= z2; z++ {
			for x := x1; x <= x2; x++ {
				pos := p.locate(x, y, z)
				if at, ok := p.draft.world.offset(pos.X, pos.Y, pos.Z); ok {
					p.draft.world.blocks[at] = index
				}
			}
		}
	}
}

// paint sets each block of a box to what choose returns, unless that is empty.
func (p pen) paint(x1, y1, z1, x2, y2, z2 int, choose func(x, y, z int) string) {
	for y := y1; y <= y2; y++ {
		for z := z1; z <= z2; z++ {
			for x := x1; x <= x2; x++ {
				if block := choose(x, y, z); block != "" {
					p.put(x, y, z, block)
				}
			}
		}
	}
}

// picture draws rows of characters upright, top row first, centred on x=0 with
// the last row at y=0. Characters that are not in the key are left alone.
func (p pen) picture(key map[byte]string, rows ...string) {
	half := len(rows[0]) / 2
	p.paint(-half, 0, 0, half, len(rows)-1, 0, func(x, y, _ int) string {
		return key[rows[len(rows)-1-y][x+half]]
	})
}

// stairs names a stair block whose tall side is towards back.
func (p pen) stairs(material string, back int, half string) string {
	direction := [...]string{"south", "west", "north", "east"}[p.facing(back).turns]
	return material + "_stairs[facing=" + direction + ",half=" + half + "]"
}

// finish joins fences to their like, since a client draws the state it is sent
// and never works out connections, and drops unused palette entries.
func (d *draft) finish() *World {
	w := d.world
	isFence := make([]bool, len(w.palette))
	for index, block := range w.palette {
		isFence[index] = strings.HasSuffix(block, "_fence")
	}
	done := newDraft(w.Bounds())
	renumbered := make([]uint16, len(w.palette))
	for at, index := range w.blocks {
		switch {
		case index == 0:
		case isFence[index]:
			x, y, z := w.origin.X+at%w.size.X, w.origin.Y+at/(w.size.X*w.size.Z), w.origin.Z+at/w.size.X%w.size.Z
			done.world.blocks[at] = done.index(fmt.Sprintf("%s[east=%t,north=%t,south=%t,west=%t]", w.palette[index],
				w.Index(x+1, y, z) == index, w.Index(x, y, z-1) == index, w.Index(x, y, z+1) == index, w.Index(x-1, y, z) == index))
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

// scatter is a fixed pseudo-random number for a position, never negative.
func scatter(x, y, z int) int {
	h := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA77 ^ uint32(z)*0xC2B2AE3D
	h = (h ^ h>>15) * 0x2C1B3C6D
	return int((h ^ h>>13) >> 8)
}

func abs(n int) int { return max(n, -n) }
