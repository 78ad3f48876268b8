package yamledit

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/input/textfile"
)

// document is a file as the parser sees it, with the way back from each character to the file's own bytes.
type document struct {
	// raw is the file, in UTF-8 if it was saved in a wide encoding, and then without its mark.
	raw  string
	wide encoding.Encoding
	mark []byte

	// text has \n line ends and plain spaces. offsets has where in raw each of its characters starts, and its end.
	text    []rune
	offsets []int
	// lines has the index in text at which each line starts.
	lines   []int
	newline string
}

func newDocument(data []byte) *document {
	d := &document{raw: string(data), lines: []int{0}}
	decoded := textfile.Decode(data)
	for _, wide := range []encoding.Encoding{
		utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
		utf.UTF16(utf.LittleEndian, utf.IgnoreBOM), utf.UTF16(utf.BigEndian, utf.IgnoreBOM),
	} {
		encoded, _ := wide.NewEncoder().Bytes([]byte(decoded)) // These encoders take any text.
		if mark, ok := bytes.CutSuffix(data, encoded); ok && decoded != "" && d.wide == nil {
			d.raw, d.wide, d.mark = decoded, wide, mark
		}
	}
	end := len(strings.TrimRight(d.raw, "\x00\x1a"))
	for at := 0; at < end; {
		r, size := d.characterAt(at)
		if r != '\ufeff' && r != '\u200b' {
			d.text, d.offsets = append(d.text, r), append(d.offsets, at)
		}
		if r == '\n' {
			if d.lines = append(d.lines, len(d.text)); d.newline == "" {
				d.newline = d.raw[at : at+size]
			}
		}
		at += size
	}
	if d.offsets = append(d.offsets, end); d.newline == "" {
		d.newline = "\n"
	}
	return d
}

// characterAt reads line ends and spaces as yamlread does.
func (d *document) characterAt(at int) (r rune, size int) {
	for _, newline := range []string{"\r\r\n", "\r\n", "\r", "\u0085", "\u2028", "\u2029"} {
		if strings.HasPrefix(d.raw[at:], newline) {
			return '\n', len(newline)
		}
	}
	if r, size = utf8.DecodeRuneInString(d.raw[at:]); r == utf8.RuneError && size == 1 {
		r, _ = utf8.DecodeRuneInString(textfile.Decode([]byte{d.raw[at]}))
	}
	if r == '\t' || unicode.Is(unicode.Zs, r) && r != '\u3000' {
		r = ' '
	}
	return r, size
}

// parse returns nil unless the file is a section.
func (d *document) parse() *yaml.Node {
	lines := strings.Split(string(d.text), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "```") {
			lines[i] = ""
		}
	}
	var file yaml.Node
	err := yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &file)
	if err != nil || len(file.Content) == 0 || file.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return file.Content[0]
}

// start is the index of a node's first character, which may be that of its anchor.
func (d *document) start(n *yaml.Node) int { return d.lines[n.Line-1] + n.Column - 1 }

// find is the index of the first of some characters from an index on, outside comments; or the end of the text.
func (d *document) find(from int, characters string) int {
	for ; from < len(d.text) && !strings.ContainsRune(characters, d.text[from]); from++ {
		if d.startsComment(from) {
			from = d.lineEnd(from) - 1
		}
	}
	return min(from, len(d.text))
}

func (d *document) startsComment(at int) bool {
	return d.text[at] == '#' && (at == 0 || unicode.IsSpace(d.text[at-1]))
}

func (d *document) lineEnd(from int) int {
	for from < len(d.text) && d.text[from] != '\n' {
		from++
	}
	return from
}

// splice returns the file with the text from one index to another replaced. Its line ends become the file's own.
func (d *document) splice(from, to int, with string) []byte {
	edited := d.raw[:d.offsets[from]] + strings.ReplaceAll(with, "\n", d.newline) + d.raw[d.offsets[to]:]
	if d.wide == nil {
		return []byte(edited)
	}
	encoded, _ := d.wide.NewEncoder().Bytes([]byte(edited))
	return append(bytes.Clone(d.mark), encoded...)
}

// comments returns those from one index to another, as the file has them, each on a new line.
func (d *document) comments(from, to, indent int) (lines string) {
	for at := from; at < to; at++ {
		if d.startsComment(at) {
			end := d.lineEnd(at)
			lines += "\n" + strings.Repeat(" ", indent) + d.raw[d.offsets[at]:d.offsets[end]]
			at = end
		}
	}
	return lines
}
