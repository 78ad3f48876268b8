package arenas

import (
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

func TestHarvest(t *testing.T) { checkArena(t, "harvest", playHarvest) }

// playHarvest keeps the button down for as long as a person does, by when it is on the soil behind the crop.
func playHarvest(p *player) {
	aimAtEachCrop(p, func() {
		p.KeyDown(testclient.Attack)
		time.Sleep(120 * time.Millisecond)
		p.KeyUp(testclient.Attack)
		p.NextTick()
	})
}

// aimAtEachCrop turns to each crop once, and then acts. No bed grows a second.
func aimAtEachCrop(p *player, act func()) {
	for seen := []vec(nil); p.playing(); {
		for _, block := range p.blocks(minigames.Cell{X: -3, Z: -4}, minigames.Cell{X: 3, Y: 1, Z: -1}) {
			if block.Name != "farmland" && !slices.Contains(seen, block.middle) {
				seen = append(seen, block.middle)
				p.react()
				p.LookAt(block.middle.Add(vec{Y: -0.3}))
				act()
			}
		}
	}
}

func TestAHeldButtonDraggedOverTheFieldCutsOnlyTheFirstCrop(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		players := joinAll(r, "Ada", "Bo")
		together(players, func(p *player) {
			button := map[string]testclient.Key{"Ada": testclient.Attack, "Bo": testclient.Use}[p.Name]
			p.Command("/minigame harvest seed=1")
			p.awaitGo(gameWithID(t, "harvest").Arena)
			aimAtEachCrop(p, func() {
				p.KeyDown(button)
				p.NextTick()
			})
		})
		for _, p := range players {
			if run := p.lastRun(); run.Points != 50 {
				t.Errorf("%s, on %d, got %d points", p.Name, p.Protocol(), run.Points)
			}
		}
	})
}
