package arenas

import (
	"math"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestWave(t *testing.T) { checkArena(t, "wave", playWave) }

// playWave jumps at the tick in which the creeper is drawn nearest to the middle of the lane.
func playWave(p *player) {
	const halfPlot = 10
	lane, jumpedFor, last := p.feet().X, 0, testclient.Entity{}
	for p.playing() {
		for _, creeper := range p.Entities("creeper") {
			if math.Abs(creeper.Position.X-lane) > halfPlot {
				continue
			}
			stride := creeper.Position.X - last.Position.X
			if creeper.ID == last.ID && creeper.ID != jumpedFor && creeper.Position.X+stride/2 >= lane {
				jumpedFor = creeper.ID
				p.Tap(testclient.Space)
			}
			last = creeper
		}
	}
}

func TestAHeldJumpKeyCatchesNoWave(t *testing.T) {
	t.Parallel()
	servertest.Run(t, 0, "server: {admins: [Ada]}\n", func(r *servertest.Rig) {
		r.Start()
		p := join(r, "Ada", servertest.Versions()[0], 0)
		// With this window, any jump near a wave would catch it.
		p.Command("/minigame wave seed=1 wave-speed=3 reaction-window=1000")
		if p.awaitGo(gameWithID(r.T, "wave").Arena) {
			p.KeyDown(testclient.Space)
			p.until(func() bool { return false })
		}
		if runs := r.History().Runs; len(runs) != 1 || runs[0].Score != 0 {
			r.T.Errorf("the runs are %+v, want one that scores 0", runs)
		}
	})
}

func TestEightCrowdsStayUnderTheTrafficLimit(t *testing.T) {
	for _, speed := range []string{"1", "3"} {
		t.Run("speed "+speed, func(t *testing.T) { checkEightCrowds(t, speed) })
	}
}

func checkEightCrowds(t *testing.T, speed string) {
	t.Parallel()
	config := `
halls:
  main:
    rounds: 1
    contestants.max: 8
    phases: {introduction: 1s, presentation: 1s, move-selection: 2s, turn: 250ms}
    minigames.category-mapping: {cool: wave}
    minigames.wave.wave-speed: ` + speed
	servertest.Run(t, 0, config, func(r *servertest.Rig) {
		r.Start()
		protocols := testclient.Protocols()
		p := join(r, "Ada", protocols[len(protocols)-1], 0)
		p.Command("contest join cool")
		p.Hears("You entered")
		p.Command("contest start")
		if !p.awaitGo(gameWithID(r.T, "wave").Arena) {
			return
		}
		var a attempt
		mascots := 0
		p.looked = func() {
			a.totals = append(a.totals, p.BytesReceived())
			mascots = max(mascots, len(p.Entities("creeper")))
		}
		playWave(p)
		mean, busiest := a.traffic()
		if r.T.Logf("%d plots: %.1f KB/s, busiest second %.1f KB", mascots, mean/1000, busiest/1000); mascots != 8 ||
			busiest >= mostTraffic {
			r.T.Error("want 8 plots, and no second over the limit")
		}
	})
}
