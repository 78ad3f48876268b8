package protocol

import "math"

// MapSide is a map's width and height in pixels.
const MapSide = 128

// MapData changes the map that an Item with the same MapID shows.
type MapData struct {
	MapID int32
	// Arrow replaces the map's icons. With nil it has none.
	Arrow *MapArrow
	// Pixels, if any, replace a rectangle that is Width wide, row by row, from its top left corner at X and Y.
	Pixels      []byte
	X, Y, Width int
}

// MapArrow is the player's marker, at a pixel.
type MapArrow struct {
	X, Y float64
	Yaw  float32
}

func (p MapData) encode(e *encoder) {
	e.play("map_item_data")
	e.VarInt(p.MapID)
	e.Byte(0)    // scale
	e.Bool(true) // locked
	e.Bool(true) // icons follow
	if p.Arrow == nil {
		e.Count(0)
	} else {
		e.Count(1)
		e.VarInt(0) // a player
		for _, pixel := range [...]float64{p.Arrow.X, p.Arrow.Y} {
			e.Byte(byte(int8(min(max(math.Round(2*pixel)-MapSide, math.MinInt8), math.MaxInt8))))
		}
		e.Byte(byte(int(math.Round(float64(p.Arrow.Yaw)/22.5)) & 15))
		e.Bool(false) // no name
	}
	if len(p.Pixels) == 0 {
		e.Byte(0)
		return
	}
	e.Raw([]byte{byte(p.Width), byte(len(p.Pixels) / p.Width), byte(p.X), byte(p.Y)})
	e.ByteArray(p.Pixels)
}

// MapColor is the pixel nearest to a colour given as 0xRRGGBB. The pixel 0 is clear.
func MapColor(rgb uint32) (pixel byte) {
	bases := [...]struct {
		id  byte
		rgb uint32
	}{
		{1, 0x7fb238}, {2, 0xf7e9a3}, {4, 0xff0000}, {7, 0x007c00}, {8, 0xffffff}, {11, 0x707070}, {12, 0x4040ff},
		{29, 0x191919}, {30, 0xfaee4d},
	}
	least := math.MaxInt
	for _, base := range bases {
		for shade, brightness := range [...]int{180, 220, 255, 135} {
			distance := 0
			for shift := 0; shift < 24; shift += 8 {
				off := int(base.rgb>>shift&0xFF)*brightness/255 - int(rgb>>shift&0xFF)
				distance += off * off
			}
			if distance < least {
				least, pixel = distance, base.id*4+byte(shade)
			}
		}
	}
	return pixel
}
