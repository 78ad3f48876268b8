package yamledit_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/contesthall/contesthall/internal/input/yamledit"
)

func TestOnlyTheValueChangesHoweverTheFileWasSaved(t *testing.T) {
	cases := []struct{ path, before, after string }{
		{"a b", "# é\na:\n  b:   [1, 2]   # é\nc: 1\n", "# é\na:\n  b:   [9]   # é\nc: 1\n"},
		{"a b-c", "a: {é: é, B_C: '1 2', d: 3}\n", "a: {é: é, B_C: [9], d: 3}\n"},
		{"a b", "a:\n\u00a0\u00a0b: 1 2 3 # x\n\t# y\n", "a:\n\u00a0\u00a0b: [9] # x\n\t# y\n"},
		{"a b", "a:\n  b: # x\n  c: 1\n", "a:\n  b: [9] # x\n  c: 1\n"},
		{"a b", "a:\n  b: &p [1]\n  c: *p\n", "a:\n  b: &p [9]\n  c: *p\n"},
		{"a c", "a:\n  b: &p [1]\n  c: *p # x\n", "a:\n  b: &p [1]\n  c: [9] # x\n"},
		{"a b", "a:\n  b:\n  - 1 # é\n  - 2\n  c: 1\n", "a:\n  b: [9]\n   # é\n  c: 1\n"},
		{"a b c", "a:\n    x: 1 # x\n\n# y\nz: 1", "a:\n    x: 1 # x\n    b:\n        c: [9]\n\n# y\nz: 1"},
		{"a b", "a:\n  x:\n  - 1\n  - 2", "a:\n  x:\n  - 1\n  - 2\n  b: [9]"},
		{"a b", "a:\n  x: |\n    t\n    # t\n  # x\n", "a:\n  x: |\n    t\n    # t\n  b: [9]\n  # x\n"},
		{"a b", "a: # x\nz: 1\n", "a: # x\n  b: [9]\nz: 1\n"},
		{"a b", "a: ~\n", "a: {b: [9]}\n"},
		{"a b", "a: {}\n", "a: {b: [9]}\n"},
		{"a b c", "a: { x: 1 }\n", "a: { b: {c: [9]}, x: 1 }\n"},
		{"a b c", "a:\n  x: 1\na.b.c: [1]\n", "a:\n  x: 1\na.b.c: [9]\n"},
		{"a b", "x: &x {y: 1}\na: *x\n", "x: &x {y: 1}\na: {<<: *x, b: [9]}\n"},
		{"a 2", "a:\n  - [1] # x\n  - 2 2 # y\n", "a:\n  - [1] # x\n  - [9] # y\n"},
		{"a 2", "a:\n  - [1] # x\nz: 1\n", "a:\n  - [1] # x\n  - [9]\nz: 1\n"},
		{"a 3", "a: [[1], # ]\n  [2]]\n", "a: [[1], # ]\n  [2], [9]]\n"},
	}
	encodings := map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16":             unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, big-endian": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":             utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	}
	for _, c := range cases {
		for name, saved := range encodings {
			for _, newline := range []string{"\n", "\r\n", "\r"} {
				save := func(text string) string {
					encoded, err := saved.NewEncoder().String(strings.ReplaceAll(text, "\n", newline))
					if err != nil {
						t.Fatal(err)
					}
					return encoded
				}
				got, err := yamledit.Set([]byte(save(c.before)), strings.Fields(c.path), "[9]")
				if want := save(c.after); string(got) != want {
					t.Fatalf("%s in %s:\n got %q, %v\nwant %q", c.path, name, got, err, want)
				}
			}
		}
	}
}

func TestAFileWithNoPlaceForTheValueIsRefused(t *testing.T) {
	for _, file := range []string{"", "- a", "a: text", "a: [1]", "a: [1"} {
		if got, err := yamledit.Set([]byte(file), []string{"a", "b"}, "9"); !errors.Is(err, yamledit.ErrLayout) {
			t.Errorf("%q became %q", file, got)
		}
	}
}

func FuzzSet(f *testing.F) {
	f.Add("a:\n  b: &p [1, # x\n 2]\n  c: *p\n")
	f.Add("a: {b: , c: '1'}\r\n")
	f.Add("a.b:\n- 1\n- - 2\n")
	f.Fuzz(func(t *testing.T, file string) {
		for _, path := range []string{"a b", "a b 2", "a c d"} {
			got, err := yamledit.Set([]byte(file), strings.Fields(path), "[9]")
			if err == nil && !strings.Contains(strings.ReplaceAll(string(got), "\x00", ""), "[9]") {
				t.Errorf("%q became %q", file, got)
			}
		}
	})
}
