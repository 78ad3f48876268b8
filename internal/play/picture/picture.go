// Package picture draws boards and arenas as images, and replays as animated GIFs.
package picture

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// Painter draws scenes in one language. Goroutines may share one.
type Painter struct {
	language *lang.Language
	font     font
	sprites  map[string]sprite
}

// NewPainter loads the font and the sprites.
func NewPainter(language *lang.Language) (*Painter, error) {
	sprites, err := loadSprites()
	return &Painter{language: language, font: newFont(), sprites: sprites}, err
}

// HasSprite reports whether an item has a drawing of its own. Others show as a grey block with their initials.
func (p *Painter) HasSprite(item string) bool {
	_, ok := p.sprites[bareName(item)]
	return ok
}

func bareName(item string) string { return strings.TrimPrefix(item, "minecraft:") }

// Paint draws a scene this many pixels wide.
func (p *Painter) Paint(scene *minigames.Scene, width int) *image.RGBA {
	return p.repaint(nil, scene, width)
}

// repaint reuses an image of the same width, unless it is nil.
func (p *Painter) repaint(spare *image.RGBA, scene *minigames.Scene, width int) *image.RGBA {
	if spare == nil {
		spare = image.NewRGBA(image.Rect(0, 0, width, width*minigames.Height/minigames.Width))
	}
	clear(spare.Pix)
	c := canvas{spare, float64(width) / minigames.Width}
	byLayer := slices.SortedStableFunc(slices.Values(scene.Shapes), func(a, b minigames.Shape) int {
		return cmp.Compare(a.Layer, b.Layer)
	})
	for _, shape := range byLayer {
		switch shape.Kind {
		case minigames.RectShape:
			c.fill(shape.Box, shape.Color)
		case minigames.RingShape:
			c.ring(shape)
		case minigames.IconShape:
			p.icon(c, shape)
		case minigames.TextShape:
			p.text(c, shape, p.language.Label(scene.Game, shape.Label))
		}
	}
	return c.RGBA
}

func (p *Painter) icon(c canvas, shape minigames.Shape) {
	drawn, ok := p.sprites[bareName(shape.Item)]
	if !ok {
		drawn = sprite{rows: p.sprites["stone"].rows, colors: []minigames.Color{0xb0b0b0, 0x8c8c8c}}
	}
	w, h := shape.Box.W/float64(len(drawn.rows)), shape.Box.H/float64(len(drawn.rows))
	for y, row := range drawn.rows {
		for x := range len(row) {
			if shade, visible := drawn.color(row[x]); visible {
				c.fill(minigames.Box{X: shape.Box.X + float64(x)*w, Y: shape.Box.Y + float64(y)*h, W: w, H: h}, shade)
			}
		}
	}
	if !ok {
		inner := kit.Middle(shape.Box, 0.8*shape.Box.W, 0.55*shape.Box.H)
		p.text(c, minigames.Shape{Box: inner, Color: kit.White}, initials(bareName(shape.Item)))
	}
}

// initials tell apart the items that have no sprite: "GA" for golden_axe, and "Eg" for egg.
func initials(item string) string {
	words := strings.FieldsFunc(item, func(r rune) bool { return r == '_' })
	switch len(words) {
	case 0:
		return ""
	case 1:
		letters := []rune(words[0])
		return strings.ToUpper(string(letters[0])) + string(letters[1:min(len(letters), 2)])
	}
	return strings.ToUpper(string([]rune(words[0])[0]) + string([]rune(words[len(words)-1])[0]))
}

func (p *Painter) text(c canvas, shape minigames.Shape, words string) {
	block := board.FitText(words, shape.Box, shape.Lines)
	filled, pixel := block.Place(shape.Box, shape.Lines, shape.Align)
	dot := func(x, y float64) { c.fill(minigames.Box{X: x, Y: y, W: pixel, H: pixel}, shape.Color) }
	for i, line := range block.Lines {
		slack := filled.W - float64(text.Width(line))*pixel
		x := filled.X + pixel/2
		switch shape.Align {
		case minigames.Left:
		case minigames.Right:
			x += slack
		default:
			x += slack / 2
		}
		y := filled.Y + float64(i*text.LineHeight+1)*pixel
		for _, r := range line {
			columns, accented := p.font.glyph(r)
			for column, bits := range columns {
				for row := range 8 {
					if bits>>row&1 == 1 {
						dot(x+float64(column)*pixel, y+float64(row)*pixel)
					}
				}
			}
			if accented {
				dot(x+float64((len(columns)+1)/2)*pixel, y-pixel/2)
			}
			x += float64(text.CharWidth(r)) * pixel
		}
	}
}

// canvas is an image drawn on in board units.
type canvas struct {
	*image.RGBA
	scale float64
}

func rgba(c minigames.Color) color.RGBA {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
}

func (c canvas) pixels(box minigames.Box) image.Rectangle {
	round := func(units float64) int { return int(math.Round(units * c.scale)) }
	return image.Rect(round(box.X), round(box.Y), round(box.X+box.W), round(box.Y+box.H))
}

func (c canvas) fill(box minigames.Box, shade minigames.Color) {
	draw.Draw(c.RGBA, c.pixels(box), image.NewUniform(rgba(shade)), image.Point{}, draw.Src)
}

func (c canvas) ring(shape minigames.Shape) {
	centreX, centreY := shape.Box.Centre()
	area := c.pixels(shape.Box.Inset(-shape.Thickness)).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			distance := math.Hypot((float64(x)+0.5)/c.scale-centreX, (float64(y)+0.5)/c.scale-centreY)
			if math.Abs(distance-shape.Box.W/2) <= shape.Thickness/2 {
				c.SetRGBA(x, y, rgba(shape.Color))
			}
		}
	}
}
