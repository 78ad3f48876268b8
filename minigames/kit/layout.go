package kit

import "github.com/contesthall/contesthall/minigames"

// Box is the box with this top left corner and size, in board units. [minigames.Around] makes one from its centre.
func Box(x, y, w, h float64) minigames.Box { return minigames.Box{X: x, Y: y, W: w, H: h} }

// Middle is a box of this size in the centre of another.
func Middle(of minigames.Box, w, h float64) minigames.Box {
	x, y := of.Centre()
	return minigames.Around(x, y, w, h)
}

// Grid divides an area into equal cells, numbered from 0 along each row from the top left.
// Columns and Rows must be at least 1.
type Grid struct {
	Area          minigames.Box
	Columns, Rows int
	// Gap is the space between cells, with half of it left around the outside. A click in it goes to the nearer cell.
	Gap float64
}

// Cell is the box to draw for a cell, without the gap. An index past the last cell gives a box below the area.
func (g Grid) Cell(index int) minigames.Box {
	w, h := g.Area.W/float64(g.Columns), g.Area.H/float64(g.Rows)
	column, row := float64(index%g.Columns), float64(index/g.Columns)
	return Box(g.Area.X+float64(column*w), g.Area.Y+float64(row*h), w, h).Inset(float64(g.Gap / 2))
}

// At is the cell that a click is in. It is false for a click outside the area, and for any other kind of input.
func (g Grid) At(in minigames.Input) (index int, ok bool) {
	if in.Kind != minigames.Point || !g.Area.Contains(in.X, in.Y) {
		return 0, false
	}
	column := int((float64(in.X) - g.Area.X) * float64(g.Columns) / g.Area.W)
	row := int((float64(in.Y) - g.Area.Y) * float64(g.Rows) / g.Area.H)
	return row*g.Columns + column, true
}
