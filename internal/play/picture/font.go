package picture

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// asciiGlyphs holds our own pixel font from '!' to '~', one glyph between spaces. Each pair of hex digits
// is a column from the left, with bit 0 at the top. The widths are those of FitText.
const asciiGlyphs = `
5f 030003 147f147f14 242a6b2a12 4330080661 3649552250 03 1c2241 41221c 050205 08083e0808 c0 0808080808 40 4030080601
3e5149453e 40427f4040 6251494946 2241494936 1814127f10 2745454539 3c4a494930 0301710907 3649494936 064949291e 44 c4
08142241 2424242424 41221408 0201510906 3e415d555d1e 7e0909097e 7f49494936 3e41414122 7f4141413e 7f49494141 7f09090101
3e4141493a 7f0808087f 417f41 204040403f 7f08081463 7f40404040 7f0204027f 7f0204087f 3e4141413e 7f09090906 3e4141215e
7f09090976 2649494932 01017f0101 3f4040403f 0f3040300f 7f2010207f 6314081463 0304780403 6151494543 7f4141 0106083040
41417f 0402010204 8080808080 0102 2054545478 7f48444438 3844444428 384444487f 3854545458 047e0505 98a4a4a47c
7f08040478 7d 608080807d 7f102844 3f40 7c04180478 7c04040478 3844444438 fc28242418 18242428fc 7c08040408 4854545424
043f44 3c4040407c 1c2040201c 3c4070407c 4428102844 9ca0a0a07c 4464544c44 083641 7f 413608 020101020201`

// font maps a character to its columns.
type font map[rune][]byte

func newFont() font {
	f := font{' ': nil}
	define := func(r rune, columns string) { f[r] = mustHex(columns) }
	for i, columns := range strings.Fields(asciiGlyphs) {
		define('!'+rune(i), columns)
	}
	for r, columns := range map[rune]string{
		'¡': "7d", '¿': "3048454020", '×': "2214081422", '÷': "08082a0808", '·': "08",
		'←': "081c2a08080808", '→': "080808082a1c08", '↑': "0004027f020400", '↓': "0010207f201000",
		'★': "046c3e1f3e6c04", '♥': "0e1f3f7e3f1f0e", '✔': "1020402010080402", '✘': "41221408142241",
		'▲': "40707c7f7c7040", '▼': "01071f7f1f0701", '◀': "08081c1c3e3e7f", '▶': "7f3e3e1c1c0808",
		'●': "1c3e7f7f7f3e1c", '■': "7f7f7f7f7f7f7f", '◆': "081c3e7f3e1c08", '♪': "60707f0204",
	} {
		define(r, columns)
	}
	return f
}

// Glyphs is the font: each character's columns from the left, with bit 0 at the top.
// An accent takes the top row, so an accented capital is drawn as its small letter.
func Glyphs() map[rune][]byte {
	f := newFont()
	f['\u00a0'] = nil
	accents := map[rune][]int{'\u0300': {1, 2}, '\u0301': {2, 3}, '\u0302': {2}, '\u0303': {1, 2, 3}, '\u0308': {1, 3}}
	for r := 'À'; r <= 'ÿ'; r++ {
		parts := []rune(norm.NFD.String(strings.ToLower(string(r))))
		if marked := accents[parts[len(parts)-1]]; marked != nil {
			columns := slices.Clone(f[parts[0]])
			if parts[0] == 'i' {
				columns = []byte{0, 0, 0x7c, 0}
			}
			for _, column := range marked {
				columns[column] |= 1
			}
			f[r] = bytes.Trim(columns, "\x00")
		}
	}
	return f
}

// glyph is a character's columns. An accent is drawn as a dot, and what the font lacks as a box.
func (f font) glyph(r rune) (columns []byte, accented bool) {
	if columns, ok := f[r]; ok {
		return columns, false
	}
	if columns, ok := f[[]rune(norm.NFD.String(string(r)))[0]]; ok {
		return columns, true
	}
	return []byte{0x7f, 0x41, 0x41, 0x41, 0x7f}, false
}
