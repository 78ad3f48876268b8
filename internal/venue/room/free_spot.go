package room

import (
	"math"
	"slices"

	"github.com/contesthall/contesthall/internal/engine/world"
)

// FreeSpot is where to put a player who should be at a spot: there, or beside it if someone else is. From inside
// another player, one sees and clicks only them. If there is no room beside it, they share the spot.
func (r *Room) FreeSpot(p *Player, wanted world.Spot) world.Spot {
	const apart, tall, eachSide = 0.7, 2, 4
	free := func(spot world.Spot) bool {
		return !slices.ContainsFunc(r.players, func(other *Player) bool {
			at := other.Body.At
			return other != p && other.terrain == r.terrain &&
				math.Hypot(at.X-spot.X, at.Z-spot.Z) < apart && math.Abs(at.Y-spot.Y) < tall
		})
	}
	if free(wanted) {
		return wanted
	}
	for _, spot := range r.terrain.Beside(wanted, eachSide) {
		if free(spot) {
			return spot
		}
	}
	return wanted
}
