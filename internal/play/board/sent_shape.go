package board

import (
	"encoding/hex"
	"hash/maphash"
	"math"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

const (
	ringSides = 16
	// fontPixel is a text display's pixel at scale 1, in blocks.
	fontPixel = 0.025
	// With a lone space for its text, a text display is just a backdrop: a quad five font pixels wide and a
	// line high, with its origin quadLeft of the way in from its bottom left corner.
	quadWidth, quadLeft = 5 * fontPixel, 0.4
	// flat presses a block's icon into this share of the gap between layers. Thinner, its own faces flicker from afar.
	flat = 0.5
	// neverWrap is a line width, in font pixels, that leaves line breaks to FitText.
	neverWrap = 10_000
)

// sentShape is a shape as it was last sent to one client: one entity, or a ring's sixteen.
type sentShape struct {
	kind   minigames.ShapeKind
	color  minigames.Color
	layer  int32
	entity int32
	// details is nil for a rectangle, which most shapes are.
	*details
	motion motion
}

// details are the fields of an icon, a ring or a text.
type details struct {
	// look stands for the item, the thickness or the label.
	look      fingerprint.Sum
	item      string
	thickness float64
	// sides are a ring's entities after the first.
	sides *[ringSides - 1]int32
	align minigames.Align
	lines int
	words TextBlock
}

// entities yields each of the shape's parts, and its id.
func (s *sentShape) entities(yield func(part int, entity int32) bool) {
	if !yield(0, s.entity) || s.kind != minigames.RingShape {
		return
	}
	for i, entity := range s.sides {
		if !yield(i+1, entity) {
			return
		}
	}
}

func entityType(kind minigames.ShapeKind) string {
	if kind == minigames.IconShape {
		return "item_display"
	}
	return "text_display"
}

// looksLike ignores where a shape is.
func (s *sentShape) looksLike(shape *minigames.Shape, seed maphash.Seed) bool {
	return s.color == shape.Color && int(s.layer) == shape.Layer && (s.details == nil || s.look == lookOf(shape, seed))
}

// appendFixed adds the fields that one of the shape's entities keeps for life. Any text is put in span.
func (s *sentShape) appendFixed(fields []protocol.Field, part int, span *[1]text.Span) []protocol.Field {
	fields = append(fields, protocol.Brightness(15, 15))
	switch s.kind {
	case minigames.IconShape:
		// The client turns an item display half round, which would show a mirror image.
		return append(fields, protocol.DisplayView(protocol.ViewGUI), protocol.LeftRotation(0, 1, 0, 0))
	case minigames.TextShape:
		return append(fields, protocol.Background(0), protocol.LineWidth(neverWrap))
	case minigames.RingShape:
		sin, cos := math.Sincos(ringAngle(part) / 2)
		fields = append(fields, protocol.LeftRotation(0, 0, float32(sin), float32(cos)))
	}
	span[0] = text.Span{Text: " "}
	return append(fields, protocol.DisplayText(span[:]))
}

// appendLook adds the fields for the shape's colour, item or words. Words are put in span.
func (s *sentShape) appendLook(fields []protocol.Field, span *[1]text.Span) []protocol.Field {
	switch s.kind {
	case minigames.IconShape:
		return append(fields, protocol.DisplayItem(s.item, false))
	case minigames.TextShape:
		rgb := [...]byte{byte(s.color >> 16), byte(s.color >> 8), byte(s.color)}
		span[0] = text.Span{Text: strings.Join(s.words.Lines, "\n"), Color: "#" + hex.EncodeToString(rgb[:])}
		flags := [...]protocol.TextFlag{
			minigames.Centred: 0, minigames.Left: protocol.TextAlignLeft, minigames.Right: protocol.TextAlignRight,
		}
		return append(fields, protocol.DisplayText(span[:]), protocol.TextFlags(flags[s.align]))
	}
	return append(fields, protocol.Background(0xff000000|uint32(s.color)))
}

func ringAngle(part int) float64 { return 2 * math.Pi * float64(part) / ringSides }

// transform is the translation and scale that put one of the shape's entities at the end of its motion.
func (s *sentShape) transform(on plane, headroom float64, part int) (translation, scale protocol.Field) {
	box := s.motion.to
	quadHeight := (text.LineHeight + headroom) * fontPixel
	w, h := max(box.W, 0)*on.unit, max(box.H, 0)*on.unit
	x, y := on.point(box.Centre())
	fields := func(x, y, scaleX, scaleY, scaleZ float64) (protocol.Field, protocol.Field) {
		return protocol.Translation(float32(x), float32(y), float32(on.depth)),
			protocol.Scale(float32(scaleX), float32(scaleY), float32(scaleZ))
	}
	switch s.kind {
	case minigames.IconShape:
		return fields(x, y, w, h, flat*on.gap)
	case minigames.TextShape:
		filled, pixel := s.words.Place(box, s.lines, s.align)
		x, y = on.point(filled.X+(filled.W-pixel)/2, filled.Y+filled.H+headroom*pixel)
		size := pixel * on.unit / fontPixel
		return fields(x, y, size, size, 1)
	case minigames.RingShape:
		// Each side is a quad lying below the centre, then turned about it.
		thickness := s.thickness * on.unit
		outer := (w + thickness) / 2
		side := 2 * outer * math.Tan(math.Pi/ringSides)
		along, out := (quadLeft-0.5)*side, -outer
		sin, cos := math.Sincos(ringAngle(part))
		return fields(x+along*cos-out*sin, y+along*sin+out*cos, side/quadWidth, thickness/quadHeight, 1)
	}
	return fields(x+(quadLeft-0.5)*w, y-h/2, w/quadWidth, h/quadHeight, 1)
}
