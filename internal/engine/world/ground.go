package world

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
)

//go:embed heights.txt
var heightTable string

// ground answers where a player can stand in a world.
type ground struct {
	*World
	heights []float64 // by palette index: 0 for what one walks through, 1 for a full block
}

func groundOf(w *World) ground {
	uneven := map[string]float64{}
	for line := range strings.Lines(heightTable) {
		name, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		if sixteenths, err := strconv.Atoi(number); err == nil {
			uneven[name] = float64(sixteenths) / 16
		}
	}
	g := ground{w, make([]float64, len(w.palette))}
	for index, state := range w.palette {
		name, properties, _ := strings.Cut(state, "[")
		height, isUneven := uneven[name]
		raised := strings.Contains(properties, "type=top") || strings.Contains(properties, "type=double") ||
			strings.HasSuffix(name, "_stairs") && strings.Contains(properties, "half=top")
		if !isUneven || raised {
			height = 1
		}
		g.heights[index] = height
	}
	return g
}

func (g ground) height(x, y, z int) float64 { return g.heights[g.Index(x, y, z)] }

func blockAt(s Spot) Pos {
	return Pos{int(math.Floor(s.X)), int(math.Floor(s.Y)), int(math.Floor(s.Z))}
}

// obstacle returns the block that a thing of the given height would be inside, if any.
func (g ground) obstacle(s Spot, tall float64) (block string, found bool) {
	const rounding = 0.07 // a position may be written to one decimal place
	s.Y += rounding
	at := blockAt(s)
	for y := at.Y; y == at.Y || float64(y) < s.Y+tall-rounding; y++ {
		if height := g.height(at.X, y, at.Z); height > 0 && float64(y)+height > s.Y {
			return g.Block(at.X, y, at.Z), true
		}
	}
	return "", false
}

// overVoid reports whether a player would fall from the spot out of the world.
func (g ground) overVoid(s Spot) bool {
	for at := blockAt(s); at.Y >= g.origin.Y; at.Y-- {
		if g.height(at.X, at.Y, at.Z) > 0 {
			return false
		}
	}
	return true
}

// standingOn returns the height of the feet of a player who stands, dry and
// upright, on a block.
func (g ground) standingOn(x, y, z int) (feet float64, ok bool) {
	height := g.height(x, y, z)
	if height == 0 || height > 1 { // nobody is put on a fence
		return 0, false
	}
	feet = float64(y) + height
	above := g.Block(x, y+1, z)
	isWet := strings.HasPrefix(above+"[", "water[") || strings.HasPrefix(above+"[", "lava[")
	_, blocked := g.obstacle(Spot{X: float64(x), Y: feet, Z: float64(z)}, playerHeight)
	return feet, !isWet && !blocked
}

// isAsClear reports whether a player at a spot has a level floor, and is inside only air or what they would be inside
// at a trusted spot, such as its carpet. Heights alone would let through fire, cobwebs and the upper half of stairs.
func (g ground) isAsClear(s, trusted Spot) bool {
	const half = 0.3
	own := blockAt(trusted)
	for _, by := range [4][2]float64{{-half, -half}, {-half, half}, {half, -half}, {half, half}} {
		corner := Spot{X: s.X + by[0], Y: s.Y, Z: s.Z + by[1]}
		for at := blockAt(corner); float64(at.Y) < s.Y+playerHeight; at.Y++ {
			if block := g.Block(at.X, at.Y, at.Z); block != Air && block != g.Block(own.X, at.Y, own.Z) {
				return false
			}
		}
		if !g.isLevel(corner) {
			return false
		}
	}
	return true
}
