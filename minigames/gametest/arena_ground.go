package gametest

import (
	"math"
	"slices"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/minigames"
)

// A player's measures, in blocks. The half width is less a little for rounding.
const (
	halfWidth, playerHeight, eyeHeight = 0.299, 1.8, 1.62
	jumpHeight                         = 1.25
	// rounding lets feet at a whole height count as standing on farmland or a path, or in a carpet.
	rounding = 0.07
)

// ground is a plot's scenery with one scene's blocks over it.
type ground struct {
	arena  *minigames.Arena
	blocks *minigames.Builder
	walls  []minigames.Thing
	// heights is shared between grounds.
	heights map[string]float64
}

func (s *suite) newGround(scene *minigames.ArenaScene, heights map[string]float64) ground {
	blocks, err := s.game.BuildArena()
	s.must(err)
	g := ground{arena: s.game.Arena, blocks: blocks, heights: heights}
	for _, thing := range scene.Things {
		if thing.Kind != minigames.BlockThing {
			continue
		}
		low, high := cellOf(thing.At), cellOf(thing.At.Plus(thing.Size.X-1, thing.Size.Y-1, thing.Size.Z-1))
		blocks.Fill(low.X, low.Y, low.Z, high.X, high.Y, high.Z, thing.Name)
		if thing.Wall {
			g.walls = append(g.walls, thing)
		}
	}
	return g
}

// top is the Y of a block's top, and false for one that is walked through.
func (g ground) top(x, y, z int) (float64, bool) {
	block := g.blocks.At(x, y, z)
	height, known := g.heights[block]
	if !known {
		height = world.BlockHeight(block)
		g.heights[block] = height
	}
	return float64(y) + height, height > 0
}

// columns are those that a player takes up, by the block at their feet.
func columns(feet minigames.Vec) []minigames.Cell {
	low, high := cellOf(feet.Plus(-halfWidth, 0, -halfWidth)), cellOf(feet.Plus(halfWidth, 0, halfWidth))
	return slices.Compact([]minigames.Cell{low, {X: low.X, Y: low.Y, Z: high.Z}, {X: high.X, Y: low.Y, Z: low.Z}, high})
}

// obstacle is a block that a player would be inside, or empty.
func (g ground) obstacle(feet minigames.Vec) string {
	for _, column := range columns(feet) {
		for y := column.Y - 1; float64(y) < feet.Y+playerHeight-rounding; y++ {
			if top, solid := g.top(column.X, y, column.Z); solid && top > feet.Y+rounding {
				return g.blocks.At(column.X, y, column.Z)
			}
		}
	}
	return ""
}

// hasFloor allows half a block, since stairs are measured by their lower step.
func (g ground) hasFloor(feet minigames.Vec) bool {
	return slices.ContainsFunc(columns(feet), func(column minigames.Cell) bool {
		under, standing := g.top(column.X, column.Y-1, column.Z)
		in, sunk := g.top(column.X, column.Y, column.Z)
		return standing && feet.Y-under <= 0.5 || sunk && feet.Y-in <= 0.5
	})
}

// footholds are the start, and the middle of each block that a player can walk, jump or drop to from there.
func (g ground) footholds() []minigames.Vec {
	found, seen := []minigames.Vec{g.arena.Start}, map[minigames.Vec]bool{}
	for i := 0; i < len(found); i++ {
		from := found[i]
		for _, step := range [...][2]int{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			column := cellOf(from)
			if to, ok := g.landing(column.X+step[0], column.Z+step[1], from.Y); ok && !seen[to] {
				found, seen[to] = append(found, to), true
			}
		}
	}
	return found
}

// landing is where a player ends up who goes into a column from a height.
func (g ground) landing(x, z int, from float64) (feet minigames.Vec, ok bool) {
	feet = minigames.Cell{X: x, Z: z}.Centre()
	if slices.ContainsFunc(g.walls, func(wall minigames.Thing) bool { return isOver(&wall, feet) }) {
		return feet, false
	}
	for y := int(math.Floor(from + jumpHeight)); y >= g.arena.Min.Y; y-- {
		if top, solid := g.top(x, y, z); solid {
			feet.Y = top
			passing := minigames.Vec{X: feet.X, Y: max(top, from), Z: feet.Z}
			return feet, top <= from+jumpHeight && g.obstacle(feet) == "" && g.obstacle(passing) == ""
		}
	}
	return feet, false
}

func cellOf(at minigames.Vec) minigames.Cell {
	return minigames.Cell{X: int(math.Floor(at.X)), Y: int(math.Floor(at.Y)), Z: int(math.Floor(at.Z))}
}

// isBox reports whether a thing is a box of blocks, whose At is its lowest corner.
func isBox(thing *minigames.Thing) bool {
	switch thing.Kind {
	case minigames.BlockThing, minigames.ZoneThing, minigames.MapThing, minigames.ShatterThing, minigames.RingBellThing:
		return true
	}
	return false
}

func isOver(box *minigames.Thing, at minigames.Vec) bool {
	return at.X >= box.At.X && at.X < box.At.X+box.Size.X && at.Z >= box.At.Z && at.Z < box.At.Z+box.Size.Z
}

// distanceTo is from a place to the nearest point of a block, a mob, an item or a hitbox.
func distanceTo(thing *minigames.Thing, from minigames.Vec) float64 {
	low, size := thing.At, thing.Size
	if !isBox(thing) {
		low = low.Plus(-size.X/2, 0, -size.Z/2)
	}
	gap := func(at, low, size float64) float64 { return max(low-at, at-low-size, 0) }
	x, y, z := gap(from.X, low.X, size.X), gap(from.Y, low.Y, size.Y), gap(from.Z, low.Z, size.Z)
	return math.Sqrt(x*x + y*y + z*z)
}
