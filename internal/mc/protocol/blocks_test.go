package protocol

import (
	"bytes"
	"math/bits"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/mc/wire"
)

// everyState describes the states of a version's blocks, in order of id.
func everyState(v *Version) []string {
	states := make([]string, v.tables().blockStates)
	for name, b := range v.tables().blocks {
		described := []string{name + "["}
		for property := range strings.FieldsSeq(b.properties) {
			key, values, _ := strings.Cut(property, "=")
			var longer []string
			for _, start := range described {
				for value := range strings.SplitSeq(values, ",") {
					longer = append(longer, start+key+"="+value+",")
				}
			}
			described = longer
		}
		for i, description := range described {
			states[int(b.first)+i] = strings.TrimSuffix(description, ",") + "]"
		}
	}
	return states
}

func TestEveryStateHasItsID(t *testing.T) {
	counts := map[int32]int{
		767: 26684, 768: 27318, 769: 27866, 770: 27914, 771: 27946, 772: 27946, 773: 29671, 774: 29671,
		775: 29873, 776: 32366, 777: 35723,
	}
	for _, v := range NewVersions().All() {
		states := everyState(v)
		if len(states) != counts[v.Number] {
			t.Errorf("%d has %d states", v.Number, len(states))
		}
		for id, description := range states {
			if got, exact := v.Block(description); int(got) != id || !exact {
				t.Fatalf("on %d, %s is %d (exact: %t), want %d", v.Number, description, got, exact, id)
			}
		}
	}
}

func TestDefaultsAndFallbacks(t *testing.T) {
	for _, c := range []struct {
		number      int32
		given, want string
		exact       bool
	}{
		{767, "minecraft:oak_stairs[half=top, facing=east]",
			"oak_stairs[facing=east,half=top,shape=straight,waterlogged=false]", true},
		{767, "iron_chain[axis=x]", "chain[axis=x,waterlogged=false]", true},
		{777, "chain", "iron_chain[axis=y,waterlogged=false]", true},
		{777, "poplar_stairs", "poplar_stairs[facing=north,half=bottom,shape=straight,waterlogged=false]", true},
		{776, "sulfur_spike", "sulfur_spike[thickness=tip,vertical_direction=up,waterlogged=false]", true},
		{767, "pale_oak_stairs[facing=west]", "oak_stairs[facing=west]", false},
		{767, "waxed_exposed_copper_lantern[hanging=true]", "lantern[hanging=true]", false},
		{767, "copper_bars[north=true]", "iron_bars[north=true]", false},
		{775, "poplar_wall_sign[facing=east]", "oak_wall_sign[facing=east]", false},
		{775, "cinnabar_wall", "cobblestone_wall", false},
		{767, "firefly_bush", "short_grass", false},
		{767, "note_block[instrument=trumpet,note=3]", "note_block[note=3]", false},
		{767, "lantern[colour=red]", "lantern", false},
		{767, "mod:oak_log[axis=x]", "oak_log[axis=x]", false},
		{767, "", "stone", false},
		{767, "[[=,", "stone", false},
	} {
		v := version(t, c.number)
		want, known := v.Block(c.want)
		if got, exact := v.Block(c.given); got != want || exact != c.exact || !known {
			t.Errorf("on %d, %q is %s (exact: %t), want %s", c.number, c.given, everyState(v)[got], exact, c.want)
		}
	}
}

type readSection struct {
	solid, fluid int16
	states       [sectionBlocks]int32
}

func readSections(v *Version, r *wire.Reader) (read [sections]readSection) {
	container := func(values []int32) {
		width := int(r.Byte())
		var palette []int32
		if width == 0 {
			palette = []int32{r.VarInt()}
		} else if width <= 8 {
			for range r.Count(256) {
				palette = append(palette, r.VarInt())
			}
		}
		if v.Number < 770 {
			r.VarInt()
		}
		var long uint64
		for i := range values {
			if width > 0 && i%(64/width) == 0 {
				long = uint64(r.Int64())
			}
			values[i], long = int32(long&(1<<width-1)), long>>width
			if palette != nil {
				values[i] = palette[values[i]]
			}
		}
	}
	for i := range read {
		if read[i].solid = r.Int16(); v.Number >= 775 {
			read[i].fluid = r.Int16()
		}
		container(read[i].states[:])
		container(make([]int32, 64))
	}
	return read
}

