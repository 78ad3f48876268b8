package text_test

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/mc/text"
)

func TestWidth(t *testing.T) {
	widths := map[string]int{
		"": 0, "Hello": 6 + 6 + 3 + 3 + 6, "if I@": 2 + 5 + 4 + 4 + 7, "¡Sí!": 2 + 6 + 3 + 2,
		"Яя": 12, "音楽": 18,
	}
	for line, want := range widths {
		if got := text.Width(line); got != want {
			t.Errorf("%q is %d wide, want %d", line, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	wrapped := map[int][]string{
		56: {"aa bb cccc"}, 55: {"aa bb", "cccc"}, 27: {"aa", "bb", "cccc"}, 1: {"aa", "bb", "cccc"},
	}
	for limit, want := range wrapped {
		if got := text.Wrap(" aa  bb\ncccc", limit); !slices.Equal(got, want) {
			t.Errorf("within %d: got %q, want %q", limit, got, want)
		}
	}
}
