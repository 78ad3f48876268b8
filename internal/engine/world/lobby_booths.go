package world

// booths builds three rows along the plaza's walls: small stages to the east,
// fairground stalls to the south and arcade cabinets to the west. Each row
// reads left to right for a visitor.
func booths(p pen) [Booths]Spot {
	const row = plazaEdge - 3
	var spots []Spot
	for i, colour := range categoryColours() {
		spots = append(spots, stageBooth(p.at(row, 0, -10+6*i).facing(west), colour))
	}
	for i := range catalogBooths {
		colour := cycle(i, "red", "orange", "yellow", "lime", "light_blue", "purple")
		spots = append(spots, fairStall(p.at(22-4*i, 0, row-2).facing(north), colour))
	}
	for i := range arcadeBooths {
		colour := cycle(i, "magenta", "cyan", "lime", "orange")
		spots = append(spots, arcadeCabinet(p.at(-row, 0, 15-4*i).facing(east), colour))
	}
	return [Booths]Spot(spots)
}

func stageBooth(p pen, colour string) Spot {
	p.fill(-2, 0, -2, 2, 0, 1, "dark_oak_planks")
	p.fill(-3, 1, -2, 3, 5, -2, "dark_oak_planks")
	p.fill(-1, 1, -2, 1, 5, -2, "black_wool")
	p.fill(-3, 6, -2, 3, 6, 1, "smooth_quartz")
	p.at(0, 1, 1).picture(map[byte]string{'q': "quartz_pillar", 'c': colour + "_wool", 'g': "gold_block", 'l': "glowstone"},
		"...g...",
		"..ccc..",
		"gcclccg",
		"qcccccq",
		"qc...cq",
		"q.....q",
		"q.....q",
		"q.....q",
	)
	p.put(0, 1, 0, "chiseled_quartz_block")
	return p.spot(0, 2, 0)
}

func fairStall(p pen, colour string) Spot {
	p.fill(-2, 0, -2, 2, 0, 1, "spruce_planks")
	p.fill(-2, 1, -4, 2, 5, -2, "stripped_spruce_log")
	p.fill(-1, 2, -2, 1, 5, -2, colour+"_terracotta")
	for _, side := range p.sides() {
		side.fill(2, 1, 1, 2, 4, 1, "spruce_fence")
	}
	p.paint(-2, 5, -4, 2, 7, 2, func(x, y, z int) string {
		if y != min(7, 5+(2-z)/2) {
			return ""
		}
		return cycle(x, "white", colour) + "_wool"
	})
	p.put(0, 1, 0, "stripped_oak_wood")
	return p.spot(0, 2, 0)
}

func arcadeCabinet(p pen, colour string) Spot {
	p.paint(-2, 0, -2, 2, 0, 2, func(x, _, z int) string { return cycle(x+z, "black_concrete", "white_concrete") })
	p.fill(-2, 1, -2, 2, 7, -1, "black_concrete")
	p.fill(-2, 5, 0, 2, 7, 0, "black_concrete")
	p.at(0, 1, -1).picture(map[byte]string{'c': colour + "_concrete", 's': colour + "_stained_glass"},
		"sss",
		"sss",
		"sss",
		"ccc",
	)
	p.at(0, 1, 0).picture(map[byte]string{'k': "polished_blackstone", 'c': colour + "_concrete", 'l': "sea_lantern"},
		".ccc.",
		"lclcl",
		"kccck",
		"k...k",
		"k...k",
		"k...k",
		"k.c.k",
	)
	return p.spot(0, 2, 0)
}
