package catalog

import (
	"math"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestBeatChartsLieOnTheGrid(t *testing.T) {
	counts := map[int]bool{}
	for seed := range uint32(200) {
		_, b := begin[*beat](t, beatGame(), seed, 3)
		counts[len(b.notes.Chart())] = true
		for i, note := range b.notes.Chart() {
			if note.At%500 != 0 || i > 0 && note.At <= b.notes.Chart()[i-1].At {
				t.Fatalf("seed %d: %v", seed, b.notes.Chart())
			}
		}
	}
	if len(counts) != 13 || !counts[12] || !counts[24] {
		t.Errorf("the charts have %v beats, want 12 to 24", counts)
	}
}

func TestBeatWindows(t *testing.T) {
	for _, c := range []struct {
		band   int
		off    millis
		credit float64
	}{
		{0, 60, 1}, {0, 61, 0.7}, {0, 120, 0.7}, {0, 121, 0.4}, {0, 180, 0.4}, {0, 181, 0},
		{3, 78, 1}, {3, 79, 0.7}, {3, 156, 0.7}, {3, 157, 0.4}, {3, 234, 0.4}, {3, 235, 0},
		{6, 96, 1}, {6, 97, 0.7}, {6, 192, 0.7}, {6, 193, 0.4}, {6, 288, 0.4}, {6, 289, 0},
	} {
		for _, late := range []millis{c.off, -c.off} {
			run, b := begin[*beat](t, beatGame(), 0, c.band)
			b.notes.Chart()[1].At = 3500
			run.Input(kit.PressAt(2500 + late))
			wantScore(t, run, c.credit/15) // Seed 0 draws 0.266 first: 12 + 3 beats.
		}
	}
}

func TestBeatStrayPressesForfeitOnlyWhenABeatIsDueWithinASecond(t *testing.T) {
	for _, c := range []struct {
		rules         int
		strays        millis
		first, second int
	}{{1, 1499, 3, 3}, {1, 1500, 0, 3}, {2, 1499, 3, 3}, {2, 1500, 0, 0}} {
		game := beatGame()
		game.Rules = c.rules
		run, b := begin[*beat](t, game, 0, 3)
		for _, at := range []millis{c.strays, c.strays, 2500, b.notes.Chart()[1].At, b.notes.Chart()[2].At} {
			run.Input(kit.PressAt(at))
		}
		wantEvents(t, run, []int{0, c.first}, []int{1, c.second}, []int{2, 3})
	}
}

func TestBeatCrossesTheBoardInTwoSeconds(t *testing.T) {
	run, _ := begin[*beat](t, beatGame(), 0, 3)
	for _, c := range []struct {
		now millis
		x   float64
	}{{1500, 620}, {2500, 220}, {2900, 60}} {
		if x, _ := shapesNamed(run, c.now, "head")[0].Box.Centre(); math.Abs(x-c.x) > 0.01 {
			t.Errorf("at %d ms the first beat is at %v, want %v", c.now, x, c.x)
		}
	}
}

func TestFishingHolds(t *testing.T) {
	for _, c := range []struct {
		band             int
		wait, late, kept millis
		caught           float64
	}{
		{0, 0, -150, -150, 1}, {0, 0, -151, -151, 0}, {0, 0, 150, 150, 1}, {0, 0, 151, 150, 0},
		{3, 1000, -195, -195, 1}, {3, 1000, -196, -196, 0}, {3, 1000, 195, 195, 1}, {3, 1000, 900, 195, 0},
		{6, 500, 240, 240, 1}, {6, 500, 241, 240, 0},
	} {
		// Seed 0 draws 0.26643 and 0.00033: a bite at 3000 + 1332 ms, and a hold of 600.
		run, f := begin[*fishing](t, fishingGame(), 0, c.band)
		run.Input(kit.PressAt(4332 + c.wait))
		run.Input(minigames.Input{At: 4332 + c.wait + 600 + c.late, Kind: minigames.Release})
		wantScore(t, run, c.caught/5)
		wantEvents(t, run, []int{0, int(600 + c.kept)})
		// The third draw is 0.22327.
		if wait := f.start - (4332 + c.wait + 600 + c.kept); wait != 4116 {
			t.Errorf("the next bite comes after %d ms, want 4116", wait)
		}
	}
}

func TestFishingNeedsAHoldThatStartsInTheBite(t *testing.T) {
	for _, press := range []millis{4331, 5333} {
		run, _ := begin[*fishing](t, underRules(1, fishingGame()), 0, 3)
		run.Input(kit.PressAt(press))
		run.Input(minigames.Input{At: press + 600, Kind: minigames.Release})
		run.Advance(7000)
		wantEvents(t, run, []int{0, 0})
	}
}

func TestFishingKeepsTheBiteSecret(t *testing.T) {
	run, _ := begin[*fishing](t, fishingGame(), 0, 3)
	other, _ := begin[*fishing](t, fishingGame(), 1, 3)
	if a, b := shapesNamed(run, 0, "~clock"), shapesNamed(other, 0, "~clock"); !slices.Equal(a, b) {
		t.Errorf("the clock depends on the seed: %v and %v", a, b)
	}
	if len(shapesNamed(run, 4331, "bite")) != 0 || len(shapesNamed(run, 4332, "bite")) != 1 {
		t.Error("the bite does not show from 4332 ms")
	}
}

func TestSteadyPaysByRadius(t *testing.T) {
	// Seed 0 gives a first ring of 1500 + 399 ms, which starts at 1400, and a target of 20.
	for _, c := range []struct {
		elapsed millis
		radius  int
		credit  float64
	}{
		{0, 120, 0}, {1108, 50, 0}, {1124, 49, 1.0 / 30}, {1345, 35, 0.5},
		{1583, 20, 1}, {1741, 10, 2.0 / 3}, {1899, 0, 1.0 / 3}, {1900, -1, 0},
	} {
		run, _ := begin[*steady](t, underRules(1, steadyGame()), 0, 3)
		run.Input(kit.PressAt(1399))
		run.Input(kit.PressAt(1400 + c.elapsed))
		wantEvents(t, run, []int{0, c.radius, 20})
		wantScore(t, run, c.credit/8)
	}
}

func TestPricePaysByDistanceFromTheZone(t *testing.T) {
	// Seed 0 gives a first pass of 1500 + 533 ms from the left, which starts at 1400: x = 400 - 300 cos(pi t / 2033).
	for _, c := range []struct {
		band    int
		elapsed millis
		x       int
		credit  float64
	}{
		{3, 0, 100, 0}, {3, 1016, 400, 1}, {3, 2033, 700, 0}, {3, 3050, 400, 1}, {3, 4066, 100, 0}, {3, 4067, -1, 0},
		{0, 930, 360, 1}, {0, 928, 359, 1 - 1.0/150}, {0, 678, 250, 1 - 110.0/150},
		{3, 882, 338, 1}, {3, 880, 337, 1 - 0.5/150}, {3, 678, 250, 1 - 87.5/150},
		{6, 1202, 485, 1}, {6, 1355, 550, 1 - 65.0/150},
	} {
		run, _ := begin[*price](t, underRules(1, priceGame()), 0, c.band)
		run.Input(kit.PressAt(1400 + c.elapsed))
		run.Input(kit.PressAt(1400 + c.elapsed + 200))
		wantEvents(t, run, []int{0, c.x})
		wantScore(t, run, c.credit/5)
	}
}

func TestPatiencePeaksMatchTheCurveAtEveryMillisecond(t *testing.T) {
	for seed := range uint32(12) {
		_, p := begin[*patience](t, patienceGame(), seed, 3)
		var want []peak
		for at, stay := millis(0), millis(0); at <= 30_001; at++ {
			u := float64(at + p.offset)
			if at <= 30_000 && 50+40*math.Sin(0.0015*u)+20*math.Sin(0.0037*u)+10*math.Sin(0.0071*u) > 70 {
				stay++
				continue
			}
			if stay >= 300 {
				want = append(want, peak{from: at - stay, until: at - 1})
			}
			stay = 0
		}
		if !slices.Equal(p.peaks, want) || len(want) < 8 || len(want) > 14 {
			t.Errorf("seed %d: got %v, want %v", seed, p.peaks, want)
		}
	}
}

func TestPatiencePresses(t *testing.T) {
	// Seed 0 has nine peaks: 1367-2109, 2470-3082, 5989-7123 and so on. 19384-19643 is too short to be one.
	for name, c := range map[string]struct {
		presses []millis
		fed     float64
	}{
		"both edges count":              {[]millis{1367, 3082}, 2},
		"a peak pays once":              {[]millis{1400, 1500, 2500}, 2},
		"early forfeits that peak":      {[]millis{1366, 1500, 2500}, 1},
		"late forfeits the next":        {[]millis{2110, 2500, 6000}, 1},
		"many startles forfeit one":     {[]millis{100, 300, 500, 1500, 2500}, 1},
		"a short stay changes nothing":  {[]millis{19500, 23000}, 1},
		"a startle skips short stays":   {[]millis{19200, 23000, 27000}, 1},
		"nothing is left after the end": {[]millis{27000, 29500}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			run, _ := begin[*patience](t, patienceGame(), 0, 3)
			for _, at := range c.presses {
				run.Input(kit.PressAt(at))
			}
			wantScore(t, run, c.fed/9)
		})
	}
	run, _ := begin[*patience](t, patienceGame(), 0, 3)
	run.Input(kit.PressAt(1366))
	run.Input(kit.PressAt(1367))
	wantEvents(t, run, []int{0, 70}, []int{1, 71})
}
