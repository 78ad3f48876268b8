// Package glyphs measures text in Minecraft's default font and fits it into a box,
// so that the world and the pictures lay a scene out alike.
package glyphs

import (
	"strings"
	"unicode"

	"github.com/contesthall/contesthall/minigames"
)

// LineHeight is the font's, in font pixels.
const LineHeight = 10

// Advance is a character's width in font pixels, with the gap after it.
func Advance(r rune) int {
	switch r {
	case '!', '\'', ',', '.', ':', ';', 'i', '|', '¡', '·':
		return 2
	case '`', 'l', 'í', 'ì':
		return 3
	case ' ', '"', '(', ')', '*', 'I', '[', ']', 't', '{', '}', 'Í', 'Ì', 'î', 'ï':
		return 4
	case '<', '>', 'f', 'k':
		return 5
	case '@', '~':
		return 7
	}
	if r > unicode.MaxLatin1 && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic) {
		return 9
	}
	return 6
}

// Width is a line's, in font pixels.
func Width(line string) int {
	width := 0
	for _, r := range line {
		width += Advance(r)
	}
	return width
}

// Block is text laid out for a box.
type Block struct {
	Lines []string
	// Width is the longest line's, in font pixels.
	Width int
}

// Fit breaks words into at most maxLines lines, so that they show as large as the box allows.
func Fit(words string, box minigames.Box, maxLines int) Block {
	if maxLines <= 1 || box.H <= 0 {
		return Block{Lines: []string{words}, Width: Width(words)}
	}
	limit := max(1, int(box.W/(box.H/float64(maxLines*LineHeight))))
	for {
		block := Block{Lines: Wrap(words, limit)}
		if len(block.Lines) <= maxLines {
			for _, line := range block.Lines {
				block.Width = max(block.Width, Width(line))
			}
			return block
		}
		limit += limit/16 + 1
	}
}

// Wrap breaks words at spaces into lines no wider than limit, unless one word is.
func Wrap(words string, limit int) []string {
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(words) {
		switch {
		case line == "":
			line = word
		case Width(line)+Advance(' ')+Width(word) <= limit:
			line += " " + word
		default:
			lines, line = append(lines, line), word
		}
	}
	return append(lines, line)
}

// Place returns the part of box that the block fills, and the size of a font pixel in board units.
func (b Block) Place(box minigames.Box, maxLines int, align minigames.Align) (minigames.Box, float64) {
	pixel := min(box.H/float64(max(maxLines, 1)*LineHeight), box.W/float64(max(b.Width, 1)))
	x, y := box.Centre()
	filled := minigames.Around(x, y, pixel*float64(b.Width), pixel*float64(len(b.Lines)*LineHeight))
	switch align {
	case minigames.Left:
		filled.X = box.X
	case minigames.Right:
		filled.X = box.X + box.W - filled.W
	}
	return filled, pixel
}
