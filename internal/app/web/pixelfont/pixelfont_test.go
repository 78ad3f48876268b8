package pixelfont_test

import (
	"image"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/contesthall/contesthall/internal/app/web/pixelfont"
	"github.com/contesthall/contesthall/internal/play/picture"
)

func TestAnotherReaderDrawsEveryGlyphDotForDot(t *testing.T) {
	glyphs := picture.Glyphs()
	parsed, err := opentype.Parse(pixelfont.TrueType(glyphs))
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 8, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	for character, columns := range glyphs {
		page := image.NewAlpha(image.Rect(0, 0, 10, 8))
		(&font.Drawer{Dst: page, Src: image.Opaque, Face: face, Dot: fixed.P(0, 7)}).DrawString(string(character))
		for x := range 10 {
			for y := range 8 {
				if want := x < len(columns) && columns[x]>>y&1 == 1; want != (page.AlphaAt(x, y).A > 128) {
					t.Errorf("%c: the dot at %d,%d should be %t", character, x, y, want)
				}
			}
		}
	}
}
