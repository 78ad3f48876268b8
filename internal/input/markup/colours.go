package markup

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

type colour struct {
	name, code string
	rgb        uint32
}

func namedColours() [16]colour {
	return [...]colour{
		{"black", "&0", 0x000000}, {"dark_blue", "&1", 0x0000aa}, {"dark_green", "&2", 0x00aa00},
		{"dark_aqua", "&3", 0x00aaaa}, {"dark_red", "&4", 0xaa0000}, {"dark_purple", "&5", 0xaa00aa},
		{"gold", "&6", 0xffaa00}, {"gray", "&7", 0xaaaaaa}, {"dark_gray", "&8", 0x555555},
		{"blue", "&9", 0x5555ff}, {"green", "&a", 0x55ff55}, {"aqua", "&b", 0x55ffff},
		{"red", "&c", 0xff5555}, {"light_purple", "&d", 0xff55ff}, {"yellow", "&e", 0xffff55},
		{"white", "&f", 0xffffff},
	}
}

// findColour reads a name or #rrggbb.
func findColour(written string) (colour, bool) {
	if isHex(written) {
		rgb, err := strconv.ParseUint(written[1:], 16, 32)
		return colour{code: "&" + written, rgb: uint32(rgb)}, err == nil
	}
	written = strings.Replace(written, "grey", "gray", 1)
	for _, named := range namedColours() {
		if named.name == written {
			return named, true
		}
	}
	return colour{}, false
}

// A blend spreads colours evenly over the units of a gradient or a rainbow.
type blend struct {
	stops        []uint32 // two or more
	length, used int
}

// newBlend reads the arguments of <gradient> or <rainbow>. It is nil if they are at fault.
func (r *reader) newBlend(t tag, written string) *blend {
	arguments := t.arguments
	if last := len(arguments) - 1; last >= 0 && len(arguments[last]) < len("rrggbb") {
		if phase, err := strconv.ParseFloat(strings.TrimPrefix(arguments[last], "!"), 64); err == nil {
			if phase != 0 {
				r.problemf("the phase in %.60q is ignored; remove it, and list a gradient's colours in order", written)
			}
			arguments = arguments[:last]
		}
	}
	var stops []uint32
	switch {
	case t.name == "rainbow":
		stops = []uint32{0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff}
		if len(t.arguments) > 0 && strings.HasPrefix(t.arguments[0], "!") {
			slices.Reverse(stops[1:])
		}
		return &blend{stops: stops}
	case len(arguments) == 0:
		return &blend{stops: []uint32{0xffffff, 0x000000}}
	}
	for _, argument := range arguments {
		if stop, ok := findColour(argument); ok {
			stops = append(stops, stop.rgb)
		}
	}
	if len(stops) < max(len(arguments), 2) {
		r.problemf("%.60q is shown as it is; give two or more colours, as in <gradient:#ff8800:yellow>", written)
		return nil
	}
	return &blend{stops: stops}
}

// next gives the code of the next unit's colour.
func (b *blend) next() string {
	at := float64(b.used*(len(b.stops)-1)) / float64(max(b.length-1, 1))
	b.used++
	from := min(int(at), len(b.stops)-2)
	var rgb uint32
	for shift := 0; shift < 24; shift += 8 {
		low, high := float64(b.stops[from]>>shift&0xff), float64(b.stops[from+1]>>shift&0xff)
		rgb |= uint32(math.Round(low+(high-low)*(at-float64(from)))) << shift
	}
	return fmt.Sprintf("&#%06x", rgb)
}
