package arena

import (
	"iter"
	"math"
	"slices"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

const (
	mapID = 1
	// arrowTicks is the time between moves of the player's arrow.
	arrowTicks = 2
)

// heldMap is the map in a player's hand.
type heldMap struct {
	// patches stands for what made the pixels.
	patches fingerprint.Sum
	pixels  []byte
	// corner is the place at the map's top left, and scale the pixels to a block.
	corner minigames.Vec
	scale  float64
	arrow  protocol.MapArrow
}

func (m *heldMap) show(viewer *player.Player, things []minigames.Thing, marked *body, ticks int32, work *workspace) {
	var sum fingerprint.Sum
	for patch := range patchesOf(things) {
		sum = sum.With(1<<32 | uint64(patch.Color)).WithVec(&patch.At).WithVec(&patch.Size)
	}
	if sum == 0 {
		return
	}
	packet := protocol.MapData{MapID: mapID}
	if sum != m.patches {
		const side = protocol.MapSide
		work.pixels = append(work.pixels[:0], make([]byte, side*side)...)
		m.paint(work.pixels, things)
		top, bottom := changedRows(m.pixels, work.pixels)
		m.patches, m.pixels = sum, append(m.pixels[:0], work.pixels...)
		packet.Y, packet.Width, packet.Pixels = top, side, m.pixels[top*side:bottom*side]
	}
	x, y := m.pixelOf(marked.at)
	const turn = 360.0 / 16
	arrow := protocol.MapArrow{
		X: math.Round(2*x) / 2, Y: math.Round(2*y) / 2, Yaw: float32(math.Round(marked.yaw/turn) * turn),
	}
	if len(packet.Pixels) > 0 || arrow != m.arrow && ticks%arrowTicks == 0 {
		m.arrow, packet.Arrow = arrow, &arrow
		viewer.Send(packet)
	}
}

func patchesOf(things []minigames.Thing) iter.Seq[*minigames.Thing] {
	return func(yield func(*minigames.Thing) bool) {
		for i := range things {
			if things[i].Kind == minigames.MapThing && !yield(&things[i]) {
				return
			}
		}
	}
}

func (m *heldMap) pixelOf(at minigames.Vec) (x, y float64) {
	return (at.X - m.corner.X) * m.scale, (at.Z - m.corner.Z) * m.scale
}

// paint centres the patches, at a whole number of pixels to a block.
func (m *heldMap) paint(pixels []byte, things []minigames.Thing) {
	const side = protocol.MapSide
	west, north, east, south := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for patch := range patchesOf(things) {
		west, east = min(west, patch.At.X), max(east, patch.At.X+patch.Size.X)
		north, south = min(north, patch.At.Z), max(south, patch.At.Z+patch.Size.Z)
	}
	m.scale = max(math.Floor(side/max(east-west, south-north)), 1)
	m.corner = minigames.Vec{X: (west + east - side/m.scale) / 2, Z: (north + south - side/m.scale) / 2}
	for patch := range patchesOf(things) {
		pixel := protocol.MapColor(uint32(patch.Color))
		left, top := m.pixelOf(patch.At)
		right, bottom := m.pixelOf(patch.At.Plus(patch.Size.X, 0, patch.Size.Z))
		for y := max(int(top), 0); y < min(int(bottom), side); y++ {
			for x := max(int(left), 0); x < min(int(right), side); x++ {
				pixels[y*side+x] = pixel
			}
		}
	}
}

// changedRows is the band of a map that holds all its changes. Old is empty if the client has none of it.
func changedRows(old, pixels []byte) (top, bottom int) {
	const side = protocol.MapSide
	same := func(row int) bool {
		return len(old) > 0 && slices.Equal(old[row*side:][:side], pixels[row*side:][:side])
	}
	bottom = side
	for top < bottom && same(top) {
		top++
	}
	for top < bottom && same(bottom-1) {
		bottom--
	}
	return top, bottom
}
