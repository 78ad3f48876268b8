package kit

import "github.com/contesthall/contesthall/minigames"

// Path is a move at constant speed from one box at Start to another at End. The boxes may differ in size.
type Path struct {
	From, To   minigames.Box
	Start, End minigames.Millis
}

// At is the box at a time: From until Start, and To from End on. Judge a click against At(in.At).
func (p Path) At(now minigames.Millis) minigames.Box {
	switch {
	case now >= p.End:
		return p.To
	case now <= p.Start:
		return p.From
	}
	return p.From.Toward(p.To, float64(now-p.Start)/float64(p.End-p.Start))
}

// Move sets a shape's box to At(now) and, between Start and End, makes it glide to the end. It returns the shape.
// Call it in every scene with the same path and shape key, and the client animates the move with no more packets.
func (p Path) Move(shape *minigames.Shape, now minigames.Millis) *minigames.Shape {
	shape.Box = p.At(now)
	if now >= p.Start && now < p.End {
		shape.Glide(p.To, p.End)
	}
	return shape
}
