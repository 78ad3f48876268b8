package testclient

import "slices"

// MapSide is a map's width and height in pixels.
const MapSide = 128

// Map is the picture on a filled map, which has north at the top.
type Map struct {
	// Pixels are row by row. Each is four times a base colour, plus a shade.
	Pixels [MapSide * MapSide]byte
	Icons  []MapIcon
}

// MapIcon is a marker, such as the player's arrow.
type MapIcon struct {
	Type int     // 0 is a player
	X, Y float64 // in pixels
	Yaw  float64
}

// Color names a pixel's base colour, whatever its shade. It is "other" for most, and "clear" off the map.
func (m *Map) Color(x, y int) string {
	if min(x, y) < 0 || max(x, y) >= MapSide {
		return "clear"
	}
	names := [64]string{
		0: "clear", 1: "grass", 2: "sand", 4: "red", 7: "leaves", 8: "white", 11: "stone", 12: "water", 29: "black",
		30: "gold",
	}
	if name := names[m.Pixels[y*MapSide+x]/4]; name != "" {
		return name
	}
	return "other"
}

// HeldMap returns the map in either hand, or nil if there is none or it has not been sent.
func (c *Client) HeldMap() *Map {
	return view(c, func() *Map {
		for _, held := range c.inventory.hands() {
			if m := c.level.maps[held.MapID]; m != nil && held.hasMap && held.Type == "filled_map" {
				return &Map{m.Pixels, slices.Clone(m.Icons)}
			}
		}
		return nil
	})
}

func (c *Client) mapData(r *reader) {
	const scales, iconTypes, colors = 5, 35, 62
	id := r.varInt()
	r.within("map scale", r.u8(), scales)
	r.boolean() // locked
	if c.level.maps[id] == nil {
		c.level.maps[id] = &Map{}
	}
	m := c.level.maps[id]
	if r.boolean() {
		m.Icons = nil
		for range r.count() {
			pixel := func() float64 { return float64(r.i8()+MapSide) / 2 }
			icon := MapIcon{r.enum("map icon", iconTypes), pixel(), pixel(), float64(r.u8()&15) * 22.5}
			m.Icons = append(m.Icons, icon)
			if r.boolean() {
				c.text(r)
			}
		}
	}
	width := r.u8()
	if width == 0 {
		return
	}
	height, left, top, pixels := r.u8(), r.u8(), r.u8(), r.blob()
	if left+width > MapSide || top+height > MapSide || len(pixels) != width*height {
		r.failf("%d pixels do not make a patch of %d by %d at %d, %d of a map", len(pixels), width, height, left, top)
		return
	}
	for i, pixel := range pixels {
		r.within("map colour", int(pixel)/4, colors)
		m.Pixels[(top+i/width)*MapSide+left+i%width] = pixel
	}
}
