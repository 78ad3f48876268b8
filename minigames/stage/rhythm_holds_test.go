package stage_test

import (
	"math"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

func holdChart() []minigames.Note {
	return []minigames.Note{{At: 2000, Hold: 2000}, {At: 3000, Lane: 1}}
}

func TestAHoldPaysUnlessItIsLetGoEarly(t *testing.T) {
	for name, test := range map[string]struct {
		last           minigames.Input
		points, misses int
	}{
		"a click, which has no release": {minigames.Input{At: -1}, 250, 0},
		"let go late":                   {minigames.Input{At: 9000, Kind: minigames.LaneRelease}, 250, 0},
		"let go just in time":           {minigames.Input{At: 3800, Kind: minigames.LaneRelease}, 250, 0},
		"let go early":                  {minigames.Input{At: 3799, Kind: minigames.LaneRelease}, 200, 1},
		"another key let go":            {minigames.Input{At: 3100, Kind: minigames.LaneRelease, Lane: 1}, 250, 0},
		"clicked again, at no note":     {minigames.Input{At: 3100, Kind: minigames.Lane}, 200, 2},
	} {
		t.Run(name, func(t *testing.T) {
			run := start(t, "rhythm", minigames.Setup{Chart: holdChart()})
			pressLane(run, 0, 2020)
			pressLane(run, 1, 3020)
			run.Input(test.last)
			run.Advance(minigames.Never)
			wantPoints(t, run, test.points, 250)
			got := run.Result()
			if got.Grades[minigames.Miss] != test.misses || got.MeanLateness() != 20 || got.LongestStreak != 2 {
				t.Errorf("got %+v", got.Counts)
			}
		})
	}
}

func TestATailRunsFromItsNoteAndEndsAtTheLine(t *testing.T) {
	run := start(t, "rhythm", minigames.Setup{Chart: holdChart(), ScrollSpeed: 0.5})
	wantTail := func(now millis, top, bottom float64) {
		t.Helper()
		box := named(sceneAt(run, now), "tail")[0].Box
		if math.Abs(box.Y-top) > 1e-6 || math.Abs(box.Y+box.H-bottom) > 1e-6 {
			t.Errorf("at %d ms the tail is %+v, want from %v to %v", now, box, top, bottom)
		}
	}
	wantTail(1500, 140, 380)
	pressLane(run, 0, 2000)
	wantTail(3000, 320, 440)
	if run.Input(minigames.Input{At: 3000, Kind: minigames.LaneRelease}); len(named(sceneAt(run, 3050), "tail")) > 0 {
		t.Error("a hold that was let go is still drawn")
	}
}

func TestOnlyThePictureKnowsTheTitleAndScrollSpeed(t *testing.T) {
	game := stage.Games().Find("rhythm")
	plain, _ := game.Board(minigames.Setup{Chart: holdChart()})
	setup := minigames.Setup{Chart: holdChart(), Title: "Ode", ScrollSpeed: 2}
	if own, _ := game.Board(setup); own != plain {
		t.Errorf("the boards %s and %s differ", own, plain)
	}
	if title := named(sceneAt(start(t, "rhythm", setup), 0), "title"); title[0].Label.Literal != "Ode" {
		t.Errorf("the title is %+v", title)
	}
	setup.Chart[0].Hold++
	if other, _ := game.Board(setup); other == plain {
		t.Error("charts with different holds share a board")
	}
}

// wholeSong is 15 minutes at six notes a second.
func wholeSong() minigames.Setup {
	setup := minigames.Setup{Settings: minigames.Settings{"length": "whole"}}
	for i := range 5400 {
		note := minigames.Note{At: millis(2000 + i*1000/6), Lane: i % 3}
		if i%10 == 9 {
			note.Hold = 300
		}
		setup.Chart = append(setup.Chart, note)
	}
	return setup
}

func TestAWholeSongLastsUntilItsLastNoteHasRungOut(t *testing.T) {
	run := start(t, "rhythm", wholeSong())
	for _, note := range wholeSong().Chart {
		pressLane(run, note.Lane, note.At)
		run.Input(minigames.Input{At: note.At + 40, Kind: minigames.LaneRelease, Lane: (note.Lane + 1) % 3})
	}
	run.Advance(minigames.Never)
	replay, material := run.Replay().Encode()
	t.Logf("the replay has %d bytes, and the chart %d", len(replay), len(material))
	if got := run.Result(); got.Score != 1 || got.Duration != 901_833+300+1500 || len(replay) > 40_000 {
		t.Errorf("got %+v in %d bytes", got, len(replay))
	}
}

func BenchmarkWholeSongTick(b *testing.B) {
	var scene minigames.Scene
	run, now := start(b, "rhythm", wholeSong()), millis(0)
	for b.Loop() {
		if now += 50; run.Over() {
			run, now = start(b, "rhythm", wholeSong()), 0
		}
		run.Advance(now)
		run.Draw(now, &scene)
	}
}
