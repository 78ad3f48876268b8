package world

import (
	"sync"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// ViewDistance is in chunks, and covers the largest world and the ring around it.
const ViewDistance = 12

// Terrain is a world as chunks, encoded once for each version. Goroutines may share it.
type Terrain struct {
	world  *World
	ground func() ground
	// The chunks sent, inclusive. The outermost are empty: a client draws a chunk only once it has all its neighbours.
	west, north, east, south int32
	chunks                   *protocol.Shared
}

// NewTerrain encodes nothing until a player needs it.
func NewTerrain(w *World) *Terrain {
	low, high := w.Bounds()
	t := &Terrain{
		world: w, ground: sync.OnceValue(func() ground { return groundOf(w) }),
		west: int32(low.X>>4) - 1, north: int32(low.Z>>4) - 1,
		east: int32(high.X>>4) + 1, south: int32(high.Z>>4) + 1,
	}
	packets := []protocol.Packet{protocol.ChunkCenter{X: (t.west + t.east) / 2, Z: (t.north + t.south) / 2}}
	palette := w.Palette()
	t.eachChunk(func(x, z int32) {
		chunk := protocol.Chunk{X: x, Z: z}
		if x != t.west && x != t.east && z != t.north && z != t.south {
			chunk.Palette, chunk.Index, chunk.Low, chunk.High = palette, w.Index, low.Y, high.Y
		}
		packets = append(packets, chunk)
	})
	t.chunks = protocol.NewShared(packets...)
	return t
}

func (t *Terrain) eachChunk(visit func(x, z int32)) {
	for x := t.west; x <= t.east; x++ {
		for z := t.north; z <= t.south; z++ {
			visit(x, z)
		}
	}
}

// Encode does now, for a version, what would otherwise hold up the first room to need it.
func (t *Terrain) Encode(version *protocol.Version) { t.chunks.Frames(version) }

// Viewer is a client that is sent chunks.
type Viewer interface {
	Send(protocol.Packet)
	SendShared(*protocol.Shared)
}

// Replace gives a player this terrain in place of the one they have, which may be nil.
func (t *Terrain) Replace(p Viewer, old *Terrain) {
	if old == t {
		return
	}
	if old != nil {
		old.eachChunk(func(x, z int32) {
			if x < t.west || x > t.east || z < t.north || z > t.south {
				p.Send(protocol.ForgetChunk{X: x, Z: z})
			}
		})
	}
	p.SendShared(t.chunks)
}

// TurnedToClear is a spot turned as little as will give it so many clear blocks ahead, or else as many as can be.
func (t *Terrain) TurnedToClear(spot Spot, blocks int) (turned Spot, most int) {
	g, turned := t.ground(), spot
	for _, degrees := range [...]float32{0, 45, -45, 90, -90, 135, -135, 180} {
		tried := spot
		tried.Yaw += degrees
		if ahead := g.clearAhead(tried, blocks); ahead > most {
			turned, most = tried, ahead
		}
	}
	return turned, most
}

// Beside lists the spots a block apart to either side of one, up to so many each way, nearest first.
// A side ends where a player could not stand on the same floor.
func (t *Terrain) Beside(spot Spot, each int) (spots []Spot) {
	g, open := t.ground(), [2]bool{true, true}
	for blocks := 1; blocks <= each; blocks++ {
		for hand, sign := range [2]float64{1, -1} {
			next := spot.Moved(0, sign*float64(blocks), 0)
			if open[hand] = open[hand] && g.isAsClear(next, spot); open[hand] {
				spots = append(spots, next)
			}
		}
	}
	return spots
}

// Contains reports whether a position is inside the world.
func (t *Terrain) Contains(at protocol.Vec3) bool { return t.world.Contains(at.X, at.Y, at.Z) }
