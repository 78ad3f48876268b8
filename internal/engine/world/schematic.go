package world

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/Tnze/go-mc/nbt"
)

const (
	maxSide           = 256
	maxSchematicBytes = 48 << 20 // before and after inflating
	maxPalette        = 60_000   // leaves room in 16 bits for what NewLobby adds
	maxBlockNames     = 4096     // the game has about 1,200, which leaves room for mods
	howToSave         = `load the build in WorldEdit and run "//schem save NAME" to get a .schem file`
)

// sponge holds the fields of every version of the Sponge format, and those by
// which other formats are recognised.
type sponge struct {
	Version               int32
	Width, Height, Length int16

	Palette   map[string]int32 // versions 1 and 2
	BlockData []byte
	Schematic *sponge        // version 3 wraps everything in this
	Blocks    nbt.RawMessage // a compound in version 3, but bytes in MCEdit's format

	Materials string         // MCEdit
	Regions   nbt.RawMessage // Litematica
}

// ReadSchematic reads a Sponge schematic of version 1, 2 or 3. Its lowest corner
// is placed at (-width/2, 64, -length/2). Errors do not name the file.
func ReadSchematic(r io.Reader) (*World, error) {
	document, err := inflate(r)
	if err != nil {
		return nil, err
	}
	if err := otherContainer(document); err != nil {
		return nil, err
	}
	if err := checkNBT(document); err != nil {
		return nil, err
	}
	file, err := decodeSponge(document)
	if err != nil {
		return nil, err
	}
	size := Pos{int(uint16(file.Width)), int(uint16(file.Height)), int(uint16(file.Length))}
	if min(size.X, size.Y, size.Z) < 1 || max(size.X, size.Y, size.Z) > maxSide {
		return nil, fmt.Errorf("the build is %d wide, %d high and %d long; each must be 1 to %d",
			size.X, size.Y, size.Z, maxSide)
	}
	if len(file.BlockData) < size.X*size.Y*size.Z {
		return nil, errTooFewBlocks
	}
	low := Pos{-size.X / 2, floorY, -size.Z / 2}
	b := newBuilder(low, Pos{low.X + size.X - 1, low.Y + size.Y - 1, low.Z + size.Z - 1})
	indices, err := b.addPalette(file.Palette)
	if err != nil {
		return nil, err
	}
	if err := b.unpack(file.BlockData, indices); err != nil {
		return nil, err
	}
	return b.world, nil
}

// inflate returns a file's NBT, which some editors leave uncompressed.
func inflate(r io.Reader) ([]byte, error) {
	buffered := bufio.NewReader(io.LimitReader(r, maxSchematicBytes+1))
	source := io.Reader(buffered)
	if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
		zipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, readFault(err)
		}
		zipped.Multistream(false)
		source = zipped
	}
	document, err := io.ReadAll(io.LimitReader(source, maxSchematicBytes+1))
	switch {
	case len(document) > maxSchematicBytes:
		return nil, fmt.Errorf("the file holds more than %d MiB; save a smaller area", maxSchematicBytes>>20)
	case err != nil:
		return nil, readFault(err)
	}
	return document, nil
}

func readFault(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	return fmt.Errorf("the file cannot be read (%w); copy or save it again", err)
}

// otherContainer names the formats that builds are shared in and that are not Java Edition's NBT.
func otherContainer(document []byte) error {
	switch {
	case bytes.HasPrefix(document, []byte("PK\x03\x04")):
		return errors.New("this is a zip archive; unpack it, and name the .schem file inside")
	case bytes.HasPrefix(document, []byte("\x0a\x00\x00\x03\x0e\x00format_version")):
		return errors.New("this is a Bedrock Edition .mcstructure file; convert it to Java Edition, then " + howToSave)
	}
	return nil
}

// isStructure tells whether a document is a structure block's file.
func isStructure(document []byte) bool {
	var file struct {
		Size   nbt.RawMessage `nbt:"size"`
		Blocks nbt.RawMessage `nbt:"blocks"`
	}
	return nbt.Unmarshal(document, &file) == nil && file.Size.Type != nbt.TagEnd && file.Blocks.Type == nbt.TagList
}

