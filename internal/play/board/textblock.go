package board

import (
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

// TextBlock is text laid out for a box. Pictures use it too, so that they look like the board.
type TextBlock struct {
	Lines []string
	// Width is the longest line's, in font pixels.
	Width int
}

// FitText breaks words into at most maxLines lines, so that they show as large as the box allows.
func FitText(words string, box minigames.Box, maxLines int) TextBlock {
	if maxLines <= 1 || box.H <= 0 {
		return TextBlock{Lines: []string{words}, Width: text.Width(words)}
	}
	limit := max(1, int(box.W/(box.H/float64(maxLines*text.LineHeight))))
	for {
		block := TextBlock{Lines: text.Wrap(words, limit)}
		if len(block.Lines) <= maxLines {
			for _, line := range block.Lines {
				block.Width = max(block.Width, text.Width(line))
			}
			return block
		}
		limit += limit/16 + 1
	}
}

// Place returns the part of box that the block fills, and the size of a font pixel in board units.
func (b TextBlock) Place(box minigames.Box, maxLines int, align minigames.Align) (minigames.Box, float64) {
	pixel := min(box.H/float64(max(maxLines, 1)*text.LineHeight), box.W/float64(max(b.Width, 1)))
	x, y := box.Centre()
	filled := minigames.Around(x, y, pixel*float64(b.Width), pixel*float64(len(b.Lines)*text.LineHeight))
	switch align {
	case minigames.Left:
		filled.X = box.X
	case minigames.Right:
		filled.X = box.X + box.W - filled.W
	}
	return filled, pixel
}
