package world

import (
	"math"
	"strings"
)

// Penalties, from the worst. Someone who cannot be seen is worse off than someone in a crowd.
const (
	unseenCost  = 400
	inFileCost  = 100
	hidingCost  = 100
	crowdedCost = 50
)

// inSight tells whether someone at one spot sees the upper body of someone at another.
func (g ground) inSight(from, to Spot) bool {
	const eyes, chest, halfWidth, step = 1.62, 1.2, 0.2, 0.25
	from = from.Facing(to)
	length := math.Hypot(to.X-from.X, to.Z-from.Z)
	for gone := step; gone < length; gone += step {
		up := eyes + (to.Y+chest-from.Y-eyes)*gone/length
		for _, right := range [...]float64{-halfWidth, halfWidth} {
			point := from.Moved(gone, right, up)
			if at := blockAt(point); float64(at.Y)+g.height(at.X, at.Y, at.Z) > point.Y || g.isShut(at) {
				return false
			}
		}
	}
	return length > 0
}

// isShut tells whether a block is a door or a trapdoor that stands upright. It has no height, being off the middle.
func (g ground) isShut(at Pos) bool {
	name, properties, _ := strings.Cut(g.Block(at.X, at.Y, at.Z), "[")
	isOpen := strings.Contains(properties, "open=true")
	return strings.HasSuffix(name, "_door") && !isOpen || strings.HasSuffix(name, "_trapdoor") && isOpen
}

// unseenFrom is against places that are out of a viewer's sight.
func (g ground) unseenFrom(viewer Spot) penalty {
	return func(spot Spot) float64 {
		if g.inSight(viewer, spot) {
			return 0
		}
		return unseenCost
	}
}

// crowded is against places within so many blocks of one that is taken.
func (f *spotFinder) crowded(gap int) penalty {
	return func(spot Spot) float64 {
		at := blockAt(spot)
		for other := range f.taken {
			if max(other.X-at.X, at.X-other.X, other.Y-at.Y, at.Y-other.Y, other.Z-at.Z, at.Z-other.Z) <= gap {
				return crowdedCost * float64(gap*gap)
			}
		}
		return 0
	}
}

// offsets gives how far a spot is ahead of another, and to its right.
func offsets(from, spot Spot) (ahead, right float64) {
	sin, cos := math.Sincos(float64(from.Yaw) * math.Pi / 180)
	dx, dz := spot.X-from.X, spot.Z-from.Z
	return dz*cos - dx*sin, -dx*cos - dz*sin
}

func sideways(from, spot Spot) float64 {
	_, right := offsets(from, spot)
	return math.Abs(right)
}

// hiding is against places between a viewer and any of the others, as they are when it is asked.
func hiding(viewer Spot, others *[]Spot) penalty {
	return func(spot Spot) float64 {
		for _, other := range *others {
			ahead, right := offsets(viewer.Facing(other), spot)
			if ahead > 0 && ahead < math.Hypot(other.X-viewer.X, other.Z-viewer.Z) && math.Abs(right) < 0.9 {
				return hidingCost
			}
		}
		return 0
	}
}

// inAisle is against places in a lane three blocks wide before a viewer.
func inAisle(viewer Spot) penalty {
	return func(spot Spot) float64 {
		if ahead, right := offsets(viewer, spot); ahead > 0.5 && math.Abs(right) < 1.5 {
			return hidingCost
		}
		return 0
	}
}

// inFile is against places before or behind any of the others, as the audience of a stage sees them.
func inFile(stage Spot, others []Spot) penalty {
	return func(spot Spot) float64 {
		for _, other := range others {
			if other.Yaw = stage.Yaw; sideways(other, spot) < 0.5 {
				return inFileCost
			}
		}
		return 0
	}
}

// beforeStage is against places between a stage and its audience.
func beforeStage(stage Spot) penalty {
	return func(spot Spot) float64 {
		if ahead, _ := offsets(stage, spot); ahead > 0.5 {
			return hidingCost
		}
		return 0
	}
}

// touching is against places next to any of some spots.
func touching(spots ...Spot) penalty {
	return func(spot Spot) float64 {
		for _, other := range spots {
			if max(math.Abs(other.X-spot.X), math.Abs(other.Y-spot.Y), math.Abs(other.Z-spot.Z)) < 1.5 {
				return crowdedCost
			}
		}
		return 0
	}
}

// isLevel tells whether one can stand at a spot, or half a block above or below it.
func (g ground) isLevel(spot Spot) bool {
	at := blockAt(spot)
	for y := at.Y - 1; y <= at.Y; y++ {
		if feet, ok := g.standingOn(at.X, y, at.Z); ok && math.Abs(feet-spot.Y) <= 0.5 {
			return !g.isShut(at)
		}
	}
	return false
}

