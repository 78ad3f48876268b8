package world

import "math"

const (
	// meadowWidth is the blocks of meadow around an arena, and meadowTop the height of its tallest tree.
	meadowWidth, meadowTop = 11, 13
	// meadowFlat is how much of that width is level.
	meadowFlat = 3
)

// meadow surrounds the ground between two corners with wooded banks, which hide the world's edge from those on it.
func meadow(c cursor, low, high Pos) {
	away := func(x, z int) int { return max(low.X-x, x-high.X, low.Z-z, z-high.Z) }
	ground := func(x, z int) int {
		swell := math.Sin(float64(x)/5+float64(z)/9) + math.Sin(float64(z)/4-float64(x)/11)
		return int(float64(max(away(x, z)-meadowFlat, 0)) * (0.55 + 0.11*swell))
	}
	west, north, east, south := low.X-meadowWidth, low.Z-meadowWidth, high.X+meadowWidth, high.Z+meadowWidth
	for z := north; z <= south; z++ {
		for x := west; x <= east; x++ {
			y := ground(x, z)
			c.fill(x, low.Y, z, x, -1, z, "dirt")
			c.put(x, -1, z, "grass_block")
			c.fill(x, 0, z, x, y-1, z, "moss_block") // It is green on its sides too.
			if plant := noise(x, 2, z); away(x, z) >= meadowFlat && plant%4 == 0 {
				c.put(x, y, z, cycle(plant/4, "short_grass", "poppy", "short_grass", "oxeye_daisy", "fern", "dandelion"))
			}
		}
	}
	// Each tree is two or three blocks in from the edge, so that its crown is whole.
	plant := func(x, z int) { meadowTree(c.at(x, ground(x, z), z)) }
	for x := west + 2; x <= east-2; x += 5 {
		plant(x, north+2+noise(x, 0, 0)%2)
		plant(x, south-2-noise(x, 0, 1)%2)
	}
	for z := north + 7; z <= south-7; z += 5 {
		plant(west+2+noise(0, 0, z)%2, z)
		plant(east-2-noise(1, 0, z)%2, z)
	}
}

func meadowTree(c cursor) {
	shape := noise(c.origin.X, 1, c.origin.Z)
	wood, trunk := cycle(shape, "oak", "birch", "oak", "cherry", "oak"), 3+shape/5%3
	c.paint(-2, trunk-1, -2, 2, trunk+2, 2, func(x, y, z int) string {
		if abs(x)+abs(z) > min(3, 3+trunk-y) {
			return ""
		}
		return wood + "_leaves[persistent=true]"
	})
	c.fill(0, 0, 0, 0, trunk, 0, wood+"_log")
}
