package arenas

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestWhack(t *testing.T) { checkArena(t, "whack", playWhack) }

// playWhack hits each ore once. A distant player still sees one for a while after they have hit it.
func playWhack(p *player) {
	for hit := []vec(nil); p.playing(); {
		var ores []vec
		for _, block := range p.blocks(minigames.Cell{X: -2, Z: -4}, minigames.Cell{X: 1, Y: 3, Z: -4}) {
			if strings.HasSuffix(block.Name, "_ore") {
				ores = append(ores, block.middle)
			}
		}
		for _, ore := range ores {
			if !slices.Contains(hit, ore) {
				p.react()
				p.click(ore.Add(vec{Z: 0.5}))
			}
		}
		hit = ores
	}
}
