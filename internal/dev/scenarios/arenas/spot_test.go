package arenas

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestSpot(t *testing.T) { checkArena(t, "spot", playSpot) }

// playSpot digs the suspicious block of each map, and waits for it to be uncovered.
func playSpot(p *player) {
	var odd []seenBlock
	seesOne := func() bool {
		site := p.blocks(minigames.Cell{X: -3, Y: -1, Z: -7}, minigames.Cell{X: 2, Y: -1, Z: -3})
		odd = slices.DeleteFunc(site, func(block seenBlock) bool { return !strings.HasPrefix(block.Name, "suspicious") })
		return len(odd) == 1
	}
	for p.until(seesOne) {
		p.react()
		p.click(odd[0].middle.Add(vec{Y: 0.5}))
		p.until(func() bool { return !seesOne() })
	}
}
