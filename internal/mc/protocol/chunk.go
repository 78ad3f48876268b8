package protocol

import (
	"math/bits"
	"slices"
)

// The overworld's blocks lie from MinY to MaxY, inclusive.
const (
	MinY = -64
	MaxY = 319
)

const (
	sections      = (MaxY + 1 - MinY) / 16
	sectionBlocks = 16 * 16 * 16
	lightSections = sections + 2 // one more below the world and one above
	lightBytes    = sectionBlocks / 2
)

// Chunk is a column of blocks, fully lit by the sky, and by block light around its blocks.
// Chests, signs, banners and heads are drawn, but blank.
// With only X and Z it is empty: the client draws a chunk only once it has all eight neighbours.
type Chunk struct {
	X, Z int32
	// Palette holds blocks written as for Version.Block.
	Palette []string
	// Index is the palette entry at a position in the world. It is asked for heights Low to High,
	// inclusive; all else is air.
	Index     func(x, y, z int) uint16
	Low, High int
}

func (p Chunk) encode(e *encoder) {
	e.play("level_chunk_with_light")
	e.Int32(p.X)
	e.Int32(p.Z)
	if e.version < v770 {
		e.Byte(tagCompound)
	}
	e.Byte(0) // no heightmaps

	body := encoder{version: e.version, tables: e.tables}
	blocks := column{Chunk: p, tables: e.tables, resolved: make([]chunkBlock, len(p.Palette))}
	var lit uint32
	var states [sectionBlocks]int32
	for i := range sections {
		clear(states[:])
		solid, fluid := blocks.fill(&states, MinY+16*i)
		if solid > 0 {
			lit |= 0b111 << i
		}
		body.section(&states, solid, fluid)
	}
	e.ByteArray(body.Buf)
	e.Count(blocks.entityCount)
	e.Raw(blocks.entities.Buf)
	e.light(lit)
}

func (e *encoder) section(states *[sectionBlocks]int32, solid, fluid int16) {
	e.Int16(solid)
	if e.version >= v775 {
		e.Int16(fluid)
	}
	palette := []int32{0}
	if solid > 0 {
		palette = paletteOf(states)
	}
	switch width := max(4, bits.Len(uint(len(palette)-1))); {
	case len(palette) == 1:
		e.singleValue(palette[0])
	case width <= 8:
		e.Byte(byte(width))
		e.varInts(palette)
		for i, state := range states {
			place, _ := slices.BinarySearch(palette, state)
			states[i] = int32(place)
		}
		e.packed(states[:], width)
	default:
		width = bits.Len32(uint32(e.tables.blockStates - 1))
		e.Byte(byte(width))
		e.packed(states[:], width)
	}
	e.singleValue(0) // plains, the first biome sent
}

// paletteOf lists a section's states in order, each once.
func paletteOf(states *[sectionBlocks]int32) (palette []int32) {
	for i, state := range states {
		if i > 0 && state == states[i-1] {
			continue
		}
		if place, known := slices.BinarySearch(palette, state); !known {
			palette = slices.Insert(palette, place, state)
		}
	}
	return palette
}

func (e *encoder) singleValue(id int32) {
	e.Byte(0)
	e.VarInt(id)
	if e.version < v770 {
		e.Count(0)
	}
}

// packed writes values from the low end of each long; none spans two.
func (e *encoder) packed(values []int32, width int) {
	perLong := 64 / width
	if e.version < v770 {
		e.Count((len(values) + perLong - 1) / perLong)
	}
	for group := range slices.Chunk(values, perLong) {
		var long int64
		for i, value := range group {
			long |= int64(value) << (i * width)
		}
		e.Int64(long)
	}
}

// light writes full sky light everywhere, and full block light in the sections of the mask lit.
func (e *encoder) light(lit uint32) {
	const all = 1<<lightSections - 1
	for _, mask := range [...]uint32{all, lit, 0, all &^ lit} {
		e.lightMask(mask)
	}
	full := slices.Repeat([]byte{0xFF}, lightBytes)
	for _, arrays := range [...]int{lightSections, bits.OnesCount32(lit)} {
		e.Count(arrays)
		for range arrays {
			e.ByteArray(full)
		}
	}
}

func (e *encoder) lightMask(mask uint32) {
	switch {
	case mask == 0:
		e.Count(0)
	case e.version < v777:
		e.Count(1)
		e.Int64(int64(mask))
	default:
		e.Count((bits.Len32(mask) + 7) / 8)
		for ; mask != 0; mask >>= 8 {
			e.Byte(byte(mask))
		}
	}
}

// ChunkCenter is the chunk around which the client keeps chunks.
type ChunkCenter struct{ X, Z int32 }

func (p ChunkCenter) encode(e *encoder) {
	e.play("set_chunk_cache_center")
	e.VarInt(p.X)
	e.VarInt(p.Z)
}

// ForgetChunk unloads a chunk.
type ForgetChunk struct{ X, Z int32 }

func (p ForgetChunk) encode(e *encoder) {
	e.play("forget_level_chunk")
	e.Int32(p.Z)
	e.Int32(p.X)
}
