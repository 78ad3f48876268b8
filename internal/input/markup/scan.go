package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// unitLength is the length of the & code, {placeholder} or character that text starts with.
func unitLength(text string) int {
	if length := codeLength(text); length > 0 {
		return length
	}
	if text[0] == '{' {
		end := 1 + strings.IndexFunc(text[1:], func(r rune) bool { return !isInName(r) })
		if text[end] == '}' {
			return end + 1
		}
	}
	// Accents and joined emoji would come apart if their parts had different colours.
	const joiner = '\u200d'
	previous, length := utf8.DecodeRuneInString(text)
	for length < len(text) {
		r, size := utf8.DecodeRuneInString(text[length:])
		if !unicode.IsMark(r) && r != joiner && (previous != joiner || r < utf8.RuneSelf) {
			break
		}
		previous, length = r, length+size
	}
	return length
}

func isInName(r rune) bool { return r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// cutSign cuts the & or § that text starts with.
func cutSign(text string) (string, bool) {
	if rest, ok := strings.CutPrefix(text, "&"); ok {
		return rest, true
	}
	return strings.CutPrefix(text, "§")
}

// codeLength is the length of the & code that text starts with, or 0.
func codeLength(text string) int {
	rest, ok := cutSign(text)
	if !ok || rest == "" {
		return 0
	}
	sign := len(text) - len(rest)
	if _, length := HexCode(rest); length > 0 {
		return sign + length
	}
	if strings.IndexByte("0123456789abcdefklmnorABCDEFKLMNOR", rest[0]) >= 0 {
		return sign + 1
	}
	return 0
}

// HexCode reads what follows the & of &#ff8800, or of Spigot's &x&f&f&8&8&0&0. It gives the colour as #ff8800 and
// the bytes read, which are 0 if text starts with neither.
func HexCode(text string) (colour string, length int) {
	const digits = 6
	if len(text) <= digits {
		return "", 0
	}
	if isHex(text[:digits+1]) {
		return strings.ToLower(text[:digits+1]), digits + 1
	}
	if text[0] != 'x' && text[0] != 'X' {
		return "", 0
	}
	colour, rest := "#", text[1:]
	for range digits {
		after, ok := cutSign(rest)
		if !ok || after == "" {
			return "", 0
		}
		colour, rest = colour+after[:1], after[1:]
	}
	if !isHex(colour) {
		return "", 0
	}
	return strings.ToLower(colour), len(text) - len(rest)
}

func isHex(colour string) bool {
	return len(colour) == len("#rrggbb") && colour[0] == '#' && strings.Trim(colour[1:], "0123456789abcdefABCDEF") == ""
}

// tagLength is the length of the <...> that text starts with, or 0. A quoted argument may hold other tags.
func tagLength(text string) int {
	const longest = 1000
	if text[0] != '<' {
		return 0
	}
	var quote byte
	for i := 1; i < min(len(text), longest); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '\'' || c == '"') && text[i-1] == ':':
			quote = c
		case c == '>':
			return i + 1
		case c == '<' || c == '\n':
			return 0
		}
	}
	return 0
}