func TestChunksReadBackAtEveryPaletteSize(t *testing.T) {
	for _, v := range NewVersions().All() {
		states := everyState(v)
		for _, size := range []int{1, 2, 16, 17, 256, 257} {
			first := len(states) - size
			place := func(x, y, z int) uint16 { return uint16(uint(x+16*z+7*y) % uint(size)) }
			r := chunkBody(t, v, Chunk{-1, 2, states[first:], place, -16, 2})
			for s, section := range readSections(v, wire.NewReader(r.ByteArray(1<<20))) {
				var solid int16
				for i, got := range section.states {
					want, y := 0, MinY+16*s+i>>8
					if y >= -16 && y <= 2 {
						want = first + int(place(-16+i&15, y, 32+i>>4&15))
						solid++
					}
					if int(got) != want {
						t.Fatalf("on %d with %d states, block %d of section %d is %d, want %d",
							v.Number, size, i, s, got, want)
					}
				}
				if section.solid != solid {
					t.Errorf("on %d, section %d counts %d blocks, want %d", v.Number, s, section.solid, solid)
				}
			}
			checkLight(t, v, r, 0b1111<<3)
		}
	}
}

// chunkBody reads up to a chunk's sections.
func chunkBody(t *testing.T, v *Version, c Chunk) *wire.Reader {
	r := wire.NewReader(encoded(t, v, c))
	r.Raw(1 + 4 + 4 + 1 + int(flag(v.Number < 770, 1)))
	return r
}

func checkLight(t *testing.T, v *Version, r *wire.Reader, lit uint64) {
	r.Raw(5 * r.Count(1<<16)) // block entities
	var masks [4]uint64
	for i := range masks {
		for n := range r.Count(4) {
			if v.Number >= 777 {
				masks[i] |= uint64(r.Byte()) << (8 * n)
			} else {
				masks[i] = uint64(r.Int64())
			}
		}
	}
	if want := [4]uint64{1<<26 - 1, lit, 0, 1<<26 - 1 - lit}; masks != want {
		t.Errorf("on %d, light masks are %b, want %b", v.Number, masks, want)
	}
	for _, mask := range masks[:2] {
		full := 0
		for range r.Count(26) {
			full += bytes.Count(r.ByteArray(2048), []byte{0xFF})
		}
		if full != 2048*bits.OnesCount64(mask) {
			t.Errorf("on %d, %d bytes of full light for mask %b", v.Number, full, mask)
		}
	}
	if err := r.Finish(); err != nil {
		t.Error(err)
	}
}

func TestChunksCountAirAndFluid(t *testing.T) {
	v := version(t, 775)
	palette := []string{"cave_air", "water", "oak_slab[waterlogged=true]", "oak_slab", "sea_pickle"}
	r := chunkBody(t, v, Chunk{0, 0, palette, func(x, _, _ int) uint16 { return uint16(x) }, MinY, MinY})
	if got := readSections(v, wire.NewReader(r.ByteArray(1<<20)))[0]; got.solid != 4*16 || got.fluid != 3*16 {
		t.Errorf("%d blocks and %d fluids, want 64 and 48", got.solid, got.fluid)
	}
}

func TestChunksRecordTheBlocksThatEntitiesDraw(t *testing.T) {
	palette := []string{"stone", "copper_chest", "piston_head", "red_wall_banner", "zombie_head", "red_bed"}
	for number, want := range map[int32]string{
		767: "04 12 ffc0 01 00  32 ffc0 13 00  42 ffc0 0f 00  52 ffc0 18 00",
		777: "03 12 ffc0 01 00  32 ffc0 14 00  42 ffc0 10 00",
	} {
		row := func(x, _, z int) uint16 { return uint16(flag(z == 2, byte(x))) }
		r := chunkBody(t, version(t, number), Chunk{0, 0, palette, row, MinY, MinY})
		r.ByteArray(1 << 20)
		if got := r.Raw(len(unhex(t, want))); !bytes.Equal(got, unhex(t, want)) {
			t.Errorf("on %d, got %x, want %s", number, got, want)
		}
	}
}
