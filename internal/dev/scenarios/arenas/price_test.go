package arenas

import (
	"math"
	"testing"
	"time"

	"github.com/contesthall/contesthall/minigames"
)

func TestPrice(t *testing.T) { checkArena(t, "price", playPrice) }

// playPrice clicks as the allay nears the middle of the emerald block.
func playPrice(p *player) {
	var middle vec
	for _, block := range p.blocks(minigames.Cell{X: -4, Z: -4}, minigames.Cell{X: 4, Z: -4}) {
		if block.Name == "emerald_block" {
			middle = block.middle
		}
	}
	for last, lastID := 0.0, 0; p.playing(); {
		for _, allay := range p.Entities("allay") {
			gap := math.Abs(allay.Position.X - middle.X)
			if allay.ID == lastID && gap < last && gap < last-gap && allay.Equipment["mainhand"].Type != "" {
				p.waitAbout(0)
				p.click(middle)
				time.Sleep(500 * time.Millisecond)
			}
			last, lastID = gap, allay.ID
		}
	}
}