// clearAhead counts the blocks, up to most, over which someone sees from a spot with a floor at most one step away.
func (g ground) clearAhead(spot Spot, most int) int {
	for done := range most {
		next := spot.Moved(float64(done+1), 0, 0)
		hasFloor := g.isLevel(next) || g.isLevel(next.Moved(0, 0, 1)) || g.isLevel(next.Moved(0, 0, -1))
		if !hasFloor || !g.inSight(spot, next.Moved(0.4, 0, 0)) {
			return done
		}
	}
	return most
}

// A floorPlan is the level floor that a spot should have around it, in blocks.
type floorPlan struct{ ahead, behind, side int }

// lacking is the part of a plan, from 0 to 1, that a spot does not have. Floor beyond an obstacle does not count, and
// the line through the spot counts as much as a whole side.
func (g ground) lacking(spot Spot, plan floorPlan) float64 {
	part := func(rows int, direction float64) float64 {
		reach, open := [2]int{plan.side, plan.side}, 0
		for row := 1; row <= rows && g.isLevel(spot.Moved(direction*float64(row), 0, 0)); row++ {
			for hand, sign := range [2]float64{-1, 1} {
				width := 0
				for width < reach[hand] && g.isLevel(spot.Moved(direction*float64(row), sign*float64(width+1), 0)) {
					width++
				}
				reach[hand] = width
			}
			open += plan.side + reach[0] + reach[1]
		}
		return 1 - float64(open)/float64(3*plan.side*rows)
	}
	if plan.behind == 0 {
		return part(plan.ahead, 1)
	}
	return (part(plan.ahead, 1) + part(plan.behind, -1)) / 2
}

// asSpawn is against a spawn that lacks open floor for the characters.
func (g ground) asSpawn(spot Spot) float64 {
	return 400 * g.lacking(spot, floorPlan{ahead: 6, side: 4})
}

// asStage is against a stage that lacks a line for the contestants, above all the usual four, or a view for spectators.
func (g ground) asStage(spot Spot) float64 {
	const usual, view = 4, 4
	depth := g.clearAhead(spot, view)
	line, fit := g.lineUp(spot)
	seen := 0
	for seen < fit && g.inSight(spot.Moved(float64(depth), 0, 0), line[seen]) {
		seen++
	}
	return 60*float64(view-depth) + 25*float64(Contestants-seen) + 75*float64(max(usual-seen, 0)) +
		100*g.lacking(spot, floorPlan{ahead: 8, behind: 3, side: 7})
}

// relocate gives up a taken spot for the place near it, and the quarter turn, that have the least penalty.
func (f *spotFinder) relocate(from Spot, against penalty) Spot {
	delete(f.taken, blockAt(from))
	bestTurn := func(spot Spot) (best Spot, least float64) {
		least = math.Inf(1)
		for _, turn := range [...]float64{0, 90, -90, 180} {
			if spot.Yaw = from.Yaw; turn != 0 {
				spot.Yaw = float32(math.Remainder(float64(from.Yaw)+turn, 360))
			}
			if cost := against(spot); cost < least {
				best, least = spot, cost
			}
		}
		return best, least
	}
	spot, _ := f.take(from, from, func(spot Spot) float64 {
		_, cost := bestTurn(spot)
		return cost
	})
	spot, _ = bestTurn(spot)
	return spot
}

// lineUp finds the row behind a stage, and the spacing, in which most contestants stand side by side in its sight.
// It gives each one's target, middle first, and how many of the first fit.
func (g ground) lineUp(stage Spot) (targets [Contestants]Spot, fit int) {
	fit = -1
	for _, up := range [...]float64{0, 1} {
		for _, spacing := range [...]int{3, 2} {
			for _, behind := range [...]float64{3, 4, 2, 5, 1} {
				var line [Contestants]Spot
				count := 0
				for i := range line {
					line[i] = stage.Moved(-behind, float64((spacing-1+spacing*(i/2))*(1-2*(i%2))), up)
					if count == i && g.isLevel(line[i]) && g.inSight(stage, line[i]) {
						count++
					}
				}
				if count > fit {
					targets, fit = line, count
				}
				if fit == Contestants {
					return targets, fit
				}
			}
		}
	}
	return targets, fit
}

// contestants completes a hall's contestants, and returns how many of the first stand in no file with another.
func (f *spotFinder) contestants(spots *[Contestants]Spot, given []Spot, stage, viewer Spot) (abreast int) {
	line, fit := f.lineUp(stage)
	abreast = Contestants
	for i := copy(spots[:], given); i < Contestants; i++ {
		penalties := []penalty{inFile(stage, spots[:i])}
		if i >= fit || len(given) > 0 {
			penalties = append(penalties, beforeStage(stage), f.crowded(1), f.unseenFrom(viewer))
		}
		spots[i] = f.place("contestants", Contestants, line[i], stage, penalties...)
		if penalties[0](spots[i]) > 0 {
			abreast = min(abreast, i)
		}
	}
	return abreast
}
