package board_test

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/minigames"
)

func TestFitUsesNoMoreLinesThanAllowed(t *testing.T) {
	narrow := minigames.Box{W: 10, H: 20}
	for lines, want := range map[int]board.TextBlock{
		0: {Lines: []string{"aa bb cc dd"}, Width: 60},
		2: {Lines: []string{"aa bb", "cc dd"}, Width: 28},
		4: {Lines: []string{"aa", "bb", "cc", "dd"}, Width: 12},
	} {
		got := board.FitText("aa bb cc dd", narrow, lines)
		if !slices.Equal(got.Lines, want.Lines) || got.Width != want.Width {
			t.Errorf("in %d lines: got %v, want %v", lines, got, want)
		}
	}
}

func TestPlaceFillsTheHeightUnlessTooWide(t *testing.T) {
	box := minigames.Box{X: 100, Y: 100, W: 200, H: 40}
	for _, test := range []struct {
		width int
		align minigames.Align
		want  minigames.Box
		pixel float64
	}{
		{20, minigames.Centred, minigames.Box{X: 160, Y: 100, W: 80, H: 40}, 4},
		{20, minigames.Left, minigames.Box{X: 100, Y: 100, W: 80, H: 40}, 4},
		{20, minigames.Right, minigames.Box{X: 220, Y: 100, W: 80, H: 40}, 4},
		{100, minigames.Centred, minigames.Box{X: 100, Y: 110, W: 200, H: 20}, 2},
		{0, minigames.Centred, minigames.Box{X: 200, Y: 100, H: 40}, 4},
	} {
		got, pixel := (board.TextBlock{Lines: []string{""}, Width: test.width}).Place(box, 1, test.align)
		if got != test.want || pixel != test.pixel {
			t.Errorf("%+v: got %v with pixels of %v", test, got, pixel)
		}
	}
}
