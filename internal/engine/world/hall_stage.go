package world

// These pieces take a cursor whose y=0 is the stage's top layer.

// stage lays the floor, with a lit disc for the spotlight and a line for the contestants.
func stage(c cursor, colour string) (spotlight Spot, contestants [Contestants]Spot) {
	const spotlightZ, lineZ, spacing = -5, -9, 3
	c.fill(1-hallSide, -1, backdropZ+1, hallSide-1, -1, stageFrontZ+1, "dark_oak_planks")
	c.paint(1-hallSide, 0, backdropZ+1, hallSide-1, 0, stageFrontZ+1, func(x, _, z int) string {
		switch distance := x*x + (z-spotlightZ)*(z-spotlightZ); {
		case z == stageFrontZ+1:
			return cycle(x, "ochre_froglight", colour+"_concrete")
		case distance <= 2:
			return "sea_lantern"
		case distance <= 5:
			return "gold_block"
		case z == lineZ && abs(x) <= 12:
			return colour + "_concrete"
		}
		return "birch_planks"
	})
	for i := range contestants {
		fromCentre := (float64(i/2) + 0.5) * spacing
		if i%2 == 1 {
			fromCentre = -fromCentre
		}
		contestants[i] = c.spot(0, 1, lineZ).Moved(0, fromCentre, 0)
	}
	return c.spot(0, 1, spotlightZ), contestants
}

// backdrop paints a sunburst round a dark screen framed in lights, between two curtains.
func backdrop(c cursor, colour string) (screen Spot) {
	const screenY, top = 8, hallCeiling - stageTop - 1
	ray := "snow_block"
	if colour == "white" {
		ray = "light_blue_concrete"
	}
	c.paint(1-hallSide, 1, 0, hallSide-1, top, 0, func(x, y, _ int) string {
		switch ring := max(abs(x)-6, abs(y-screenY)-4); {
		case ring <= 0:
			return "black_concrete"
		case ring == 1:
			return cycle(x+y, "gold_block", "ochre_froglight")
		}
		return cycle(sector(x, y-screenY, 28), colour+"_concrete", ray)
	})
	for _, side := range c.sides() {
		curtain(side.at(hallSide-1, 0, 1), 5)
	}
	lightingRig(c.at(0, top-1, 3), colour)
	return c.spot(0, screenY, 1).Moved(-0.3, 0, 0.5)
}

// curtain is tied back against a wall at x=0, and widens to its full width at the top.
func curtain(c cursor, width int) {
	const top, tie = hallCeiling - stageTop - 1, curtainTie
	c.paint(1-width, 1, 0, 0, top, 0, func(x, y, _ int) string {
		switch {
		case -x > 1+max(0, y-tie)*(width-1)/(top-tie):
			return ""
		case y == tie:
			return "gold_block"
		}
		return cycle(x, "red_wool", "red_concrete")
	})
}

func lightingRig(c cursor, colour string) {
	c.fill(1-hallSide, 0, 0, hallSide-1, 0, 0, "nether_brick_fence")
	for x := -9; x <= 9; x += 3 {
		c.put(x, -1, 0, cycle(x, "sea_lantern", colour+"_stained_glass"))
		c.put(x, 0, 0, "polished_blackstone")
	}
}

// podium builds three steps, wide enough for a winner and their partner.
func podium(c cursor) [PodiumSteps]Spot {
	c.fill(-4, 1, -1, -2, 1, 0, "iron_block")
	c.fill(-4, 2, -1, -2, 2, 0, "smooth_quartz_slab[type=bottom]")
	c.fill(-1, 1, -1, 1, 2, 0, "gold_block")
	c.fill(2, 1, -1, 4, 1, 0, "copper_block")
	return [PodiumSteps]Spot{c.spot(0, 3, 0), c.spot(-3, 2, 0).Moved(0, 0, 0.5), c.spot(3, 2, 0)}
}

// stageFrame frames the stage. Barriers fill the opening, so that spectators
// cannot walk into a contestant's board, nor a contestant fall off.
func stageFrame(c cursor, colour string) {
	const top = hallCeiling - stageTop - 1
	c.fill(1-hallSide, 1, 1, hallSide-1, top, 1, "barrier")
	for _, side := range c.sides() {
		curtain(side.at(hallSide-1, 0, 0), 5)
		side.fill(hallSide-1, 1, 1, hallSide-1, top, 1, "quartz_pillar")
	}
	c.paint(1-hallSide, top-2, 1, hallSide-1, top, 1, func(x, y, _ int) string {
		switch {
		case y == top:
			return "gold_block"
		case y == top-2 && abs(x)%4 == 2:
			return ""
		}
		return colour + "_wool"
	})
}
