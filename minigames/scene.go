package minigames

import "strconv"

// The board's size. X runs to the right and Y downwards.
const (
	Width  = 800
	Height = 600
)

// Field is the part of the board that a game draws in. The run draws the name, status, points
// and time above it, and the hint or the latest feedback below.
func Field() Box { return Box{0, 60, Width, 480} }

// Box is a rectangle, by its top left corner and size.
type Box struct{ X, Y, W, H float64 }

// Around is the box of this size centred on a point.
func Around(x, y, w, h float64) Box { return Box{x - w/2, y - h/2, w, h} }

// Centre is the middle of the box.
func (b Box) Centre() (x, y float64) { return b.X + float64(b.W/2), b.Y + float64(b.H/2) }

// Contains includes the top and left edges only.
func (b Box) Contains(x, y int) bool {
	return float64(x) >= b.X && float64(x) < b.X+b.W && float64(y) >= b.Y && float64(y) < b.Y+b.H
}

// Inset shrinks the box by a margin on every side, or grows it by a negative one.
func (b Box) Inset(margin float64) Box {
	return Box{b.X + margin, b.Y + margin, b.W - margin - margin, b.H - margin - margin}
}

// Toward is the box a fraction of the way to another.
func (b Box) Toward(to Box, fraction float64) Box {
	mix := func(from, to float64) float64 { return from + float64((to-from)*fraction) }
	return Box{mix(b.X, to.X), mix(b.Y, to.Y), mix(b.W, to.W), mix(b.H, to.H)}
}

// Color is 0xRRGGBB. Shapes are opaque, since the client sorts see-through ones badly.
type Color uint32

// Key tells a shape from the others, and follows it from one scene to the next. A shape that keeps
// its key and motion costs nothing to show again.
type Key struct {
	Name  string
	Index int
}

// ShapeKind is what a shape looks like.
type ShapeKind uint8

// The kinds of shape.
const (
	RectShape ShapeKind = iota
	// RingShape is the circle that fills its square box, drawn as a line. It costs sixteen rectangles.
	RingShape
	// IconShape is a Minecraft item as an inventory shows it.
	IconShape
	// TextShape is as tall as its box, and shrinks if it is too wide for it.
	TextShape
)

// Layers, from the back. Shapes that overlap need different layers, or they flicker in the world.
// Rectangles start on RectLayer and may take any up to TopLayer; layer 0 is the board itself.
const (
	RectLayer = 1
	RingLayer = 7
	IconLayer = 8
	TextLayer = 12
	TopLayer  = 15
)

// Align places text in its box.
type Align uint8

// The alignments.
const (
	Centred Align = iota
	Left
	Right
)

// Shape is one thing on the board.
type Shape struct {
	Key   Key
	Kind  ShapeKind
	Align Align
	// Target shapes are highlighted under the crosshair.
	Target bool
	Layer  int
	Color  Color
	// Box is where the shape is now. If it has a To, and Until is later than now, it is moving steadily
	// to get there then.
	Box, To Box
	Until   Millis
	// Thickness is a ring's line, centred on its circle.
	Thickness float64
	Item      string
	Label     Label
	// Lines is how many lines a text may wrap to, sharing the box's height; 0 means 1.
	Lines int
}

// On moves the shape to a layer.
func (s *Shape) On(layer int) *Shape { s.Layer = layer; return s }

// Glide sets the shape moving, so that the client animates it. Keep to and until the same from
// scene to scene; follow a curve as straight pieces of 100 ms or more.
func (s *Shape) Glide(to Box, until Millis) *Shape { s.To, s.Until = to, until; return s }

// AsTarget marks the shape as something to point at.
func (s *Shape) AsTarget() *Shape { s.Target = true; return s }

// Aligned sets a text's alignment.
func (s *Shape) Aligned(align Align) *Shape { s.Align = align; return s }

// Wrapped lets a text take up to this many lines.
func (s *Shape) Wrapped(lines int) *Shape { s.Lines = lines; return s }

// Label is words to show, in the viewer's language. Labels are comparable.
type Label struct {
	// Message names one of the game's [Definition.Texts], or else one that all boards share.
	Message string
	// Literal is shown as it is when there is no Message: a number, a letter, a name.
	Literal string
	Values  [3]Value
}

// Value fills the placeholder of that name.
type Value struct{ Name, Text string }

// Say is the label for a message.
func Say(message string) Label { return Label{Message: message} }

// Literal is a label that is never translated.
func Literal(text string) Label { return Label{Literal: text} }

// Number is a label that holds only a number.
func Number(n int) Label { return Literal(strconv.Itoa(n)) }

// With fills a placeholder with a number. A label holds three at most.
func (l Label) With(name string, n int) Label { return l.WithText(name, strconv.Itoa(n)) }

// WithText fills a placeholder with text.
func (l Label) WithText(name, text string) Label {
	for i := range l.Values {
		if l.Values[i].Name == "" {
			l.Values[i] = Value{name, text}
			break
		}
	}
	return l
}

// Sound is a Minecraft sound event, such as "block.note_block.bell", at a pitch from 0.5 to 2.
type Sound struct {
	Name  string
	Pitch float64
}

// Cue is a sound at a scene time.
type Cue struct {
	At Millis
	Sound
}

// Scene is what one board shows at one moment. A *Shape from its methods is valid until the next is added.
type Scene struct {
	// Game is the id of the game whose texts the labels name.
	Game   string
	Shapes []Shape
	// Kept is how many of the last scene's first shapes come before Shapes, unchanged. Only [Run.Redraw] keeps any.
	Kept int
	// Cues are the sounds to schedule. From [Run.Draw] each comes once, up to a tick early.
	Cues []Cue
	// Status is a few words above the field, such as the round.
	Status Label
	// Waving asks a hall's audience to join a wave whose crest is at Crest, from 0 (left) to 1.
	Waving bool
	Crest  float64
}

// Reset empties the scene for a game and keeps its memory.
func (s *Scene) Reset(game string) {
	*s = Scene{Game: game, Shapes: s.Shapes[:0], Cues: s.Cues[:0]}
}

func (s *Scene) add(name string, index int, kind ShapeKind, layer int, box Box, color Color) *Shape {
	s.Shapes = append(s.Shapes, Shape{})
	shape := &s.Shapes[len(s.Shapes)-1]
	shape.Key, shape.Kind, shape.Layer, shape.Box, shape.Color = Key{name, index}, kind, layer, box, color
	return shape
}

// Rect adds a filled rectangle, keyed by name and index.
func (s *Scene) Rect(name string, index int, box Box, color Color) *Shape {
	return s.add(name, index, RectShape, RectLayer, box, color)
}

// Ring adds a circle.
func (s *Scene) Ring(name string, index int, box Box, thickness float64, color Color) *Shape {
	shape := s.add(name, index, RingShape, RingLayer, box, color)
	shape.Thickness = thickness
	return shape
}

// Icon adds an item that exists in Minecraft 1.21.1.
func (s *Scene) Icon(name string, index int, box Box, item string) *Shape {
	shape := s.add(name, index, IconShape, IconLayer, box, 0)
	shape.Item = item
	return shape
}

// Text adds words.
func (s *Scene) Text(name string, index int, box Box, color Color, label Label) *Shape {
	shape := s.add(name, index, TextShape, TextLayer, box, color)
	shape.Label = label
	return shape
}

// Cue asks for a sound at a scene time. List it in every scene from shortly before that time until
// shortly after; listing it for longer is harmless, and it plays once.
func (s *Scene) Cue(at Millis, sound Sound) { s.Cues = append(s.Cues, Cue{at, sound}) }
