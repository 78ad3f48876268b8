package arenas

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

func TestSpot(t *testing.T) { checkArena(t, "spot", playSpot) }

func TestAScriptInAnArenaIsHeld(t *testing.T) {
	servertest.Run(t, testclient.Protocols()[0], "", func(r *servertest.Rig) {
		r.Start()
		p := join(r, "Eve", r.Protocol, 0)
		p.hand = rand.New(rand.NewPCG(1, 1))
		p.Command("/play spot")
		p.awaitGo(gameWithID(r.T, "spot").Arena)
		playSpot(p) // It sees each crack in a quarter of a second.
		p.Hears("a moderator will check it first")
		run := r.History().Runs[0]
		if run.Score != 1 || run.Status != store.HeldRun || run.Suspicion.Sign != "solution" {
			r.T.Errorf("stored %+v", run)
		}
	})
}

// playSpot digs the suspicious block of each map, and waits for it to be uncovered.
func playSpot(p *player) {
	var odd []seenBlock
	seesOne := func() bool {
		site := p.blocks(minigames.Cell{X: -3, Y: -1, Z: -7}, minigames.Cell{X: 2, Y: -1, Z: -3})
		odd = slices.DeleteFunc(site, func(block seenBlock) bool {
			return !strings.HasPrefix(block.Name, "suspicious")
		})
		return len(odd) == 1
	}
	for p.until(seesOne) {
		p.react()
		p.click(odd[0].middle.Add(vec{Y: 0.5}))
		p.until(func() bool { return !seesOne() })
	}
}
