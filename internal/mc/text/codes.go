package text

import (
	"strings"

	"github.com/contesthall/contesthall/internal/input/markup"
)

const colorCodes = "0123456789abcdef"

// Styled reads an admin's text with MiniMessage tags or Bukkit-style codes: &6, &l, &r, &#rrggbb and &x&r&r&g&g&b&b.
// A section sign works as & does; any other & stays as it is. A colour code resets the style.
func Styled(source string) Text {
	var styled Text
	source, _ = markup.ToCodes(source)
	source = strings.ReplaceAll(source, "§", "&")
	var style Span
	start := 0
	for i := 0; i < len(source); i++ {
		if source[i] != '&' {
			continue
		}
		if next, length := applyCode(style, source[i+1:]); length > 0 {
			styled, style = appendIn(styled, style, source[start:i]), next
			i += length
			start = i + 1
		}
	}
	return appendIn(styled, style, source[start:])
}

func appendIn(t Text, style Span, words string) Text {
	if words == "" {
		return t
	}
	style.Text = words
	return append(t, style)
}

// applyCode returns the style after the code that rest starts with, and the code's length; 0 if there is none.
func applyCode(style Span, rest string) (Span, int) {
	if rest == "" {
		return style, 0
	}
	if color, length := markup.HexCode(rest); length > 0 {
		return Span{Color: color}, length
	}
	code := rest[0]
	if 'A' <= code && code <= 'Z' {
		code += 'a' - 'A'
	}
	if index := strings.IndexByte(colorCodes, code); index >= 0 {
		return Span{Color: colorName(index)}, 1
	}
	switch code {
	case 'k':
		style.Obfuscated = true
	case 'l':
		style.Bold = true
	case 'm':
		style.Strikethrough = true
	case 'n':
		style.Underlined = true
	case 'o':
		style.Italic = true
	case 'r':
		style = Span{}
	default:
		return style, 0
	}
	return style, 1
}

// ColorIndex is the number of one of the sixteen named colours.
func ColorIndex(name string) (index int, ok bool) {
	for index := range len(colorCodes) {
		if colorName(index) == name {
			return index, true
		}
	}
	return 0, false
}

func colorName(index int) string {
	return [...]string{
		"black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
		"dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white",
	}[index]
}
