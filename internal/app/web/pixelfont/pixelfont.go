// Package pixelfont turns the pictures' bitmap font into a TrueType file, for the web page's headings.
package pixelfont

import (
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"
	"unicode/utf16"
)

// Lengths are in font units. A glyph has seven rows above the baseline and one below, and an em is eight.
const (
	dot      = 128
	rows     = 8
	baseline = 7
	ascent   = 8 * dot
	descent  = 2 * dot
	widest   = 9 * dot
	// A column has at most four strokes, of four corners each.
	mostStrokes = 4 * widest / dot
)

// TrueType encodes glyphs of the Basic Multilingual Plane. Each is its columns from the left, with bit 0 at the top.
func TrueType(glyphs map[rune][]byte) []byte {
	characters := slices.Sorted(maps.Keys(glyphs))
	count := len(characters) + 1 // Glyph 0 stands for what is missing.
	var outlines []byte
	offsets, metrics := words(0, 0), words(4*dot, 0)
	for _, character := range characters {
		columns := glyphs[character]
		outlines = append(outlines, outline(columns)...)
		offsets = append(offsets, words(len(outlines)/2)...)
		advance := len(columns) + 1
		if len(columns) == 0 {
			advance = 4
		}
		metrics = append(metrics, words(advance*dot, 0)...)
	}
	first, last := int(characters[0]), int(characters[len(characters)-1])
	return assemble(map[string][]byte{
		"OS/2": slices.Concat(words(2, 6*dot, 400, 5, 0), make([]byte, 52),
			words(0x40, first, last, ascent, -descent, 0, ascent, descent, 0, 1, 0, 0, 5*dot, 7*dot, 0, ' ', 1)),
		"cmap": characterMap(characters),
		"glyf": outlines,
		"head": slices.Concat(words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, rows*dot), make([]byte, 16),
			words(0, -dot, widest, baseline*dot, 0, rows, 2, 0, 0)),
		"hhea": words(1, 0, ascent, -descent, 0, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, count),
		"hmtx": metrics,
		"loca": offsets,
		"maxp": slices.Concat(words(1, 0, count, 4*mostStrokes, mostStrokes, 0, 0, 1), make([]byte, 16)),
		"name": nameTable("ContesthallPixel"),
		"post": slices.Concat(words(3, 0, 0, 0, -dot, dot), make([]byte, 20)),
	})
}

// words are 16 bits each, as nearly all of the format is.
func words(values ...int) (out []byte) {
	for _, value := range values {
		out = binary.BigEndian.AppendUint16(out, uint16(value))
	}
	return out
}

// outline draws each vertical stroke as a clockwise rectangle.
func outline(columns []byte) []byte {
	var ends, xs, ys []int
	var penX, penY int
	for x, column := range columns {
		for column != 0 {
			top := bits.TrailingZeros8(column)
			bottom := top + bits.TrailingZeros8(^(column >> top))
			column = column >> bottom << bottom
			for _, corner := range [][2]int{{x, bottom}, {x, top}, {x + 1, top}, {x + 1, bottom}} {
				toX, toY := corner[0]*dot, (baseline-corner[1])*dot
				xs, ys = append(xs, toX-penX), append(ys, toY-penY)
				penX, penY = toX, toY
			}
			ends = append(ends, len(xs)-1)
		}
	}
	if len(ends) == 0 {
		return nil
	}
	const onCurve, noInstructions = 1, 0
	return slices.Concat(words(len(ends), 0, -dot, len(columns)*dot, baseline*dot),
		words(ends...), words(noInstructions),
		slices.Repeat([]byte{onCurve}, len(xs)), words(xs...), words(ys...))
}

// searchHints are the three numbers that speed a binary search of n entries of this size.
func searchHints(n, size int) []byte {
	power := bits.Len(uint(n)) - 1
	return words(size<<power, power, n*size-size<<power)
}

// characterMap is in format 4, with a segment for each character and the closing one.
func characterMap(characters []rune) []byte {
	var codes, deltas []int
	for i, character := range characters {
		codes, deltas = append(codes, int(character)), append(deltas, i+1-int(character))
	}
	codes, deltas = append(codes, 0xffff), append(deltas, 1)
	n := len(codes)
	return slices.Concat(words(0, 1, 3, 1, 0, 12), words(4, 16+8*n, 0, 2*n), searchHints(n, 2),
		words(codes...), words(0), words(codes...), words(deltas...), make([]byte, 2*n))
}

// nameTable gives the one name as the family's, the full and the PostScript name.
func nameTable(name string) []byte {
	ids := []int{1, 4, 6}
	units := utf16.Encode([]rune(name))
	table := words(0, len(ids), 6+12*len(ids))
	for _, id := range ids {
		table = append(table, words(3, 1, 0x409, id, 2*len(units), 0)...)
	}
	for _, unit := range units {
		table = binary.BigEndian.AppendUint16(table, unit)
	}
	return table
}

func assemble(tables map[string][]byte) []byte {
	directory := slices.Concat(words(1, 0, len(tables)), searchHints(len(tables), 16))
	start := len(directory) + 16*len(tables)
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		padded := slices.Concat(tables[tag], make([]byte, -len(tables[tag])&3))
		var checksum uint32
		for word := range slices.Chunk(padded, 4) {
			checksum += binary.BigEndian.Uint32(word)
		}
		directory = append(directory, tag...)
		for _, field := range []uint32{checksum, uint32(start + len(body)), uint32(len(tables[tag]))} {
			directory = binary.BigEndian.AppendUint32(directory, field)
		}
		body = append(body, padded...)
	}
	return append(directory, body...)
}
