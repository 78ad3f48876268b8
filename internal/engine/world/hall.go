package world

import (
	"fmt"
	"slices"
	"strings"
)

// The theatre is a closed box of 2 x 2 chunks, with the stage to the north.
const (
	theatreSide    = 15  // the side walls are at ±theatreSide
	theatreRear    = 15  // the wall behind the audience
	theatreCeiling = 18  // above the floor
	backdropZ      = -13 // the wall behind the stage
	stageFrontZ    = -3
	stageTop       = 2 // the layer that performers stand on
	curtainTie     = 4 // above the stage
)

// Colours lists the 16 dye colours that Hall accepts.
func Colours() []string {
	return []string{
		"white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
		"light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
	}
}

// BuiltinHall builds the built-in theatre, dressed in one of Colours. The spots are
// the same in every colour.
func BuiltinHall(colour string) (*Hall, error) {
	if !slices.Contains(Colours(), colour) {
		return nil, fmt.Errorf("%q is not a dye colour; use one of %s", colour, strings.Join(Colours(), ", "))
	}
	d := newDraft(Pos{-theatreSide, floorY, backdropZ}, Pos{theatreSide, floorY + theatreCeiling, theatreRear})
	p := d.pen()
	theatre := &Hall{}

	auditorium(p, colour)
	theatre.Spawn, theatre.Seats = stalls(p, colour)
	boards := p.at(0, stageTop, 0)
	theatre.Stage, theatre.Contestants = stage(boards, colour)
	theatre.Screen, theatre.ScreenWidth = backdrop(boards.at(0, 0, backdropZ), colour), 12
	theatre.Podium = podium(boards.at(0, 0, backdropZ+2))
	proscenium(boards.at(0, 0, stageFrontZ), colour)

	theatre.World = d.finish()
	return theatre, nil
}

// auditorium builds the walls and the starry ceiling.
func auditorium(p pen, colour string) {
	p.fill(-theatreSide, 0, backdropZ, theatreSide, theatreCeiling, theatreRear, "smooth_sandstone")
	p.fill(-theatreSide, 0, backdropZ, theatreSide, 7, theatreRear, "dark_oak_planks")
	p.fill(-theatreSide, 15, backdropZ, theatreSide, 15, theatreRear, "gold_block")
	p.paint(-theatreSide, 1, backdropZ, theatreSide, theatreCeiling, stageFrontZ, func(_, y, z int) string {
		if y == stageTop+curtainTie {
			return "gold_block"
		}
		return cycle(z, "red_wool", "red_concrete")
	})
	p.fill(1-theatreSide, 1, backdropZ+1, theatreSide-1, theatreCeiling-1, theatreRear-1, Air)
	p.paint(-theatreSide, theatreCeiling, backdropZ, theatreSide, theatreCeiling, theatreRear, func(x, y, z int) string {
		if scatter(x, y, z)%14 == 0 {
			return "sea_lantern"
		}
		return "blue_concrete"
	})
	for _, side := range p.sides() {
		for _, z := range []int{2, 8} {
			wallBay(side.at(theatreSide, 0, z).facing(west), colour)
		}
		wallBay(side.at(5, 0, theatreRear).facing(north), colour)
		wallBay(side.at(11, 0, theatreRear).facing(north), colour)
		chandelier(side.at(7, theatreCeiling, 6))
	}
	p.at(0, 6, theatreRear).picture(map[byte]string{'g': "gold_block", 'd': "stripped_mangrove_log", 'l': "ochre_froglight"},
		".l.",
		"ggg",
		"ddd",
		"ddd",
		"ddd",
	)
}

// wallBay is a banner between two lit pilasters, on a wall at z=0.
func wallBay(p pen, colour string) {
	banner(p.at(0, 9, 1), colour+"_wool")
	for _, side := range p.sides() {
		side.fill(3, 1, 0, 3, 14, 0, "quartz_pillar")
		side.put(3, 11, 0, "ochre_froglight")
	}
}

// chandelier hangs from y=0.
func chandelier(p pen) {
	p.fill(0, -3, 0, 0, -1, 0, "dark_oak_fence")
	p.fill(-2, -3, 0, 2, -3, 0, "dark_oak_fence")
	p.fill(0, -3, -2, 0, -3, 2, "dark_oak_fence")
	p.put(0, -4, 0, "glowstone")
	for turns := range 4 {
		p.facing(turns).put(0, -4, 2, "lantern[hanging=true]")
	}
}

// stalls builds the tiers of seats. The audience stands before them, one to a
// column, so that a wave crosses the room evenly. The middle is kept free for
// spectators.
func stalls(p pen, colour string) (spawn Spot, seats [Seats]Spot) {
	const tiers, firstZ = 5, 2
	p.fill(-1, 0, stageFrontZ, 1, 0, firstZ, colour+"_wool")
	for tier := 1; tier <= tiers; tier++ {
		row := p.at(0, tier, firstZ+2*(tier-1))
		row.fill(1-theatreSide, 0, 0, theatreSide-1, 0, theatreRear-1-row.origin.Z, "spruce_planks")
		row.fill(-1, 0, 0, 1, 0, theatreRear-1-row.origin.Z, colour+"_wool")
		row.fill(-1, 0, 0, 1, 0, 0, row.stairs("dark_oak", south, "bottom"))
		for _, side := range row.sides() {
			side.fill(3, 1, 1, 12, 1, 1, side.stairs("mangrove", south, "bottom"))
			side.fill(13, 0, 0, 14, 0, 0, side.stairs("dark_oak", south, "bottom"))
			side.put(2, 0, 0, "ochre_froglight")
		}
	}
	for i := range Seats {
		x := 12 - i // east is on a performer's left
		if i >= Seats/2 {
			x = Seats/2 - i - 3
		}
		tier := 1 + abs(x)%3
		seats[i] = p.at(x, tier+1, firstZ+2*(tier-1)).facing(north).spot(0, 0, 0)
	}
	return p.at(0, 3, firstZ+3).facing(north).spot(0, 0, 0), seats
}
