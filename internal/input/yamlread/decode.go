package yamlread

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 1 << 20

// ErrTooLarge is returned for a file of more than MaxSize bytes.
var ErrTooLarge = fmt.Errorf("the file is over the limit of %d MiB", MaxSize>>20)

// ReadFile reads a file of at most MaxSize bytes. Its errors do not repeat the path.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	return data, nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Decode turns a text file, however an editor saved it, into UTF-8 with \n line ends.
// Bytes that are not UTF-8 are taken as Windows-1252, so a file edited in both reads right.
func Decode(data []byte) string {
	if wide := wideEncoding(data); wide != nil {
		if decoded, err := wide.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	var text strings.Builder
	text.Grow(len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		data = data[size:]
		switch r {
		case '\ufeff', '\u200b':
		case '\r':
			text.WriteByte('\n')
			if rest, ok := bytes.CutPrefix(data, []byte("\r\n")); ok { // converted to CRLF twice
				data = rest
			} else {
				data = bytes.TrimPrefix(data, []byte("\n"))
			}
		case '\u0085', '\u2028', '\u2029':
			text.WriteByte('\n')
		default:
			text.WriteRune(r)
		}
	}
	return strings.TrimRight(text.String(), "\x00\x1a")
}

// wideEncoding recognises UTF-16 and UTF-32 by their mark, or UTF-16 by the zero half of its first letter.
func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case len(data) < 2:
		return nil
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}
