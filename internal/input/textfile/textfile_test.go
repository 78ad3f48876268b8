package textfile

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	const text = "aé€\r\n"
	padding := strings.Repeat("#", 10_000)
	for name, test := range map[string]struct{ file, want string }{
		"empty":                  {"", ""},
		"one byte":               {"\xe9", "é"},
		"UTF-8":                  {text, text},
		"UTF-8, marked":          {"\xef\xbb\xbf" + text, text},
		"UTF-8, a late accent":   {padding + text, padding + text},
		"UTF-8 with U+FFFD":      {"a\ufffd", "a\ufffd"},
		"UTF-16 LE":              {"a\x00\xe9\x00\xac\x20\r\x00\n\x00", text},
		"UTF-16 BE":              {"\x00a\x00\xe9\x20\xac\x00\r\x00\n", text},
		"UTF-16 LE, marked":      {"\xff\xfe\xac\x20a\x00", "€a"},
		"UTF-16 BE, marked":      {"\xfe\xff\x20\xac\x00a", "€a"},
		"UTF-16, cut short":      {"\xff\xfea\x00b", "a\ufffd"},
		"UTF-32 LE, marked":      {"\xff\xfe\x00\x00\xac\x20\x00\x00", "€"},
		"UTF-32 BE, marked":      {"\x00\x00\xfe\xff\x00\x00\x20\xac", "€"},
		"Windows-1252":           {"a\xe9\x80\r\n", text},
		"a byte that it lacks":   {"a\x81", "a\ufffd"},
		"UTF-8 and Windows-1252": {"a\xe9€\r\n", text},
		"the same, marked":       {"\xef\xbb\xbfa\xe9€\r\n", text},
	} {
		if got := Decode([]byte(test.file)); got != test.want {
			t.Errorf("%s: got %.40q, want %.40q", name, got, test.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\x00\xd8"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if text := Decode(file); !utf8.ValidString(text) {
			t.Errorf("%q is not UTF-8", text)
		}
	})
}
