package world

// characterPlatform is in the colour of its character's sign. It stays low, so as not to hide the hall from the spawn.
func characterPlatform(c cursor, colour string) Spot {
	c.fill(-1, 1, -1, 1, 1, 1, "smooth_quartz_slab[type=bottom]")
	c.put(0, 1, 0, colour+"_concrete")
	c.fill(-1, 1, -2, 1, 1, -2, colour+"_glazed_terracotta")
	return c.spot(0, 2, 0)
}

// fountain is a basin round a gold cup. Barriers keep players out of the water.
func fountain(c cursor) {
	c.paint(-4, 1, -4, 4, 3, 4, func(x, y, z int) string {
		switch distance := x*x + z*z; {
		case distance > 20:
			return ""
		case distance > 12 && y == 1:
			return "smooth_quartz"
		case distance > 12:
			return ""
		case y == 1:
			return "water"
		}
		return "barrier"
	})
	c.fill(-3, 0, -2, 3, 0, 2, "sea_lantern")
	c.fill(-2, 0, -3, 2, 0, 3, "sea_lantern")
	c.fill(-1, 1, -1, 1, 2, 1, "quartz_bricks")
	c.fill(-1, 3, -1, 1, 3, 1, "gold_block")
	c.fill(0, 4, 0, 0, 5, 0, "gold_block")
	c.fill(-1, 6, -1, 1, 6, 1, "gold_block")
	c.fill(-2, 7, -1, 2, 9, 1, "gold_block")
	c.fill(-1, 7, -2, 1, 9, 2, "gold_block")
	for _, side := range c.sides() {
		side.put(3, 9, 0, "gold_block")
		side.fill(4, 8, 0, 4, 9, 0, "gold_block")
		side.put(3, 7, 0, "gold_block")
	}
}

func cherryTree(c cursor) {
	flowerBed(c, -2, -2, 2, 2)
	c.paint(-4, 5, -4, 4, 9, 4, func(x, y, z int) string {
		if x*x+z*z+2*(y-6)*(y-6) > 14+noise(x, y, z)%7 {
			return ""
		}
		return "cherry_leaves"
	})
	c.fill(0, 1, 0, 0, 6, 0, "cherry_log")
}

func flowerBed(c cursor, x1, z1, x2, z2 int) {
	c.fill(x1, 0, z1, x2, 0, z2, "moss_block")
	c.paint(x1, 1, z1, x2, 1, z2, func(x, y, z int) string {
		return cycle(noise(x, y, z), "red_tulip", "dandelion", "cornflower", "allium", "oxeye_daisy", "orange_tulip")
	})
}

func lampPost(c cursor) {
	c.put(0, 1, 0, "chiseled_stone_bricks")
	c.fill(0, 2, 0, 0, 5, 0, "dark_oak_fence")
	c.fill(-1, 5, 0, 1, 5, 0, "dark_oak_fence")
	for _, side := range c.sides() {
		side.put(1, 4, 0, "lantern[hanging=true]")
	}
}

func bench(c cursor) {
	c.fill(-1, 1, 0, 1, 1, 0, c.stairs("spruce", north, "bottom"))
	for _, side := range c.sides() {
		side.put(2, 1, 0, "flowering_azalea_leaves")
	}
}

// balloon is a hot-air balloon with its basket at y=0.
func balloon(c cursor, colour, stripe string) {
	c.put(0, 0, 0, "stripped_oak_wood")
	c.fill(0, 1, 0, 0, 2, 0, "oak_fence")
	for level, radiusSquared := range []int{1, 4, 8, 13, 17, 17, 17, 13, 8, 2} {
		c.paint(-4, 3+level, -4, 4, 3+level, 4, func(x, _, z int) string {
			if x*x+z*z > radiusSquared {
				return ""
			}
			return cycle(sector(x, z, 8), colour, stripe) + "_wool"
		})
	}
}
