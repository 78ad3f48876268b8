package games

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

type kind int

const (
	rect kind = iota
	ring
	icon
	words
)

// figure is something seen on the board, by its centre and size in board units. Words have no width.
type figure struct {
	kind       kind
	x, y, w, h float64
	colour     uint32
	// name is an icon's item, or the words.
	name string
	id   int
}

func (f figure) left() float64 { return f.x - f.w/2 }
func (f figure) top() float64  { return f.y - f.h/2 }

func (f figure) covers(x, y float64) bool {
	return math.Abs(x-f.x) <= f.w/2 && math.Abs(y-f.y) <= f.h/2
}

func (f figure) number() int {
	n, _ := strconv.Atoi(f.name)
	return n
}

func near(a, b float64) bool { return math.Abs(a-b) < 1.5 }

// seenBoard is a board as it looks from a player's eyes.
type seenBoard []figure

func (s seenBoard) where(fits func(figure) bool) (found seenBoard) {
	for _, f := range s {
		if fits(f) {
			found = append(found, f)
		}
	}
	return found
}

func (s seenBoard) of(k kind) seenBoard { return s.where(func(f figure) bool { return f.kind == k }) }

func (s seenBoard) coloured(colour uint32) seenBoard {
	return s.where(func(f figure) bool { return f.kind <= ring && f.colour == colour })
}

func (s seenBoard) sized(w, h float64) seenBoard {
	return s.where(func(f figure) bool { return near(f.w, w) && near(f.h, h) })
}

func (s seenBoard) named(name string) seenBoard {
	return s.where(func(f figure) bool { return f.name == name })
}

// within keeps the figures whose centres lie in a box, from left to right.
func (s seenBoard) within(left, top, right, bottom float64) seenBoard {
	found := s.where(func(f figure) bool { return f.x >= left && f.x <= right && f.y >= top && f.y <= bottom })
	slices.SortStableFunc(found, func(a, b figure) int { return cmp.Compare(a.x, b.x) })
	return found
}

func (s seenBoard) says(part string) bool { return strings.Contains(s.String(), part) }

func (s seenBoard) String() string {
	var all []string
	for _, f := range s.of(words) {
		all = append(all, f.name)
	}
	return strings.Join(all, " | ")
}

// How the client draws displays.
const (
	fontPixel         = 0.025
	leftRotationIndex = 13
	// A text display that holds one space has a background that spans these blocks at scale 1.
	quadLeft, quadRight = -0.05, 0.075
)

// frame is the board's place in the world, taken from its backdrop: the largest quad in front of the player.
type frame struct {
	eye, origin, right, forward testclient.Vec
	// On a plane one block from the eye, the backdrop's top left corner is at (left, top),
	// and a board unit is this long.
	left, top, unit float64
	// headroom is the extra pixel that 1.21.1 gives a text's background.
	headroom float64
}

func dot(a, b testclient.Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

func isQuad(e testclient.Entity) bool { return e.Type == "text_display" && e.Text == " " }

func findFrame(c *testclient.Client, displays []testclient.Entity) (found frame, ok bool) {
	me := c.Player()
	for _, e := range displays {
		sin, cos := math.Sincos(e.Yaw * math.Pi / 180)
		f := frame{
			eye: me.Eye, origin: e.Position,
			right: testclient.Vec{X: cos, Z: sin}, forward: testclient.Vec{X: sin, Z: -cos}, unit: 1,
		}
		if c.Protocol() == 767 {
			f.headroom = 1
		}
		// A text display cannot be seen from behind.
		if !isQuad(e) || me.Vehicle == 0 || dot(e.Position.Sub(me.Eye), f.forward) <= 0 {
			continue
		}
		if backdrop := f.read(e); backdrop.w*backdrop.h > found.unit*found.unit*800*600 {
			f.left, f.top, f.unit = backdrop.left(), -backdrop.top(), backdrop.w/800
			found, ok = f, true
		}
	}
	return found, ok
}

// read projects an entity onto the board.
func (f frame) read(e testclient.Entity) figure {
	line := (10 + f.headroom) * fontPixel
	seen := figure{kind: icon, name: e.Item.Type, id: e.ID, w: e.Scale.X, h: e.Scale.Y}
	var x, y float64
	switch {
	case isQuad(e):
		seen = figure{
			kind: rect, colour: e.Background & 0xffffff, id: e.ID,
			w: (quadRight - quadLeft) * e.Scale.X, h: line * e.Scale.Y,
		}
		along, up := (quadLeft+quadRight)/2*e.Scale.X, seen.h/2
		turn, turned := e.Metadata[leftRotationIndex]
		sin, cos := math.Sincos(2 * math.Atan2(turn.Floats[2], turn.Floats[3]))
		if x, y = along*cos-up*sin, along*sin+up*cos; turned {
			seen.kind = ring
		}
	case e.Type == "text_display":
		pixel := fontPixel * e.Scale.Y
		seen = figure{kind: words, name: e.Text, id: e.ID, h: 10 * pixel * float64(1+strings.Count(e.Text, "\n"))}
		x, y = pixel/2, f.headroom*pixel+seen.h/2
	}
	offset := e.Position.Sub(f.eye)
	depth := dot(offset, f.forward) - e.Translation.Z
	seen.x = ((dot(offset, f.right)+e.Translation.X+x)/depth - f.left) / f.unit
	seen.y = (f.top - (offset.Y+e.Translation.Y+y)/depth) / f.unit
	seen.w, seen.h = seen.w/depth/f.unit, seen.h/depth/f.unit
	return seen
}

// point is a place in the world on the line from the eye through a point of the board.
func (f frame) point(x, y float64) testclient.Vec {
	return f.eye.Add(f.forward).Add(f.right.Mul(f.left + x*f.unit)).Add(testclient.Vec{Y: f.top - y*f.unit})
}

// see reads the client's board, which is empty if it has none.
func see(c *testclient.Client) (seenBoard, frame) {
	displays := c.Entities("text_display", "item_display")
	f, ok := findFrame(c, displays)
	if !ok {
		return nil, f
	}
	var seen seenBoard
	sides := map[[2]uint32]seenBoard{}
	for _, e := range displays {
		if e.Position != f.origin {
			continue
		}
		if shape := f.read(e); shape.kind == ring {
			key := [2]uint32{shape.colour, math.Float32bits(float32(e.Translation.Z))}
			sides[key] = append(sides[key], shape)
		} else {
			seen = append(seen, shape)
		}
	}
	for _, all := range sides {
		seen = append(seen, joinRing(all))
	}
	return seen, f
}

// joinRing is the circle through the centres of its sides.
func joinRing(sides seenBoard) figure {
	whole, n := figure{kind: ring, colour: sides[0].colour, id: sides[0].id}, float64(len(sides))
	for _, side := range sides {
		whole.x, whole.y = whole.x+side.x/n, whole.y+side.y/n
	}
	for _, side := range sides {
		whole.w += 2 * math.Hypot(side.x-whole.x, side.y-whole.y) / n
	}
	whole.h = whole.w
	return whole
}
