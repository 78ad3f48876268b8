package world

import "github.com/contesthall/contesthall/minigames"

const (
	// plotY is the height of a plot's Y=0.
	plotY = floorY + 4
	// plotGap is the blocks between two plots, and arenaMargin those of meadow around them all.
	plotGap, arenaMargin = 3, 7
	// The stalls have this many rows, each two blocks deep and one higher than the last.
	stallsRows    = 3
	defaultStalls = 3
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
	westmost, height := -(plots*pitch-plotGap)/2, arena.StallsHeight
	if height == 0 {
		height = defaultStalls
	}
	eastmost, front := westmost+plots*pitch-plotGap-1, high.Z+3
	top, back := max(high.Y, height+stallsRows+2)+barrierAbove, front+2*stallsRows
	b := newBuilder(Pos{westmost - arenaMargin, plotY + low.Y, low.Z - arenaMargin},
		Pos{eastmost + arenaMargin, plotY + top, back + 2})
	c := cursor{builder: b, origin: Pos{Y: plotY}}
	meadow(c, Pos{westmost - arenaMargin, low.Y, low.Z - arenaMargin}, Pos{eastmost + arenaMargin, 0, back + 2})

	built := &Arena{stalls: box{
		Pos{westmost, plotY + height - 1, front}, Pos{eastmost - westmost + 1, top - height + 1, back - front},
	}}
	for i := range plots {
		plot := c.at(westmost-low.X+i*pitch, 0, 0)
		plot.fill(low.X-1, -1, low.Z-1, high.X+1, -1, high.Z+1, "stone_bricks")
		plot.fill(low.X-1, 0, low.Z-1, high.X+1, high.Y+barrierAbove, high.Z+1, "barrier")
		plot.paint(low.X, low.Y, low.Z, high.X, high.Y+barrierAbove, high.Z, scenery.At)
		built.Plots = append(built.Plots, plot.origin)
		seat := plot.at((low.X+high.X)/2, height, front).facing(north).spot(0, 0, 0)
		built.Seats = append(built.Seats, seat)
	}
	stalls(c.at(0, height, front), westmost, eastmost, height, top-height)
	built.World = b.finish()
	return built
}

// meadow lays grass between two corners, with trees along its north, east and west edges.
func meadow(c cursor, low, high Pos) {
	c.fill(low.X, low.Y, low.Z, high.X, -1, high.Z, "dirt")
	c.fill(low.X, -1, low.Z, high.X, -1, high.Z, "grass_block")
	for x := low.X + 2; x <= high.X-2; x += 5 {
		meadowTree(c.at(x, 0, low.Z+2+noise(x, 0, 0)%2))
	}
	for z := low.Z + 8; z <= high.Z-4; z += 6 {
		meadowTree(c.at(low.X+2, 0, z))
		meadowTree(c.at(high.X-2, 0, z))
	}
}

func meadowTree(c cursor) {
	shape := noise(c.origin.X, 1, c.origin.Z)
	wood, trunk := cycle(shape, "oak", "birch", "oak"), 3+shape/3%3
	c.paint(-2, trunk-1, -2, 2, trunk+2, 2, func(x, y, z int) string {
		if abs(x)+abs(z) > min(3, 3+trunk-y) {
			return ""
		}
		return wood + "_leaves[persistent=true]"
	})
	c.fill(0, 0, 0, 0, trunk, 0, wood+"_log")
}

// stalls takes a cursor on which the front row stands, this high above the ground.
func stalls(c cursor, westmost, eastmost, height, headroom int) {
	const back = 2 * stallsRows
	c.fill(westmost-1, 0, -1, eastmost+1, headroom, back, "barrier")
	c.fill(westmost, 0, 0, eastmost, headroom, back-1, Air)
	c.fill(westmost-1, -height, -1, eastmost+1, -1, back, "spruce_planks")
	c.paint(westmost-1, -1, -1, eastmost+1, -1, -1, func(x, _, _ int) string { return cycle(x, "red_wool", "white_wool") })
	for row := 1; row < stallsRows; row++ {
		c.fill(westmost-1, row-1, 2*row, eastmost+1, row-1, back, "spruce_planks")
		c.fill(westmost, row-1, 2*row, eastmost, row-1, 2*row, c.stairs("mangrove", south, "bottom"))
	}
	c.paint(westmost-1, stallsRows-1, back, eastmost+1, stallsRows, back, func(x, _, _ int) string {
		return cycle(x, "red_wool", "white_wool")
	})
}

// InStalls reports whether a player's feet are in the stalls.
func (a *Arena) InStalls(x, y, z float64) bool { return a.stalls.contains(x, y, z) }
