package arenas

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestRecipe(t *testing.T) { checkArena(t, "recipe", playRecipe) }

// playRecipe uses only what Bedrock shows too. It finds on the belt the item that floats over the cook.
func playRecipe(p *player) {
	wanted := func() string {
		for _, item := range p.Entities("item") {
			if item.Position.Sub(p.onPlot(2.5, 3, -5.5)).Len() < 0.01 {
				return item.Item.Type
			}
		}
		return ""
	}
	for p.playing() && p.until(func() bool { return wanted() != "" }) {
		name := wanted()
		p.react()
		p.until(func() bool {
			for _, item := range p.Entities("item") {
				if at := item.Position.Sub(p.origin); item.Item.Type == name && at.Y < 1.2 && math.Abs(at.X-0.5) < 3.5 {
					p.click(item.Position.Add(vec{Y: 0.3}))
					return true
				}
			}
			return false
		})
		p.until(func() bool { return wanted() != name })
	}
}

// Easy bots are slow, so their belts stay full.
func TestEightFullBeltsStayUnderTheTrafficLimit(t *testing.T) {
	onServer(t, hallOf("recipe", "contestants.max: 8", "bots.difficulty: easy"), func(r *servertest.Rig) {
		p := joinAll(r, "Ada")[0]
		enter(p)
		p.awaitGo(gameWithID(t, "recipe").Arena)
		const lap = 6 * time.Second
		before := p.BytesReceived()
		r.Pass(lap)
		rate := float64(p.BytesReceived()-before) / lap.Seconds()
		if t.Logf("%.1f KB/s", rate/1000); rate >= mostTraffic {
			t.Error("that is too much")
		}
	})
}

// A client that gets a new display and its glide in one of its ticks draws the display at the glide's end.
func TestPlatesKeepUnderTheirDishesOnAnUnevenLink(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		compared := 0
		for i := range 4 {
			link := testclient.Link{Delay: 5 * time.Millisecond * time.Duration(i), Jitter: 45 * time.Millisecond}
			p := joinOver(r, "Ada", servertest.Mixed(i), link)
			p.start("recipe", "/minigame recipe seed=3")
			for range 40 {
				r.Pass(4 * testclient.Tick)
				for _, plate := range p.Entities("block_display") {
					if plate.Block.Name != "smooth_quartz" {
						continue
					}
					x := plate.Position.X + plate.Translation.X + plate.Scale.X/2
					under := func(dish testclient.Entity) bool { return math.Abs(dish.Position.X-x) < 0.4 }
					if compared++; !slices.ContainsFunc(p.Entities("item"), under) {
						r.T.Fatalf("the plate at %.2f has no dish", x-p.origin.X)
					}
				}
			}
			p.Close()
		}
		if compared < 400 {
			r.T.Errorf("only %d plates were compared", compared)
		}
	})
}
