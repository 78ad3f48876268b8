package kit

import "github.com/contesthall/contesthall/minigames"

// Box is the box with this top left corner and size.
func Box(x, y, w, h float64) minigames.Box { return minigames.Box{X: x, Y: y, W: w, H: h} }

// Middle is a box of this size in the centre of another.
func Middle(of minigames.Box, w, h float64) minigames.Box {
	x, y := of.Centre()
	return minigames.Around(x, y, w, h)
}

// Grid is equal cells that fill an area, numbered along each row from the top left.
type Grid struct {
	Area          minigames.Box
	Columns, Rows int
	// Gap is the space drawn between cells. A click in it goes to the nearer cell.
	Gap float64
}

// Cell is the box to draw for a cell.
func (g Grid) Cell(index int) minigames.Box {
	w, h := g.Area.W/float64(g.Columns), g.Area.H/float64(g.Rows)
	column, row := float64(index%g.Columns), float64(index/g.Columns)
	return minigames.Box{X: g.Area.X + float64(column*w), Y: g.Area.Y + float64(row*h), W: w, H: h}.Inset(float64(g.Gap / 2))
}

// At is the cell that an input points at.
func (g Grid) At(in minigames.Input) (index int, ok bool) {
	if in.Kind != minigames.Point || !g.Area.Contains(in.X, in.Y) {
		return 0, false
	}
	column := int((float64(in.X) - g.Area.X) * float64(g.Columns) / g.Area.W)
	row := int((float64(in.Y) - g.Area.Y) * float64(g.Rows) / g.Area.H)
	return row*g.Columns + column, true
}

// PointAt is a click on the middle of a box.
func PointAt(box minigames.Box, at minigames.Millis) minigames.Input {
	x, y := box.Centre()
	return minigames.Input{At: at, Kind: minigames.Point, X: int(x), Y: int(y)}
}

// Path is a steady move between two boxes.
type Path struct {
	From, To   minigames.Box
	Start, End minigames.Millis
}

// At is the box at a time, resting at either end.
func (p Path) At(now minigames.Millis) minigames.Box {
	switch {
	case now >= p.End:
		return p.To
	case now <= p.Start:
		return p.From
	}
	return p.From.Toward(p.To, float64(now-p.Start)/float64(p.End-p.Start))
}

// Carry puts a shape where the path is now, moving if the path is.
func (p Path) Carry(shape *minigames.Shape, now minigames.Millis) *minigames.Shape {
	shape.Box = p.At(now)
	if now >= p.Start && now < p.End {
		shape.Glide(p.To, p.End)
	}
	return shape
}
