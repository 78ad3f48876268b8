package arenas

import (
	"math"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestSteady(t *testing.T) {
	checkArena(t, "steady", playSteadyBy(ringGap, func(*player) float64 { return 0.5 }))
}

// Bedrock is shown no rings. The meter moves in steps, so what it shows is up to a tick old.
func TestSteadyByTheMeterAlone(t *testing.T) {
	checkArena(t, "steady", playSteadyBy(meterGap, func(p *player) float64 {
		return 0.25 + p.ActionBarAge().Seconds()/testclient.Tick.Seconds()
	}))
}

// ringGap is how far the white ring is outside the green one.
func ringGap(p *player) (gap float64, shown bool) {
	radius, wound := map[string]float64{}, p.onPlot(0, 0, -1.5)
	for _, side := range p.Entities("block_display") {
		if side.Yaw == 0 {
			radius[side.Block.Name] = side.Position.Z + side.Translation.Z + side.Scale.Z/2 - wound.Z
		}
	}
	return radius["white_concrete"] - radius["lime_concrete"], len(radius) == 2
}

func meterGap(p *player) (gap float64, shown bool) {
	meter, shown := p.meter()
	return (meter.From+meter.To)/2 - meter.Needle, shown
}

// playSteadyBy clicks when a gap will close within so many ticks.
func playSteadyBy(look func(*player) (gap float64, shown bool), ticks func(*player) float64) func(*player) {
	return func(p *player) {
		for last := math.Inf(-1); p.playing(); {
			gap, shown := look(p)
			if shown && gap < last && gap < (last-gap)*ticks(p) {
				p.waitAbout(0)
				p.RightClick()
				time.Sleep(1100 * time.Millisecond)
				gap = math.Inf(-1)
			}
			last = gap
		}
	}
}
