package stage_test

import (
	"math"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// The first two outputs of seed 0 are 0.2664 and 0.0003 of their range, which gives these first rounds.
const (
	beamStarts  millis = 500 + 160
	waveStarts  millis = 600 + 80
	waveCrests         = waveStarts + 4*300
	anvilStarts millis = 800
	// The zone of three cells starts at cell 3 + 3, so its centre is cell 7.
	anvilCentred = anvilStarts + 7*125
)

func TestTimingGradesAtEachEdge(t *testing.T) {
	for _, test := range []struct {
		settings minigames.Settings
		points   map[millis]int
	}{
		{nil, map[millis]int{0: 0, 799: 0, 800: 40, 1199: 40, 1200: 80, 1599: 80, 1600: 150, 2000: 150, 2001: 0}},
		{
			minigames.Settings{"fill-speed": "100", "perfect-window.start": "4.5", "perfect-window.end": "5.5"},
			map[millis]int{
				49: 0, 50: 40, 250: 80, 449: 80, 450: 150, 550: 150, 551: 80, 750: 80, 751: 40, 950: 40, 951: 0,
			},
		},
	} {
		for after, points := range test.points {
			run := start(t, "timing", minigames.Setup{Settings: test.settings, Rules: 1})
			press(run, beamStarts+after)
			wantPoints(t, run, points, 750)
		}
	}
}

func TestARoundTakesOnePressAndNoneBeforeItStarts(t *testing.T) {
	run := start(t, "timing", minigames.Setup{Rules: 1})
	for _, at := range []millis{beamStarts - 1, beamStarts + 1500, beamStarts + 1800} {
		press(run, at)
	}
	wantPoints(t, run, 80, 750)
	if result := run.Result(); result.Grades != [4]int{minigames.Good: 1} || result.Early != 1 {
		t.Errorf("got %+v, want one early Good", result.Counts)
	}
}

// firstRise is when the first beam starts, as the board shows it.
func firstRise(t *testing.T, setup minigames.Setup) millis {
	t.Helper()
	run, at := start(t, "timing", setup), millis(0)
	for named(sceneAt(run, at), "beam")[0].Until == 0 {
		at++
	}
	return at
}

func TestTimingCountsAPressWhileTheBeamWaits(t *testing.T) {
	// With a window from 0, a press that is only just early would be within reach of it.
	for _, c := range []struct {
		from   string
		after  millis
		points int
	}{{"0", -1, 0}, {"0", 0, 150}, {"8", 1599, 80}, {"8", 1600, 150}, {"8", 2000, 150}, {"8", 2001, 0}} {
		setup := minigames.Setup{Settings: minigames.Settings{"perfect-window.start": c.from}}
		run := start(t, "timing", setup)
		press(run, 199)
		press(run, firstRise(t, setup)+c.after)
		if wantPoints(t, run, c.points, 750); len(run.Events()) != 1 {
			t.Errorf("%+v: the events are %v, want one", c, run.Events())
		}
	}
}

func TestWaveGradesAtEachEdge(t *testing.T) {
	for off, points := range map[millis]int{0: 50, 125: 50, 126: 30, 250: 30, 251: 15, 500: 15, 501: 0} {
		for _, late := range []millis{-off, off} {
			run := start(t, "wave", minigames.Setup{})
			press(run, waveCrests+late)
			wantPoints(t, run, points, 500)
		}
	}
}

func TestWaveDoublesOnlyAFinishedRunWithNoMiss(t *testing.T) {
	for third, points := range map[minigames.Grade]int{minigames.OK: 2 * (4*50 + 15), minigames.Miss: 4 * 50} {
		game := start(t, "wave", minigames.Setup{}).Definition()
		run, err := minigames.Autoplay(game, minigames.Setup{}, 1, func(step int) minigames.Grade {
			if step == 2 {
				return third
			}
			return minigames.Perfect
		})
		if err != nil {
			t.Fatal(err)
		}
		wantPoints(t, run, points, 500)
	}
	stopped := start(t, "wave", minigames.Setup{})
	press(stopped, waveCrests)
	stopped.Stop()
	wantPoints(t, stopped, 50, 500)
}

func TestWaveLeadsTheAudienceAndCrestsAtTheMarker(t *testing.T) {
	run := start(t, "wave", minigames.Setup{})
	if sceneAt(run, waveStarts-1).Waving {
		t.Error("the audience waves before the wave starts")
	}
	scene := sceneAt(run, waveCrests)
	ball, _ := named(scene, "ball")[0].Box.Centre()
	marker, _ := named(scene, "marker")[0].Box.Centre()
	if !scene.Waving || scene.Crest != 0.4 || math.Abs(ball-marker) > 1e-6 {
		t.Errorf("waving is %v at %v, with the ball at %v and the marker at %v",
			scene.Waving, scene.Crest, ball, marker)
	}
	press(run, waveCrests)
	if scene := sceneAt(run, waveStarts+3000); !scene.Waving || scene.Crest != 1 {
		t.Error("a press stops the wave short of the far side")
	}
}

func TestBalanceGradesAtEachEdgeBothWays(t *testing.T) {
	const returning = anvilStarts + 5000 - 7*125
	for off, points := range map[millis]int{0: 120, 62: 120, 63: 70, 187: 70, 188: 35, 312: 35, 313: 0} {
		for _, at := range []millis{anvilCentred - off, anvilCentred + off, returning - off, returning + off} {
			run := start(t, "balance", minigames.Setup{})
			press(run, at)
			wantPoints(t, run, points, 600)
		}
	}
	run := start(t, "balance", minigames.Setup{})
	if press(run, returning+63); run.Result().Late != 1 {
		t.Error("a late press on the way back does not count as late")
	}
}

func TestBalanceEvenZoneHasTwoCentres(t *testing.T) {
	// Four cells, from cell 3 + 3, at half speed.
	for cell, points := range map[millis]int{4: 0, 5: 35, 6: 70, 7: 120, 8: 120, 9: 70, 10: 35, 11: 0} {
		settings := minigames.Settings{"target-zone-size": "4", "balance-speed": "0.5"}
		run := start(t, "balance", minigames.Setup{Settings: settings})
		press(run, anvilStarts+250*cell)
		wantPoints(t, run, points, 600)
	}
}
