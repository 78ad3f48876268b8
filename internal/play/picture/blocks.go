package picture

import (
	_ "embed" // For blocks.txt.
	"strings"

	"github.com/contesthall/contesthall/minigames"
)

//go:embed blocks.txt
var blockRules string

// texels is how many squares of one colour lie along a block's edge.
const texels = 8

// look is how a kind of block is drawn.
type look struct {
	color, detail  minigames.Color
	pattern, shape string
	// parts lie within the cube from 0 to 1.
	parts []cuboid
}

// looks keeps the look of each block that it has been asked for.
type looks map[string]*look

// of is nil for a block that cannot be seen.
func (l looks) of(block string) *look {
	found, ok := l[block]
	if !ok {
		found = newLook(block)
		l[block] = found
	}
	return found
}

func newLook(block string) *look {
	name, properties, _ := strings.Cut(bareName(block), "[")
	if strings.Contains(properties, "lit=true") {
		name += "_lit"
	}
	l := &look{color: 0x8c8c8c, detail: 0x6c6c6c, shape: "cube"}
	if rule := blockRule("colour", name); rule != nil {
		l.color = hexColor(rule[0])
		if l.detail = dim(l.color, 0.72); rule[1] != "-" {
			l.detail = hexColor(rule[1])
		}
	}
	if rule := blockRule("pattern", name); rule != nil {
		l.pattern = rule[0]
	}
	if rule := blockRule("shape", name); rule != nil {
		l.shape = rule[0]
	}
	if l.parts = shapeParts(l.shape, properties); l.parts == nil {
		return nil
	}
	return l
}

// blockRule is the rest of the first line of a kind that has one of the name's words, or nil.
func blockRule(kind, name string) []string {
	for line := range strings.Lines(blockRules) {
		if rest, ok := strings.CutPrefix(line, kind+" "); ok {
			words := strings.Fields(rest)
			for _, word := range words[1:] {
				if strings.Contains("_"+name+"_", "_"+word+"_") {
					return words
				}
			}
		}
	}
	return nil
}

// eighths is a cuboid by its corners, in eighths of a block.
func eighths(x1, y1, z1, x2, y2, z2 float64) cuboid {
	return cuboid{vec{x1, y1, z1}.times(1.0 / 8), vec{x2, y2, z2}.times(1.0 / 8)}
}

func shapeParts(shape, properties string) []cuboid {
	has := func(property string) bool { return strings.Contains(properties, property) }
	half := eighths(0, 0, 0, 8, 4, 8)
	if has("=top") {
		half = eighths(0, 4, 0, 8, 8, 8)
	}
	switch {
	case shape == "none":
		return nil
	case shape == "slab" && !has("=double"):
		return []cuboid{half}
	case shape == "stairs" && has("=east"):
		return []cuboid{half, eighths(4, 0, 0, 8, 8, 8)}
	case shape == "stairs" && has("=west"):
		return []cuboid{half, eighths(0, 0, 0, 4, 8, 8)}
	case shape == "stairs" && has("=south"):
		return []cuboid{half, eighths(0, 0, 4, 8, 8, 8)}
	case shape == "stairs":
		return []cuboid{half, eighths(0, 0, 0, 8, 8, 4)}
	case shape == "mat":
		return []cuboid{eighths(0, 0, 0, 8, 0.5, 8)}
	case shape == "fence" || shape == "post":
		parts := []cuboid{eighths(3, 0, 3, 5, 8, 5)}
		if has("east=true") {
			parts = append(parts, eighths(0, 5, 3.5, 8, 7, 4.5))
		}
		if has("south=true") {
			parts = append(parts, eighths(3.5, 5, 0, 4.5, 7, 8))
		}
		return parts
	case shape == "small" && has("hanging=true"):
		return []cuboid{eighths(2, 2, 2, 6, 6, 6), eighths(3.5, 6, 3.5, 4.5, 8, 4.5)}
	case shape == "small":
		return []cuboid{eighths(2, 0, 2, 6, 4, 6)}
	case shape == "tuft":
		return []cuboid{
			eighths(1, 0, 1, 3, 6, 3), eighths(5, 0, 1, 7, 7, 3), eighths(3, 0, 3, 5, 8, 5),
			eighths(1, 0, 5, 3, 7, 7), eighths(5, 0, 5, 7, 6, 7),
		}
	case shape == "plant":
		return []cuboid{
			eighths(1, 0, 5, 2, 3, 6), eighths(6, 0, 3, 7, 4, 4), eighths(3, 0, 3, 4, 4, 4), eighths(2, 4, 2, 5, 6, 5),
		}
	}
	return []cuboid{eighths(0, 0, 0, 8, 8, 8)}
}

// colorAt is that of a texel of a face, whose v runs upwards on a side.
func (l *look) colorAt(u, v int, side bool) minigames.Color {
	noise := uint32(u*73856093^v*19349663) * 2654435761 >> 28
	x, y := u&(texels-1), v&(texels-1)
	var marked bool
	switch l.pattern {
	case "smooth":
		return l.color
	case "turf":
		marked = side && y < texels-2
	case "spots":
		marked = noise < 5
	case "bricks":
		marked = y%4 == 0 || x == y/4*4
	case "trunk":
		marked = x%3 == 0 && noise > 2
	case "planks":
		return dim(l.color, 1-0.1*float64(y/2%2)-0.01*float64(noise%3))
	case "framed":
		marked = x == 0 || y == 0 || x == texels-1 || y == texels-1
	default:
		marked = (l.shape == "plant" || l.shape == "tuft") && (y >= 4 || !side)
	}
	if marked {
		return l.detail
	}
	return dim(l.color, 1-0.05*float64(noise%3))
}

func dim(c minigames.Color, light float64) minigames.Color { return mix(0, c, light) }

// mix is the colour a fraction of the way from one to another.
func mix(from, to minigames.Color, fraction float64) (mixed minigames.Color) {
	for shift := 0; shift < 24; shift += 8 {
		a, b := float64(from>>shift&0xff), float64(to>>shift&0xff)
		mixed |= minigames.Color(a+(b-a)*fraction) << shift
	}
	return mixed
}
