package picture

import (
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"strings"

	"github.com/contesthall/contesthall/minigames"
)

// The sprites are our own drawings, as Minecraft's textures cannot be shipped. In sprites/*.txt,
// "shape NAME" is followed by the rows of a square, and "item NAME SHAPE RRGGBB..." colours one in:
// a to f are the item's colours, A to F the same in shadow, k is black, w white, and a dot is clear.
//
//go:embed sprites
var spriteFiles embed.FS

type sprite struct {
	rows   []string
	colors []minigames.Color
}

func loadSprites() (map[string]sprite, error) {
	files, err := fs.Glob(spriteFiles, "sprites/*.txt")
	if err != nil {
		return nil, err
	}
	shapes, items, shape := map[string][]string{}, map[string][]string{}, ""
	for _, file := range files {
		content, err := spriteFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(content)) {
			switch words := strings.Fields(line); {
			case len(words) == 2 && words[0] == "shape":
				shape = words[1]
				shapes[shape] = nil
			case len(words) > 2 && words[0] == "item":
				items[words[1]] = words[2:]
			case len(words) == 1:
				shapes[shape] = append(shapes[shape], words[0])
			}
		}
	}
	sprites := map[string]sprite{}
	for item, words := range items {
		drawn := sprite{rows: shapes[words[0]]}
		if drawn.rows == nil {
			return nil, fmt.Errorf("the sprite of %s has the unknown shape %s", item, words[0])
		}
		for _, word := range words[1:] {
			drawn.colors = append(drawn.colors, hexColor(word))
		}
		sprites[item] = drawn
	}
	return sprites, nil
}

// mustHex decodes embedded data, which the tests load.
func mustHex(digits string) []byte {
	decoded, err := hex.DecodeString(digits)
	if err != nil {
		panic(err)
	}
	return decoded
}

func hexColor(digits string) minigames.Color {
	rgb := mustHex(digits)
	return minigames.Color(rgb[0])<<16 | minigames.Color(rgb[1])<<8 | minigames.Color(rgb[2])
}

// color is that of one letter of the sprite's rows.
func (s sprite) color(letter byte) (color minigames.Color, visible bool) {
	switch {
	case letter == 'k':
		return 0x101014, true
	case letter == 'w':
		return 0xffffff, true
	case letter >= 'a' && letter <= 'f':
		return s.colors[int(letter-'a')%len(s.colors)], true
	case letter >= 'A' && letter <= 'F':
		lit := s.colors[int(letter-'A')%len(s.colors)]
		return lit>>1&0x7f7f7f + lit>>3&0x1f1f1f, true
	}
	return 0, false
}
