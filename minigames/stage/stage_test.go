package stage_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

type millis = minigames.Millis

func start(t testing.TB, game string, setup minigames.Setup) *minigames.Run {
	t.Helper()
	run, err := stage.Games().Find(game).NewRun(setup)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func press(run *minigames.Run, at millis) { run.Input(minigames.Input{At: at}) }

func pressLane(run *minigames.Run, lane int, at millis) {
	run.Input(minigames.Input{At: at, Kind: minigames.Lane, Lane: lane})
}

func sceneAt(run *minigames.Run, now millis) *minigames.Scene {
	var scene minigames.Scene
	run.Draw(now, &scene)
	return &scene
}

func named(scene *minigames.Scene, name string) []minigames.Shape {
	return slices.DeleteFunc(slices.Clone(scene.Shapes), func(shape minigames.Shape) bool {
		return shape.Key.Name != name
	})
}

func wantPoints(t *testing.T, run *minigames.Run, points, most int) {
	t.Helper()
	if got := run.Result(); got.Points != points || got.Score != float64(points)/float64(most) {
		t.Errorf("got %d points and a score of %v, want %d of %d", got.Points, got.Score, points, most)
	}
}

func oneNote() []minigames.Note { return []minigames.Note{{At: 2000}} }

func TestLongNamesAndDurations(t *testing.T) {
	for name, want := range map[string]millis{
		"rhythm_challenge": 30_000, "appeal_timing": 20_000, "Audience Wave": 25_000,
		"balance-precision": 35_000, "sequence_building": 45_000,
	} {
		if _, longest := start(t, name, minigames.Setup{Chart: oneNote()}).Length(); longest != want {
			t.Errorf("%s lasts up to %d ms, want %d", name, longest, want)
		}
	}
}

func TestSettingsThatConflictAreRefused(t *testing.T) {
	for _, test := range []struct{ game, key, value string }{
		{"rhythm", "perfect-window", "201"}, {"rhythm", "bpm", "9"}, {"timing", "perfect-window.end", "8"},
	} {
		_, err := stage.Games().Find(test.game).Configure(minigames.Settings{test.key: test.value})
		if err == nil || !strings.Contains(err.Error(), test.key) {
			t.Errorf("%v: got %v", test, err)
		}
	}
}

func TestTheNextRoundWaitsForTheRulesAndABreather(t *testing.T) {
	for _, game := range []string{"timing", "wave", "balance", "sequence"} {
		run := start(t, game, minigames.Setup{})
		second := minigames.Say("round").With("round", 2).With("rounds", 5)
		clock := millis(0)
		for ; len(run.Events()) == 0; clock += 50 {
			if sceneAt(run, clock+550).Status == second {
				t.Fatalf("%s shows round 2 before round 1 is settled", game)
			}
			run.Advance(clock + 50)
		}
		if sceneAt(run, clock-51+minigames.Breather).Status == second || sceneAt(run, clock+3000).Status != second {
			t.Errorf("%s does not go on to round 2 after a breather", game)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	var chart []minigames.Note
	for i := range 54 {
		chart = append(chart, minigames.Note{At: millis(2000 + 500*i), Lane: i % 3})
	}
	for _, game := range stage.Games() {
		b.Run(game.ID, func(b *testing.B) {
			run := start(b, game.ID, minigames.Setup{Chart: chart})
			run.Advance(5000)
			var scene minigames.Scene
			b.ReportAllocs()
			for b.Loop() {
				run.Draw(5000, &scene)
			}
		})
	}
}
