package text

import (
	"strings"
	"unicode"
)

// LineHeight is that of Minecraft's default font, in font pixels.
const LineHeight = 10

// CharWidth is a character's width in font pixels, with the gap after it.
func CharWidth(r rune) int {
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

// Width is a line's width in font pixels.
func Width(line string) int {
	width := 0
	for _, r := range line {
		width += CharWidth(r)
	}
	return width
}

// Wrap breaks words at spaces into lines no wider than limit, unless one word is.
func Wrap(words string, limit int) []string {
	var lines []string
	line := ""
	for word := range strings.FieldsSeq(words) {
		switch {
		case line == "":
			line = word
		case Width(line)+CharWidth(' ')+Width(word) <= limit:
			line += " " + word
		default:
			lines, line = append(lines, line), word
		}
	}
	return append(lines, line)
}
