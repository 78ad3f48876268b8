package arenas

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/minigames"
)

func TestWhack(t *testing.T) { checkArena(t, "whack", playWhack) }

// playWhack hits each ore once. A distant player still sees one for a while after they have hit it.
func playWhack(p *player) {
	const aimTime = 300 * time.Millisecond
	for last := (vec{}); p.playing(); {
		face := p.blocks(minigames.Cell{X: -2, Z: -4}, minigames.Cell{X: 1, Y: 3, Z: -4})
		isNew := func(block seenBlock) bool { return strings.HasSuffix(block.Name, "_ore") && block.middle != last }
		if i := slices.IndexFunc(face, isNew); i >= 0 {
			last = face[i].middle
			p.react()
			p.waitAbout(aimTime)
			p.click(last.Add(vec{Z: 0.5}))
		}
	}
}
