package world

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/Tnze/go-mc/nbt"
)

// The fixtures are written by e2e/builds/schematics.js.
func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".schem")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustRead(t testing.TB, data []byte) *World {
	t.Helper()
	w, err := ReadSchematic(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

type compound = map[string]any

func encode(t testing.TB, root compound) []byte {
	t.Helper()
	data, err := nbt.Marshal(root)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// oneBlock is an uncompressed schematic of one stone, with one field replaced.
func oneBlock(t testing.TB, field string, value any) []byte {
	root := compound{
		"Version": int32(2), "Width": int16(1), "Height": int16(1), "Length": int16(1),
		"Palette": compound{"minecraft:stone": int32(0)}, "BlockData": []byte{0},
	}
	root[field] = value
	return encode(t, root)
}

func zipped(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func TestBothVersionsReadAlike(t *testing.T) {
	w := mustRead(t, fixture(t, "yard-v2"))
	if low, high := w.Bounds(); low != (Pos{-15, 64, -14}) || high != (Pos{15, 69, 13}) {
		t.Errorf("bounds are %v to %v", low, high)
	}
	for at, want := range map[Pos]string{
		{-14, 65, -12}: "gold_block", {0, 65, 0}: "oak_log[axis=y]", {15, 67, 13}: "bricks",
		{1, 64, 1}: "stone", {1, 65, 1}: Air,
	} {
		if got := w.Block(at.X, at.Y, at.Z); got != want {
			t.Errorf("%v is %s, want %s", at, got, want)
		}
	}
	if !reflect.DeepEqual(w, mustRead(t, fixture(t, "yard-v3"))) {
		t.Error("version 3 reads differently")
	}
}

func TestVersion1WithOrWithoutItsNumber(t *testing.T) {
	unnumbered := encode(t, compound{
		"Width": int16(1), "Height": int16(1), "Length": int16(1),
		"Palette": compound{"minecraft:stone": int32(0)}, "BlockData": []byte{0},
	})
	for _, data := range [][]byte{oneBlock(t, "Version", int32(1)), unnumbered} {
		if got := mustRead(t, data).Block(0, 64, 0); got != "stone" {
			t.Errorf("the block is %s", got)
		}
	}
}

func TestLongPaletteAndNewerBlocks(t *testing.T) {
	w := mustRead(t, fixture(t, "row-v2"))
	if got := w.Block(99, 64, 0); got != "pale_oak_planks" || len(w.Palette()) != 201 {
		t.Errorf("the last block is %s, of %d", got, len(w.Palette()))
	}
}

func TestBlockNames(t *testing.T) {
	for state, want := range map[string]string{
		"minecraft:cave_air": Air, "minecraft:grass": "short_grass", "stone[]": "stone",
		"create:shaft[axis=x]": "create:shaft[axis=x]",
	} {
		if got := mustRead(t, oneBlock(t, "Palette", compound{state: int32(0)})).Block(0, 64, 0); got != want {
			t.Errorf("%s became %s, want %s", state, got, want)
		}
	}
}

func TestWhatElseWorldEditSavesIsSkipped(t *testing.T) {
	extras := compound{
		"BlockEntities": []compound{{
			"Id": "minecraft:sign", "Pos": []int32{0, 0, 0}, "Items": []compound{}, "Text": []string{"a"},
		}},
		"Entities": []compound{{"Pos": []float64{1, 2, 3}, "Rotation": []float32{0, 0}, "Bits": []int64{1}}},
		"Metadata": compound{"Date": int64(1), "WorldEdit": compound{"Version": "7.3.0"}},
	}
	for field, value := range extras {
		blocks := compound{"Palette": compound{"minecraft:stone": int32(0)}, "Data": []byte{0}, field: value}
		version3 := compound{
			"Version": int32(3), "Width": int16(1), "Height": int16(1), "Length": int16(1),
			"Blocks": blocks, field: value,
		}
		for _, data := range [][]byte{oneBlock(t, field, value), encode(t, compound{"Schematic": version3})} {
			if got := mustRead(t, zipped(data)).Block(0, 64, 0); got != "stone" {
				t.Errorf("with %s, the block is %s", field, got)
			}
		}
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	const root = "\x0a\x00\x00"
	damaged := fixture(t, "yard-v2")
	damaged[len(damaged)-6] ^= 1
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"empty": {nil, "cut off"},
		"text":  {[]byte("halls: {}"), "not a WorldEdit schematic"},
		"structure": {
			encode(t, compound{
				"size": []int32{1, 1, 1}, "palette": []compound{{"Name": "stone"}}, "blocks": []compound{{}},
			}),
			"a structure block's .nbt file",
		},
		"other NBT":  {encode(t, compound{"Data": compound{}}), "not a WorldEdit schematic"},
		"zip":        {[]byte("PK\x03\x04"), "zip archive"},
		"Bedrock":    {[]byte(root + "\x03\x0e\x00format_version\x01\x00\x00\x00"), ".mcstructure"},
		"no palette": {encode(t, compound{"BlockData": []byte{1}}), "version 1 without a palette"},
		"MCEdit": {
			encode(t, compound{"Materials": "Alpha", "Blocks": []byte{1}, "Width": int16(1)}), "old MCEdit",
		},
		"Litematica":   {encode(t, compound{"Version": int32(6), "Regions": compound{}}), "Litematica"},
		"version 4":    {oneBlock(t, "Version", int32(4)), "version 4"},
		"no blocks":    {oneBlock(t, "Version", int32(3)), "fewer blocks"},
		"checksum":     {damaged, "cannot be read"},
		"too wide":     {oneBlock(t, "Width", int16(257)), "257 wide"},
		"flat":         {oneBlock(t, "Height", int16(0)), "0 high"},
		"short data":   {oneBlock(t, "BlockData", []byte{0x80}), "fewer blocks"},
		"long data":    {oneBlock(t, "BlockData", []byte{0, 0}), "more blocks"},
		"unlisted":     {oneBlock(t, "BlockData", []byte{7}), "number 7"},
		"listed twice": {oneBlock(t, "Palette", compound{"stone": int32(0), "dirt": int32(0)}), "two blocks"},
		"not a block":  {oneBlock(t, "Palette", compound{"stone\n": int32(0)}), `"stone\n"`},
		"lying length": {[]byte(root + "\x07\x00\x00\x7f\xff\xff\xff"), "cut off"},
		"minus length": {[]byte(root + "\x0b\x00\x00\xff\xff\xff\xff"), "cut off"},
		"list of ends": {[]byte(root + "\x09\x00\x00\x00\x7f\xff\xff\xff"), "not a WorldEdit schematic"},
		"deep":         {[]byte(strings.Repeat(root, 100_000)), "64 deep"},
		"many values": {
			append([]byte(root+"\x09\x00\x00\x0a\x7f\xff\xff\xff"), make([]byte, maxNBTTags)...), "2000000 values",
		},
		"inflates huge": {zipped(make([]byte, maxSchematicBytes+1)), "48 MiB"},
	} {
		_, err := ReadSchematic(bytes.NewReader(test.data))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

func TestAPaletteMayNameOnlySoManyBlocks(t *testing.T) {
	palette := compound{"mod:block0[lit=true]": int32(-1)}
	for i := range int32(maxBlockNames - 1) { // Air is the last.
		palette[fmt.Sprint("mod:block", i)] = i
	}
	mustRead(t, oneBlock(t, "Palette", palette))
	palette["stone"] = int32(-2)
	_, err := ReadSchematic(bytes.NewReader(oneBlock(t, "Palette", palette)))
	if want := "4097 different blocks, and the most is 4096"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	for _, data := range [][]byte{fixture(t, "yard-v3"), oneBlock(t, "Offset", []int32{1, 2, 3})} {
		for length := 2; length < len(data); length++ {
			_, err := ReadSchematic(bytes.NewReader(data[:length]))
			if err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("%d of %d bytes gave %v", length, len(data), err)
			}
		}
	}
}

func FuzzReadSchematic(f *testing.F) {
	f.Add(oneBlock(f, "Metadata", compound{"List": []compound{{"Bits": []int64{1}}}}))
	for _, name := range []string{"yard-v2", "yard-v3"} {
		document, err := inflate(bytes.NewReader(fixture(f, name)))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(document)
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		w, err := ReadSchematic(bytes.NewReader(data))
		if err != nil {
			return
		}
		if w.palette[0] != Air || int(slices.Max(w.blocks)) >= len(w.palette) {
			t.Fatalf("blocks do not fit the palette %v", w.palette)
		}
		if h, err := NewHall(w, HallSpots{}); err == nil {
			wantStanding(t, w, h.Spawn, h.Stage)
		}
	})
}
