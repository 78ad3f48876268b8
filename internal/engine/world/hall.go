package world

import (
	"fmt"
	"slices"
	"strings"
)

// The hall is a closed box of 2 x 2 chunks, with the stage to the north.
const (
	hallSide    = 15  // the side walls are at ±hallSide
	hallRear    = 15  // the wall behind the audience
	hallCeiling = 18  // above the floor
	backdropZ   = -13 // the wall behind the stage
	stageFrontZ = -3
	stageTop    = 2 // the layer that performers stand on
	curtainTie  = 4 // above the stage
)

// Colours lists the 16 dye colours that Hall accepts.
func Colours() []string {
	return []string{
		"white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray",
		"light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black",
	}
}

// BuiltinHall builds the built-in hall, dressed in one of Colours. The spots are
// the same in every colour.
func BuiltinHall(colour string) (*Hall, error) {
	if !slices.Contains(Colours(), colour) {
		return nil, fmt.Errorf("%q is not a dye colour; use one of %s", colour, strings.Join(Colours(), ", "))
	}
	b := newBuilder(Pos{-hallSide, floorY, backdropZ}, Pos{hallSide, floorY + hallCeiling, hallRear})
	c := b.cursor()
	hall := &Hall{}

	auditorium(c, colour)
	hall.Spawn, hall.Seats = seating(c, colour)
	stageFloor := c.at(0, stageTop, 0)
	hall.Stage, hall.Contestants = stage(stageFloor, colour)
	hall.Screen, hall.ScreenWidth = backdrop(stageFloor.at(0, 0, backdropZ), colour), 12
	hall.Podium = podium(stageFloor.at(0, 0, backdropZ+2))
	stageFrame(stageFloor.at(0, 0, stageFrontZ), colour)

	hall.World = b.finish()
	return hall, nil
}

// auditorium builds the walls and the starry ceiling.
func auditorium(c cursor, colour string) {
	c.fill(-hallSide, 0, backdropZ, hallSide, hallCeiling, hallRear, "smooth_sandstone")
	c.fill(-hallSide, 0, backdropZ, hallSide, 7, hallRear, "dark_oak_planks")
	c.fill(-hallSide, 15, backdropZ, hallSide, 15, hallRear, "gold_block")
	c.paint(-hallSide, 1, backdropZ, hallSide, hallCeiling, stageFrontZ, func(_, y, z int) string {
		if y == stageTop+curtainTie {
			return "gold_block"
		}
		return cycle(z, "red_wool", "red_concrete")
	})
	c.fill(1-hallSide, 1, backdropZ+1, hallSide-1, hallCeiling-1, hallRear-1, Air)
	c.paint(-hallSide, hallCeiling, backdropZ, hallSide, hallCeiling, hallRear, func(x, y, z int) string {
		if noise(x, y, z)%14 == 0 {
			return "sea_lantern"
		}
		return "blue_concrete"
	})
	for _, side := range c.sides() {
		for _, z := range []int{2, 8} {
			wallBay(side.at(hallSide, 0, z).facing(west), colour)
		}
		wallBay(side.at(5, 0, hallRear).facing(north), colour)
		wallBay(side.at(11, 0, hallRear).facing(north), colour)
		chandelier(side.at(7, hallCeiling, 6))
	}
	key := map[byte]string{'g': "gold_block", 'd': "stripped_mangrove_log", 'l': "ochre_froglight"}
	c.at(0, 6, hallRear).picture(key,
		".l.",
		"ggg",
		"ddd",
		"ddd",
		"ddd",
	)
}

// wallBay is a banner between two lit pilasters, on a wall at z=0.
func wallBay(c cursor, colour string) {
	banner(c.at(0, 9, 1), colour+"_wool")
	for _, side := range c.sides() {
		side.fill(3, 1, 0, 3, 14, 0, "quartz_pillar")
		side.put(3, 11, 0, "ochre_froglight")
	}
}

// chandelier hangs from y=0.
func chandelier(c cursor) {
	c.fill(0, -3, 0, 0, -1, 0, "dark_oak_fence")
	c.fill(-2, -3, 0, 2, -3, 0, "dark_oak_fence")
	c.fill(0, -3, -2, 0, -3, 2, "dark_oak_fence")
	c.put(0, -4, 0, "glowstone")
	for turns := range 4 {
		c.facing(turns).put(0, -4, 2, "lantern[hanging=true]")
	}
}

// seating builds the tiers of seats. The audience stands before them, one to a
// column, so that a wave crosses the room evenly. The middle is kept free for
// spectators.
func seating(c cursor, colour string) (spawn Spot, seats [Seats]Spot) {
	const tiers, firstZ = 5, 2
	c.fill(-1, 0, stageFrontZ, 1, 0, firstZ, colour+"_wool")
	for tier := 1; tier <= tiers; tier++ {
		row := c.at(0, tier, firstZ+2*(tier-1))
		row.fill(1-hallSide, 0, 0, hallSide-1, 0, hallRear-1-row.origin.Z, "spruce_planks")
		row.fill(-1, 0, 0, 1, 0, hallRear-1-row.origin.Z, colour+"_wool")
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
		seats[i] = c.at(x, tier+1, firstZ+2*(tier-1)).facing(north).spot(0, 0, 0)
	}
	return c.at(0, 3, firstZ+3).facing(north).spot(0, 0, 0), seats
}
