package arenas

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestFishing(t *testing.T) { checkArena(t, "fishing", playFishing) }

// playFishing hooks when their bobber dips, and lands the fish as the needle nears the middle of the green.
func playFishing(p *player) {
	own, water := p.Client.Player().EntityID, p.onPlot(0.5, 0, -4.5)
	biting := func() bool {
		return slices.ContainsFunc(p.Entities("fishing_bobber"), func(bobber testclient.Entity) bool {
			return bobber.Owner == own && bobber.Stance.Floating && bobber.Stance.Biting
		})
	}
	for p.until(biting) {
		p.react()
		p.use(water)
		p.until(func() bool {
			meter, shown := p.meter()
			return !shown || meter.Needle >= (meter.From+meter.To)/2-0.03
		})
		p.waitAbout(0)
		p.use(water)
		p.until(func() bool { return !biting() })
	}
}