// decodeSponge returns any version with its blocks in the fields of version 2.
func decodeSponge(document []byte) (*sponge, error) {
	if isStructure(document) {
		return nil, errors.New("this is a structure block's .nbt file; " +
			`place it in a world with a structure block or "/place template", then ` + howToSave)
	}
	file := &sponge{}
	if err := nbt.Unmarshal(document, file); err != nil {
		return nil, errNotNBT
	}
	if file.Schematic != nil {
		file = file.Schematic
	}
	switch {
	case file.Regions.Type != nbt.TagEnd:
		return nil, errors.New("this is a Litematica file; paste it into a world, then " + howToSave)
	case file.Materials != "" || file.Blocks.Type == nbt.TagByteArray:
		return nil, errors.New("this is an old MCEdit .schematic; " + howToSave)
	case file.Version == 0 && file.BlockData == nil: // some writers of version 1 leave out its number
		return nil, errNotNBT
	case (file.Version == 0 || file.Version == 1) && len(file.Palette) == 0:
		return nil, errors.New("this is a Sponge schematic of version 1 without a palette; " + howToSave)
	case file.Version >= 0 && file.Version <= 2:
		return file, nil
	case file.Version != 3:
		return nil, fmt.Errorf("this is a Sponge schematic of version %d, and only 1 to 3 can be read; %s",
			file.Version, howToSave)
	}
	var blocks struct {
		Palette map[string]int32
		Data    []byte
	}
	if file.Blocks.Type != nbt.TagCompound || file.Blocks.Unmarshal(&blocks) != nil {
		return nil, errTooFewBlocks
	}
	file.Palette, file.BlockData = blocks.Palette, blocks.Data
	return file, nil
}

var errTooFewBlocks = errors.New("the file holds fewer blocks than its size says; save it again")

// addPalette adds a file's palette in the file's order, and maps its numbers to ours.
func (b *builder) addPalette(palette map[string]int32) (map[uint64]uint16, error) {
	if len(palette) > maxPalette {
		return nil, fmt.Errorf("the build has %d kinds of block, and the most is %d", len(palette), maxPalette)
	}
	syntax := regexp.MustCompile(`^([a-z0-9_.-]+:)?[a-z0-9_./-]+(\[(\w+=[\w.-]+(,\w+=[\w.-]+)*)?\])?$`)
	states := make(map[int32]string, len(palette))
	numbers := make([]int32, 0, len(palette))
	for state, number := range palette {
		if !syntax.MatchString(state) {
			return nil, fmt.Errorf("%.80q in the file's palette is not a block; save it again", state)
		}
		if _, taken := states[number]; taken {
			return nil, fmt.Errorf("two blocks in the file's palette have the number %d; save it again", number)
		}
		states[number] = state
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	indices := make(map[uint64]uint16, len(numbers))
	for _, number := range numbers {
		indices[uint64(number)] = b.index(modernState(states[number]))
	}
	if names := len(BlockNames(b.world.palette)); names > maxBlockNames {
		return nil, fmt.Errorf("the file's palette names %d different blocks, and the most is %d; save a smaller area",
			names, maxBlockNames)
	}
	return indices, nil
}

// BlockNames lists the blocks of a palette once each, without their properties.
func BlockNames(palette []string) (names []string) {
	seen := map[string]bool{}
	for _, block := range palette {
		if name, _, _ := strings.Cut(block, "["); !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

// modernState drops the vanilla namespace, and follows renames made before 1.21.
func modernState(state string) string {
	switch state = strings.TrimSuffix(strings.TrimPrefix(state, "minecraft:"), "[]"); state {
	case "cave_air", "void_air", "structure_void":
		return Air
	case "grass":
		return "short_grass"
	case "grass_path":
		return "dirt_path"
	}
	return state
}

// unpack fills the world from varints, which a schematic orders as a World does.
func (b *builder) unpack(data []byte, indices map[uint64]uint16) error {
	for at := range b.world.blocks {
		number, length := binary.Uvarint(data)
		if length <= 0 {
			return errTooFewBlocks
		}
		index, known := indices[number]
		if !known {
			return fmt.Errorf("block number %d is not in the file's palette; save it again", number)
		}
		b.world.blocks[at], data = index, data[length:]
	}
	if len(data) > 0 {
		return errors.New("the file holds more blocks than its size says; save it again")
	}
	return nil
}
