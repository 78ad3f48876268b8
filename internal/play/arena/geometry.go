package arena

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

// halfWidth is half of a player's, less a little for the client's rounding.
const halfWidth = 0.299

func distance(a, b minigames.Vec) float64 {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return math.Sqrt(x*x + y*y + z*z)
}

func cellOf(at minigames.Vec) minigames.Cell {
	return minigames.Cell{X: int(math.Floor(at.X)), Y: int(math.Floor(at.Y)), Z: int(math.Floor(at.Z))}
}

// bounds is the box that a block, a zone, a mob, an item or a hitbox takes up.
func bounds(thing *minigames.Thing) (low, high minigames.Vec) {
	low, size := thing.At, thing.Size
	if thing.Kind != minigames.BlockThing && thing.Kind != minigames.ZoneThing {
		low = low.Plus(-size.X/2, 0, -size.Z/2)
	}
	return low, low.Plus(size.X, size.Y, size.Z)
}

// nearestIn is the point of a box that is nearest to a place.
func nearestIn(low, high, to minigames.Vec) minigames.Vec {
	return minigames.Vec{
		X: min(max(to.X, low.X), high.X), Y: min(max(to.Y, low.Y), high.Y), Z: min(max(to.Z, low.Z), high.Z),
	}
}

// isOver reports whether a place is above, below or in a box of blocks.
func isOver(thing *minigames.Thing, at minigames.Vec) bool {
	low, high := bounds(thing)
	return at.X >= low.X && at.X < high.X && at.Z >= low.Z && at.Z < high.Z
}

// crossesWall reports whether a player who moves along one axis would touch a wall, at any height.
func crossesWall(things []minigames.Thing, from, to minigames.Vec) bool {
	west, east := min(from.X, to.X)-halfWidth, max(from.X, to.X)+halfWidth
	north, south := min(from.Z, to.Z)-halfWidth, max(from.Z, to.Z)+halfWidth
	for i := range things {
		if !things[i].Wall {
			continue
		}
		if low, high := bounds(&things[i]); west < high.X && east > low.X && north < high.Z && south > low.Z {
			return true
		}
	}
	return false
}

// canWalk tries both orders of the axes, since a client moves along one and then the other.
func canWalk(things []minigames.Thing, from, to minigames.Vec) bool {
	for _, corner := range [...]minigames.Vec{{X: to.X, Z: from.Z}, {X: from.X, Z: to.Z}} {
		if !crossesWall(things, from, corner) && !crossesWall(things, corner, to) {
			return true
		}
	}
	return false
}

// zoneAt is the first zone that a place is in, or nil.
func zoneAt(things []minigames.Thing, at minigames.Vec) *minigames.Thing {
	for i := range things {
		if things[i].Kind == minigames.ZoneThing && isOver(&things[i], at) {
			return &things[i]
		}
	}
	return nil
}
