package catalog

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestPriceRestsAtItsEdgeWhereAPressLosesTheDeal(t *testing.T) {
	// Seed 0 gives a first pass of 2033 ms from the left. Its third draw is 0.22327, for a rest of 454 ms from 1400.
	for _, c := range []struct {
		at     millis
		x      int
		credit float64
	}{{1400, 100, 0}, {1854, 100, 0}, {1854 + 1016, 400, 1}, {1854 + 3050, 400, 1}, {1854 + 4067, -1, 0}} {
		run, _ := begin[*price](t, priceGame(), 0, 3)
		run.Input(kit.PressAt(1399))
		run.Input(kit.PressAt(c.at))
		wantEvents(t, run, []int{0, c.x})
		wantScore(t, run, c.credit/5)
	}
}

func TestSteadyRestsAtItsWidestWhereAPressLosesTheRing(t *testing.T) {
	// Seed 0 gives a first ring of 1899 ms, a target of 20, and a rest of 402 ms from 1400.
	for _, c := range []struct {
		at     millis
		radius int
		credit float64
	}{{1400, 120, 0}, {1802, 120, 0}, {1802 + 1345, 35, 0.5}, {1802 + 1583, 20, 1}, {1802 + 1900, -1, 0}} {
		run, _ := begin[*steady](t, steadyGame(), 0, 3)
		run.Input(kit.PressAt(1399))
		run.Input(kit.PressAt(c.at))
		wantEvents(t, run, []int{0, c.radius, 20})
		wantScore(t, run, c.credit/8)
	}
}

// A sound at the end of the rest would be something to count from with the eyes shut.
func TestNoSoundTellsWhenARestEnds(t *testing.T) {
	for _, game := range []*minigames.Definition{priceGame(), steadyGame()} {
		run, _ := begin[minigames.Game](t, game, 0, 3)
		var scene minigames.Scene
		var heard []millis
		for now := millis(0); now < 3500; now += 50 {
			run.Draw(now, &scene)
			for _, cue := range scene.Cues {
				heard = append(heard, cue.At)
			}
		}
		if len(heard) != 1 || heard[0] != 1400 {
			t.Errorf("%s has sounds at %v, want only one at 1400", game.ID, heard)
		}
	}
}

func TestFishingLosesAFishThatIsScared(t *testing.T) {
	// Seed 0 gives a bite at 4332 ms, and a hold of 600.
	for _, c := range []struct {
		pull    millis
		rules   int
		outcome string
	}{{1799, 2, "caught"}, {2331, 2, "caught"}, {2332, 2, "scared"}, {4331, 2, "scared"}, {4331, 1, "caught"}} {
		run, f := begin[*fishing](t, underRules(c.rules, fishingGame()), 0, 3)
		run.Input(kit.PressAt(c.pull))
		if shown := len(shapesNamed(run, 4400, "bite")) > 0; shown != (c.outcome == "caught") {
			t.Errorf("%+v: the bite is shown: %v", c, shown)
		}
		run.Input(kit.PressAt(4400))
		run.Input(minigames.Input{At: 5000, Kind: minigames.Release})
		if f.outcome != c.outcome || len(run.Events()) != 1 || f.scared() {
			t.Errorf("%+v: the outcome is %q, with the events %v", c, f.outcome, run.Events())
		}
	}
}

func TestSpotMultipliesItsDigs(t *testing.T) {
	const neighbour = 0.84383
	for name, c := range map[string]struct {
		// rowsOff has an entry for each dig.
		rowsOff []int
		score   float64
		end     millis
	}{
		"three finds":            {[]int{0, 0, 0}, 1, 4000},
		"two neighbours":         {[]int{1, 0, 1}, neighbour * neighbour, 4000},
		"one find, then nothing": {[]int{0}, 1.0 / 3, 45_000},
		"two digs, then nothing": {[]int{0, 1}, neighbour * 2 / 3, 45_000},
	} {
		t.Run(name, func(t *testing.T) {
			run, s := begin[*spot](t, spotGame(), 0, 3)
			for i, off := range c.rowsOff {
				tile := s.sites[i].treasure - off*spotColumns
				if tile < 0 {
					tile += 2 * spotColumns
				}
				run.Input(kit.PointAt(treasureMap().Cell(tile), 2000*millis(i)))
				run.Input(kit.PointAt(treasureMap().Cell(0), 2000*millis(i)+1999)) // The find is still up.
			}
			run.Advance(60_000)
			wantScore(t, run, c.score)
			wantEnd(t, run, c.end)
		})
	}
}
