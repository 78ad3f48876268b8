package world

// These pieces take a pen whose y=0 is the stage's top layer.

// stage lays the boards, with a lit disc for the spotlight and a line for the contestants.
func stage(p pen, colour string) (spotlight Spot, contestants [Contestants]Spot) {
	const spotlightZ, lineZ, spacing = -5, -9, 3
	p.fill(1-theatreSide, -1, backdropZ+1, theatreSide-1, -1, stageFrontZ+1, "dark_oak_planks")
	p.paint(1-theatreSide, 0, backdropZ+1, theatreSide-1, 0, stageFrontZ+1, func(x, _, z int) string {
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
		contestants[i] = p.spot(0, 1, lineZ).Moved(0, fromCentre, 0)
	}
	return p.spot(0, 1, spotlightZ), contestants
}

// backdrop paints a sunburst round a dark screen framed in lights, between two curtains.
func backdrop(p pen, colour string) (screen Spot) {
	const screenY, top = 8, theatreCeiling - stageTop - 1
	ray := "snow_block"
	if colour == "white" {
		ray = "light_blue_concrete"
	}
	p.paint(1-theatreSide, 1, 0, theatreSide-1, top, 0, func(x, y, _ int) string {
		switch ring := max(abs(x)-6, abs(y-screenY)-4); {
		case ring <= 0:
			return "black_concrete"
		case ring == 1:
			return cycle(x+y, "gold_block", "ochre_froglight")
		}
		return cycle(sector(x, y-screenY, 28), colour+"_concrete", ray)
	})
	for _, side := range p.sides() {
		curtain(side.at(theatreSide-1, 0, 1), 5)
	}
	lightingRig(p.at(0, top-1, 3), colour)
	return p.spot(0, screenY, 1).Moved(-0.3, 0, 0.5)
}

// curtain is tied back against a wall at x=0, and widens to its full width at the top.
func curtain(p pen, width int) {
	const top, tie = theatreCeiling - stageTop - 1, curtainTie
	p.paint(1-width, 1, 0, 0, top, 0, func(x, y, _ int) string {
		switch {
		case -x > 1+max(0, y-tie)*(width-1)/(top-tie):
			return ""
		case y == tie:
			return "gold_block"
		}
		return cycle(x, "red_wool", "red_concrete")
	})
}

func lightingRig(p pen, colour string) {
	p.fill(1-theatreSide, 0, 0, theatreSide-1, 0, 0, "nether_brick_fence")
	for x := -9; x <= 9; x += 3 {
		p.put(x, -1, 0, cycle(x, "sea_lantern", colour+"_stained_glass"))
		p.put(x, 0, 0, "polished_blackstone")
	}
}

// podium builds three steps, wide enough for a winner and their partner.
func podium(p pen) [PodiumSteps]Spot {
	p.fill(-4, 1, -1, -2, 1, 0, "iron_block")
	p.fill(-4, 2, -1, -2, 2, 0, "smooth_quartz_slab[type=bottom]")
	p.fill(-1, 1, -1, 1, 2, 0, "gold_block")
	p.fill(2, 1, -1, 4, 1, 0, "copper_block")
	return [PodiumSteps]Spot{p.spot(0, 3, 0), p.spot(-3, 2, 0).Moved(0, 0, 0.5), p.spot(3, 2, 0)}
}

// proscenium frames the stage. Barriers fill the opening, so that spectators
// cannot walk into a contestant's board, nor a contestant fall off.
func proscenium(p pen, colour string) {
	const top = theatreCeiling - stageTop - 1
	p.fill(1-theatreSide, 1, 1, theatreSide-1, top, 1, "barrier")
	for _, side := range p.sides() {
		curtain(side.at(theatreSide-1, 0, 0), 5)
		side.fill(theatreSide-1, 1, 1, theatreSide-1, top, 1, "quartz_pillar")
	}
	p.paint(1-theatreSide, top-2, 1, theatreSide-1, top, 1, func(x, y, _ int) string {
		switch {
		case y == top:
			return "gold_block"
		case y == top-2 && abs(x)%4 == 2:
			return ""
		}
		return colour + "_wool"
	})
}
