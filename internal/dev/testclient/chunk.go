package testclient

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

const (
	sectionBlocks = 4096
	sectionBiomes = 64
	lightBytes    = 2048
)

type chunk struct {
	sections []paletted
	changes  map[blockPos]int
}

// paletted is a section's blocks or biomes, still packed.
type paletted struct {
	width   int   // bits for each value
	palette []int // nil when the values are ids
	longs   []uint64
}

func (p paletted) at(i int) int {
	value := 0
	if p.width > 0 {
		perLong := 64 / p.width
		value = int(p.longs[i/perLong] >> (i % perLong * p.width) & (1<<p.width - 1))
	}
	if p.palette != nil {
		return p.palette[value]
	}
	return value
}

// histogram counts the first size values, and faults on one that is not below limit.
func (p paletted) histogram(r *reader, size, limit int) []int {
	counts := make([]int, limit)
	if p.width == 0 {
		counts[0] = size
	}
	for _, long := range p.longs {
		for n := min(size, 64/p.width); n > 0; n-- {
			value := int(long & (1<<p.width - 1))
			if value >= limit {
				r.within("packed value", value, limit)
				return nil
			}
			counts[value]++
			long >>= p.width
			size--
		}
	}
	return counts
}

// container describes one of the two uses of paletted.
type container struct {
	what               string
	size               int
	minWidth, maxWidth int // of an index into a palette
	ids                int
}

// paletted reads a container, and reports how often each id occurs in it.
func (c *Client) paletted(r *reader, kind container, occurs func(id, times int)) paletted {
	p := paletted{width: r.u8()}
	switch {
	case p.width == 0:
		p.palette = []int{r.enum(kind.what, kind.ids)}
	case p.width <= kind.maxWidth:
		p.width = max(p.width, kind.minWidth)
		p.palette = make([]int, r.within("palette length", r.count(), 1<<p.width+1))
		for i := range p.palette {
			p.palette[i] = r.enum(kind.what, kind.ids)
		}
	default:
		p.width = max(1, bits.Len(uint(kind.ids-1))) // whatever was announced
	}
	longs := 0
	if p.width > 0 {
		perLong := 64 / p.width
		longs = (kind.size + perLong - 1) / perLong
	}
	if c.version < v770 {
		if n := r.varInt(); n != longs {
			r.failf("%d longs of %d-bit %ss, where %d are needed", n, p.width, kind.what, longs)
		}
	}
	packed := r.take(8 * longs)
	if r.err != nil {
		return paletted{}
	}
	p.longs = make([]uint64, longs)
	for i := range p.longs {
		p.longs[i] = binary.BigEndian.Uint64(packed[8*i:])
	}
	limit := kind.ids
	if p.palette != nil {
		limit = len(p.palette)
	}
	for id, times := range p.histogram(r, kind.size, limit) {
		if p.palette != nil {
			id = p.palette[id]
		}
		if times > 0 {
			occurs(id, times)
		}
	}
	return p
}

func (c *Client) loadChunk(r *reader) {
	position := chunkPos{r.i32(), r.i32()}
	if !c.level.keeps(position) {
		r.failf("chunk %d, %d is too far from the centre, and is dropped", position.x, position.z)
	}
	if c.version < v770 {
		r.compound("the heightmaps")
	} else {
		for range r.count() {
			r.enum("heightmap type", 6)
			r.take(8 * r.count())
		}
	}
	loaded := &chunk{make([]paletted, c.level.blocks/16), map[blockPos]int{}}
	data, top, needRecords := &reader{data: r.blob()}, -1, 0
	for i := range loaded.sections {
		var solid, special int
		if loaded.sections[i], solid, special = c.section(data); solid > 0 {
			top = i
		}
		needRecords += special
	}
	if err := data.finish(); err != nil {
		r.failf("reading %d sections: %w", len(loaded.sections), err)
	}
	records := r.count()
	for range records {
		r.take(3) // the position
		r.varInt()
		r.nbt()
	}
	if records < needRecords {
		r.failf("%d chests, signs, banners or heads lack a block entity, and are not drawn", needRecords-records)
	}
	if lit := c.light(r, len(loaded.sections)+2); top >= 0 && !lit[top+1] {
		r.failf("section %d has blocks and no light", top)
	}
	if r.err == nil {
		c.level.chunks[position] = loaded
	}
}

// section also counts the blocks that are not air, and those drawn only with a block entity.
func (c *Client) section(r *reader) (blocks paletted, solid, special int) {
	claimed := r.i16()
	if c.version >= v775 {
		r.within("fluid count", r.i16(), sectionBlocks+1)
	}
	states := container{"block state", sectionBlocks, 4, 8, c.tables.blockStates()}
	blocks = c.paletted(r, states, func(state, times int) {
		if state == 0 {
			return
		}
		name := c.tables.block(state).Name
		solid += times * bit(!isAir(name))
		switch name[strings.LastIndexByte(name, '_')+1:] {
		case "chest", "sign", "banner", "head", "skull":
			special += times * bit(name != "piston_head")
		}
	})
	if claimed < solid {
		r.failf("a non-air count of %d for %d blocks", claimed, solid)
	}
	biomes := container{"biome", sectionBiomes, 1, 3, len(c.registries.entries["worldgen/biome"])}
	c.paletted(r, biomes, func(int, int) {})
	return blocks, solid, special
}

func isAir(block string) bool { return block == "air" || block == "cave_air" || block == "void_air" }

// light reports for each layer, the first being below the world, whether it has any light.
func (c *Client) light(r *reader, layers int) []bool {
	sky, block := c.lightMask(r, layers), c.lightMask(r, layers)
	c.lightMask(r, layers) // the layers that are known to be dark
	c.lightMask(r, layers)
	lit := make([]bool, layers)
	for _, mask := range [][]int{sky, block} {
		if n := r.count(); n != len(mask) {
			r.failf("%d light arrays for %d mask bits", n, len(mask))
		}
		for _, layer := range mask {
			levels := r.blob()
			if len(levels) != lightBytes {
				r.failf("a light array of %d bytes", len(levels))
			}
			lit[layer] = lit[layer] || slices.ContainsFunc(levels, func(b byte) bool { return b != 0 })
		}
	}
	return lit
}

// lightMask returns the positions of the set bits.
func (c *Client) lightMask(r *reader, layers int) (set []int) {
	width := 64
	if c.version >= v777 {
		width = 8
	}
	for i := range r.count() {
		var word uint64
		for _, b := range r.take(width / 8) {
			word = word<<8 | uint64(b)
		}
		for ; word != 0; word &= word - 1 {
			set = append(set, r.within("light mask bit", i*width+bits.TrailingZeros64(word), layers))
		}
	}
	return set
}
