package arenas

import (
	"testing"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestSigil(t *testing.T) { checkArena(t, "sigil", playSigil) }

// playSigil watches the foot of each stone.
func playSigil(p *player) {
	repeatFlashes(p, 0, func(block testclient.Block) bool { return block.Name == "ochre_froglight" })
}
