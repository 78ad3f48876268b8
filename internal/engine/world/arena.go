package world

import (
	"cmp"

	"github.com/contesthall/contesthall/minigames"
)

const (
	// plotY is the height of a plot's Y=0.
	plotY = floorY + 4
	// plotGap is the blocks between two plots.
	plotGap = 3
	// The stalls have this many rows, each two blocks deep and one higher than the last.
	stallsRows    = 3
	defaultStalls = 3
	// awningY is how far the stalls' roof is above their front row.
	awningY = stallsRows + 3
	// seatForward brings a seat from the middle of its block to the edge, to see straight down past it.
	seatForward = 0.1875
	// barrierAbove is how far above the highest block a barrier reaches, so that nobody jumps over it.
	barrierAbove = 3
)

// Arena is a world of plots in a row, all alike, with stalls to the south. Barriers close each plot, and the stalls.
type Arena struct {
	*World
	// Plots are the positions of each plot's own origin, from west to east.
	Plots []Pos
	// Seats are in the front row of the stalls, one behind each plot.
	Seats  []Spot
	stalls box
}

// NewArena lays out this many plots of an arena, given its scenery.
func NewArena(arena *minigames.Arena, scenery *minigames.Builder, plots int) *Arena {
	low, high := arena.Min, arena.Max
	pitch := high.X - low.X + 1 + plotGap
	westmost, height := -(plots*pitch-plotGap)/2, cmp.Or(arena.StallsHeight, defaultStalls)
	eastmost, front := westmost+plots*pitch-plotGap-1, high.Z+3
	top, back := max(high.Y+barrierAbove, height+awningY+1, meadowTop), front+2*stallsRows
	b := newBuilder(Pos{westmost - meadowWidth, plotY + low.Y, low.Z - meadowWidth},
		Pos{eastmost + meadowWidth, plotY + top, back + meadowWidth})
	c := cursor{builder: b, origin: Pos{Y: plotY}}
	meadow(c, Pos{westmost, low.Y, low.Z}, Pos{eastmost, 0, back})
	c.fill(westmost-2, -1, low.Z-2, eastmost+2, -1, back+1, "dirt_path")

	built := &Arena{stalls: box{
		Pos{westmost, plotY + height - 1, front}, Pos{eastmost - westmost + 1, top - height + 1, back - front},
	}}
	for i := range plots {
		plot, colour := c.at(westmost-low.X+i*pitch, 0, 0), plotColour(i)
		plot.fill(low.X-1, -1, low.Z-1, high.X+1, -1, high.Z+1, colour+"_concrete")
		plot.fill(low.X-1, 0, low.Z-1, high.X+1, high.Y+barrierAbove, high.Z+1, "barrier")
		plot.paint(low.X, low.Y, low.Z, high.X, high.Y+barrierAbove, high.Z, scenery.At)
		flagpole(plot.at(low.X-2, 0, low.Z-2), colour)
		built.Plots = append(built.Plots, plot.origin)
		seat := plot.at((low.X+high.X)/2, height, front).facing(north).spot(0, 0, 0)
		seat.Z -= seatForward
		built.Seats = append(built.Seats, seat)
	}
	stalls(c.at(0, height, front), westmost, eastmost, height, top-height, func(x int) string {
		return plotColour((x - westmost + 1) / pitch)
	})
	built.World = b.finish()
	built.shareRows() // A server keeps dozens of arenas, which are mostly air.
	return built
}

// plotColour is the dye of a plot's border, its flag and its part of the stalls.
func plotColour(plot int) string {
	return cycle(plot, "red", "light_blue", "yellow", "lime", "magenta", "orange", "cyan", "purple")
}

func flagpole(c cursor, colour string) {
	const height = 10
	c.put(0, 0, 0, "stone_bricks")
	c.fill(0, 1, 0, 0, height, 0, "birch_fence")
	c.fill(1, height-1, 0, 2, height, 0, colour+"_wool")
	c.put(3, height, 0, colour+"_wool")
}

// stalls takes a cursor on which the front row stands, this high above the ground. They have no rail or ledge, which
// would hide the near part of a plot.
func stalls(c cursor, westmost, eastmost, height, headroom int, colourAt func(x int) string) {
	const back, leastBay = 2 * stallsRows, 6
	stripes := func(x, _, _ int) string { return cycle(x, colourAt(x), "white") + "_wool" }
	left, right := westmost-1, eastmost+1
	c.fill(left, 0, -1, right, headroom, back, "barrier")
	c.fill(westmost, 0, 0, eastmost, headroom, back-1, Air)
	c.fill(left, -1, 0, right, -1, back, "spruce_planks")
	c.paint(left, -1, 0, right, -1, 0, stripes)
	for row := 1; row < stallsRows; row++ {
		c.fill(left, row-1, 2*row, right, row-1, back, "spruce_planks")
		c.fill(westmost, row-1, 2*row, eastmost, row-1, 2*row, c.stairs("oak", south, "bottom"))
	}
	c.fill(left, stallsRows-1, back, right, stallsRows-1, back, "spruce_fence")
	c.paint(left, awningY, 2, right, awningY, back, stripes)
	c.paint(left, awningY+1, 0, right, awningY+1, 1, stripes)
	bays := max((right-left)/max(leastBay, height*2/3), 1)
	for i := range bays + 1 {
		post := c.at(left+i*(right-left)/bays, 0, 0)
		post.fill(0, -height, 0, 0, -2, 0, "stripped_spruce_log")
		post.fill(0, -height, back, 0, awningY-1, back, "stripped_spruce_log")
		post.put(0, awningY, 0, "lantern[hanging=true]")
	}
}

// InStalls reports whether a player's feet are in the stalls.
func (a *Arena) InStalls(x, y, z float64) bool { return a.stalls.contains(x, y, z) }
