package world

// categoryColours are the colours of Cool, Beauty, Cute, Clever and Tough.
func categoryColours() []string { return []string{"red", "blue", "pink", "lime", "yellow"} }

// hallFront builds the grand hall, with its front wall at z=0.
func hallFront(c cursor) {
	c.fill(-12, 1, -11, 12, 11, 0, "smooth_sandstone")
	for _, side := range c.sides() {
		side.fill(13, 1, -1, 22, 8, 0, "smooth_sandstone")
		side.fill(13, 9, -1, 22, 9, 1, "quartz_bricks")
		side.fill(13, 10, -1, 22, 10, 0, "flowering_azalea_leaves")
	}
	portico(c)
	key := map[byte]string{'g': "gold_block", 'd': "stripped_dark_oak_log", 'r': "red_concrete", 'l': "ochre_froglight"}
	c.at(0, 2, 0).picture(key,
		"rrrrr",
		"rgggr",
		"gdldg",
		"gdddg",
		"gdddg",
		"gdddg",
		"gdddg",
		"gdddg",
	)
	for i, x := range []int{-9, -5, 5, 9} {
		banner(c.at(x, 4, 1), categoryColours()[i+1]+"_wool")
	}
	dome(c.at(0, 12, -5))
	pediment(c.at(0, 12, 0))
}

func portico(c cursor) {
	c.fill(-12, 1, 1, 12, 1, 4, "smooth_quartz")
	c.fill(-12, 1, 5, 12, 1, 5, c.stairs("quartz", north, "bottom"))
	c.fill(-1, 1, 1, 1, 1, 4, "red_wool")
	c.fill(-1, 1, 5, 1, 1, 5, c.stairs("red_nether_brick", north, "bottom"))
	for _, side := range c.sides() {
		for _, x := range []int{3, 7, 11} {
			side.put(x, 2, 3, "chiseled_quartz_block")
			side.fill(x, 3, 3, x, 9, 3, "quartz_pillar")
			side.put(x, 10, 3, "gold_block")
			side.put(x-1, 10, 3, side.stairs("quartz", east, "top"))
			side.put(x+1, 10, 3, side.stairs("quartz", west, "top"))
		}
	}
	c.fill(-12, 11, 1, 12, 11, 3, "smooth_quartz")
	c.paint(-12, 11, 4, 12, 11, 4, func(x, _, _ int) string { return cycle(x, "ochre_froglight", "red_concrete") })
}

// pediment is the gable over the portico, which bears a gold star.
func pediment(c cursor) {
	for _, side := range c.sides() {
		for x := 0; x <= 13; x++ {
			top := (13 - x) / 2
			side.fill(x, 0, 0, x, top-1, 3, "blue_concrete")
			if (13-x)%2 == 0 {
				side.fill(x, top, 0, x, top, 4, "smooth_quartz")
				continue
			}
			side.fill(x, top, 0, x, top, 3, "blue_concrete")
			side.put(x, top, 4, "smooth_quartz_slab[type=top]")
			side.fill(x, top+1, 0, x, top+1, 4, "smooth_quartz_slab[type=bottom]")
		}
	}
	c.at(0, 0, 4).picture(map[byte]string{'g': "gold_block", 'l': "glowstone"},
		"...g...",
		"..ggg..",
		"ggglggg",
		".ggggg.",
		"..ggg..",
		".gg.gg.",
	)
}

func dome(c cursor) {
	c.paint(-6, 0, -6, 6, 13, 6, func(x, y, z int) string {
		rise := max(y-7, 0)
		switch {
		case x*x+z*z+rise*rise > 40:
			return ""
		case y < 7:
			return "quartz_bricks"
		case x == 0 || z == 0:
			return "gold_block"
		}
		return "oxidized_cut_copper"
	})
	c.fill(0, 14, 0, 0, 18, 0, "birch_fence")
	c.fill(1, 17, 0, 3, 18, 0, "red_wool")
}

// banner hangs a swallow-tailed cloth, 3 wide and 6 high. Real banners would
// need block entities.
func banner(c cursor, cloth string) {
	c.picture(map[byte]string{'c': cloth, 'w': "white_wool", 'g': "gold_block"},
		"ggg",
		"ccc",
		"cwc",
		"ccc",
		"ccc",
		"c.c",
	)
}

func leaderboardWall(c cursor) Spot {
	c.fill(-4, 1, 0, 4, 7, 0, "gold_block")
	c.fill(-3, 2, 0, 3, 6, 0, "black_concrete")
	c.fill(-4, 1, 0, 4, 1, 0, "polished_blackstone_bricks")
	c.at(0, 8, 0).picture(map[byte]string{'l': "glowstone"}, "l.l.l")
	return c.spot(0, 2, 1).Moved(-0.3, 0, 0.4)
}

func exitGate(c cursor) Spot {
	key := map[byte]string{
		'o': "crying_obsidian", 'q': "quartz_pillar", 'p': "purple_stained_glass", 'l': "sea_lantern",
	}
	c.at(0, 1, 0).picture(key,
		"..olo..",
		".opppo.",
		"qopppoq",
		"qopppoq",
		"qopppoq",
		"qopppoq",
	)
	c.fill(-1, 1, -1, 1, 5, -1, "pearlescent_froglight")
	c.fill(-1, 0, 1, 1, 0, 3, "purpur_block")
	return c.spot(0, 1, 1)
}
