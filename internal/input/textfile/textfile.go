// Package textfile turns the bytes of a file that a person has edited into text.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Decode returns a file's text as valid UTF-8, without its byte order mark. It reads UTF-8 and UTF-16 with or without
// a mark, UTF-32 with one, Windows-1252, and a mix of UTF-8 and Windows-1252. It leaves line ends as they are.
func Decode(data []byte) string {
	data, _, _ = transform.Bytes(decoder(data), data) // These decoders replace bad input, and never fail.
	var text strings.Builder
	text.Grow(len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 { // Byte by byte, since two editors may each have saved a part.
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

// decoder is [unicode.BOMOverride], but for the two things that it cannot recognise: UTF-32, and UTF-16 without a
// mark, which shows in the zero half of its first letter.
func decoder(data []byte) transform.Transformer {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM).NewDecoder()
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return unicode.BOMOverride(transform.Nop)
}
