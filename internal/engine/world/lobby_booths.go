package world

// booths builds three rows along the lobby's walls: small stages to the east,
// fairground stalls to the south and arcade cabinets to the west. Each row
// reads left to right for a visitor. Extra pedestals are built only for
// the games that the rows have no room for. It returns each game's booth.
func booths(c cursor, games []Row) []Spot {
	const row = lobbyEdge - 3
	var spots []Spot
	for i, colour := range categoryColours() {
		spots = append(spots, stageBooth(c.at(row, 0, -10+6*i).facing(west), colour))
	}
	for i := range catalogBooths {
		colour := cycle(i, "red", "orange", "yellow", "lime", "light_blue", "purple")
		spots = append(spots, fairStall(c.at(22-4*i, 0, row-2).facing(north), colour))
	}
	for i := range arcadeBooths {
		colour := cycle(i, "magenta", "cyan", "lime", "orange")
		spots = append(spots, arcadeCabinet(c.at(-row, 0, 15-4*i).facing(east), colour))
	}
	var assigned []Spot
	for _, slot := range assignSlots(games) {
		if slot < rowSlots {
			assigned = append(assigned, spots[slot])
		} else {
			assigned = append(assigned, extraPedestal(c, slot-rowSlots))
		}
	}
	return assigned
}

// extraPedestal builds the pedestal with this number. They come in mirrored pairs: first a line on each side of
// the spawn, clear of the view to the leaderboard and the exit, and then a ring round the fountain.
func extraPedestal(c cursor, number int) Spot {
	const lineX, perLine = 11, 5
	pair, side := number/2, c.sides()[number%2]
	colour := cycle(pair, "orange", "light_blue", "magenta", "lime", "red")
	var top Spot
	if pair < perLine {
		side = side.at(-lineX, 0, -7+3*pair).facing(east)
		side.fill(-1, 0, -1, 1, 0, 1, colour+"_wool")
		side.put(0, 1, 0, "chiseled_quartz_block")
		top = side.spot(0, 2, 0)
	} else {
		ring := [...]Pos{{X: -3, Z: -5}, {X: -5, Z: -3}, {X: -6}, {X: -5, Z: 3}, {X: -3, Z: 5}}[pair-perLine]
		side = side.at(ring.X, 0, fountainZ+ring.Z)
		side.put(0, 1, 0, colour+"_concrete")
		top = side.spot(0, 2, 0)
		top.Yaw = c.spot(0, 0, fountainZ).Facing(top).Yaw // away from the fountain
	}
	return top
}

func stageBooth(c cursor, colour string) Spot {
	c.fill(-2, 0, -2, 2, 0, 1, "dark_oak_planks")
	c.fill(-3, 1, -2, 3, 5, -2, "dark_oak_planks")
	c.fill(-1, 1, -2, 1, 5, -2, "black_wool")
	c.fill(-3, 6, -2, 3, 6, 1, "smooth_quartz")
	key := map[byte]string{'q': "quartz_pillar", 'c': colour + "_wool", 'g': "gold_block", 'l': "glowstone"}
	c.at(0, 1, 1).picture(key,
		"...g...",
		"..ccc..",
		"gcclccg",
		"qcccccq",
		"qc...cq",
		"q.....q",
		"q.....q",
		"q.....q",
	)
	c.put(0, 1, 0, "chiseled_quartz_block")
	return c.spot(0, 2, 0)
}

func fairStall(c cursor, colour string) Spot {
	c.fill(-2, 0, -2, 2, 0, 1, "spruce_planks")
	c.fill(-2, 1, -4, 2, 5, -2, "stripped_spruce_log")
	c.fill(-1, 2, -2, 1, 5, -2, colour+"_terracotta")
	for _, side := range c.sides() {
		side.fill(2, 1, 1, 2, 4, 1, "spruce_fence")
	}
	c.paint(-2, 5, -4, 2, 7, 2, func(x, y, z int) string {
		if y != min(7, 5+(2-z)/2) {
			return ""
		}
		return cycle(x, "white", colour) + "_wool"
	})
	c.put(0, 1, 0, "stripped_oak_wood")
	return c.spot(0, 2, 0)
}

func arcadeCabinet(c cursor, colour string) Spot {
	c.paint(-2, 0, -2, 2, 0, 2, func(x, _, z int) string { return cycle(x+z, "black_concrete", "white_concrete") })
	c.fill(-2, 1, -2, 2, 7, -1, "black_concrete")
	c.fill(-2, 5, 0, 2, 7, 0, "black_concrete")
	c.at(0, 1, -1).picture(map[byte]string{'c': colour + "_concrete", 's': colour + "_stained_glass"},
		"sss",
		"sss",
		"sss",
		"ccc",
	)
	c.at(0, 1, 0).picture(map[byte]string{'k': "polished_blackstone", 'c': colour + "_concrete", 'l': "sea_lantern"},
		".ccc.",
		"lclcl",
		"kccck",
		"k...k",
		"k...k",
		"k...k",
		"k.c.k",
	)
	return c.spot(0, 2, 0)
}
