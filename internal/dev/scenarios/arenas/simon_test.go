package arenas

import (
	"math"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestSimon(t *testing.T) { checkArena(t, "simon", playSimon) }

// playSimon watches the lamp over each station.
func playSimon(p *player) {
	repeatFlashes(p, 3, func(block testclient.Block) bool {
		return block.Name == "redstone_lamp" && block.Property("lit") == "true"
	})
}

// repeatFlashes notes the order in which columns light up at some height, and clicks them when it is the player's turn.
func repeatFlashes(p *player, height int, lit func(testclient.Block) bool) {
	reads := func(words string) bool {
		return slices.ContainsFunc(p.Entities("text_display"),
			func(e testclient.Entity) bool { return e.Text == words })
	}
	flashing := func() (column vec, found bool) {
		for _, box := range p.Entities("interaction") {
			at := box.Position
			if lit(p.BlockAt(int(math.Floor(at.X)), int(at.Y)+height, int(math.Floor(at.Z)))) {
				return at.Add(vec{Y: 1.5}), true
			}
		}
		return column, false
	}
	for p.until(func() bool { return reads("Watch...") }) {
		var order []vec
		for wasLit := false; !reads("Your turn!") && p.playing(); {
			column, isLit := flashing()
			if isLit && !wasLit {
				order = append(order, column)
			}
			wasLit = isLit
		}
		for _, column := range order {
			p.react()
			p.click(column)
		}
	}
}
