package arena

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// topSpeed is in blocks a second. Sprinting and jumping makes 7.1.
	topSpeed = 7.5
	// longestStall is how long a connection may hold moves back and still have them all accepted at once.
	longestStall = 5 * time.Second
	// longestMove is in one packet. A tick's move is 0.61 at most.
	longestMove = 1.5
	// highestStep is the most that one packet may rise. A step climbs 0.6.
	highestStep = 1
	// heldJump is how soon after landing a jump comes from a key that was never let go.
	heldJump = 120 * time.Millisecond
)

// movementGuard keeps a player on their plot, and to a speed that their feet could make. A player earns distance as
// time passes, and spends it, so moves that arrive in a burst cost nothing extra.
type movementGuard struct {
	arena *minigames.Arena
	// at is the last place that was allowed.
	at       minigames.Vec
	budget   float64
	earnedTo time.Time
}

func newMovementGuard(arena *minigames.Arena, goAt time.Time) movementGuard {
	return movementGuard{arena: arena, at: arena.Start, budget: longestMove, earnedTo: goAt}
}

func (g *movementGuard) allows(arrived time.Time, to minigames.Vec) bool {
	const headroom = 3
	if arrived.After(g.earnedTo) {
		g.budget = min(g.budget+topSpeed*arrived.Sub(g.earnedTo).Seconds(), topSpeed*longestStall.Seconds())
		g.earnedTo = arrived
	}
	cell, low, high := cellOf(to), g.arena.Min, g.arena.Max
	inside := cell.X >= low.X && cell.X <= high.X && cell.Z >= low.Z && cell.Z <= high.Z &&
		cell.Y >= low.Y && cell.Y <= high.Y+headroom
	length := math.Hypot(to.X-g.at.X, to.Z-g.at.Z)
	if !inside || to.Y-g.at.Y > highestStep || length > min(longestMove, g.budget) {
		return false
	}
	g.at, g.budget = to, g.budget-length
	return true
}

// jumpDetector finds jumps in a player's moves, since 1.21.1 does not report the key.
type jumpDetector struct {
	last     player.Pose
	landedAt time.Time
}

// jumped takes the pose after a move.
func (j *jumpDetector) jumped(arrived time.Time, pose player.Pose) bool {
	const leastRise = 0.1
	last := j.last
	j.last = pose
	if pose.OnGround && !last.OnGround {
		j.landedAt = arrived
	}
	return last.OnGround && !pose.OnGround && pose.At.Y-last.At.Y > leastRise && arrived.Sub(j.landedAt) >= heldJump
}

// appendCage lists barriers that hold a player where they stand, or float. The scenery and the scene's blocks stay.
func appendCage(things []minigames.Thing, feet minigames.Vec, isAir func(minigames.Cell) bool) []minigames.Thing {
	const height, chest = 1.8, 1.2
	low, high := cellOf(feet.Plus(-halfWidth, -0.01, -halfWidth)), cellOf(feet.Plus(halfWidth, chest, halfWidth))
	bar := func(x, y, z int) {
		if isAir(minigames.Cell{X: x, Y: y, Z: z}) {
			things = append(things, minigames.Thing{
				Kind: minigames.BlockThing, Name: "barrier",
				At: minigames.Vec{X: float64(x), Y: float64(y), Z: float64(z)}, Size: minigames.Vec{X: 1, Y: 1, Z: 1},
			})
		}
	}
	for x := low.X - 1; x <= high.X+1; x++ {
		for z := low.Z - 1; z <= high.Z+1; z++ {
			if x < low.X || x > high.X || z < low.Z || z > high.Z {
				bar(x, high.Y, z)
			} else {
				bar(x, low.Y, z)
				bar(x, int(math.Ceil(feet.Y+height)), z)
			}
		}
	}
	return things
}
