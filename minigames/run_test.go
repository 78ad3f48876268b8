package minigames_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestARunKeepsOnlyInputsThatFitAndKeepsThemInOrder(t *testing.T) {
	run := startToy(t, 0,
		minigames.Input{At: -1},
		minigames.Input{At: 100, Lane: 1, X: 5, Text: "unused"},
		minigames.Input{At: 200, Kind: minigames.Lane, Lane: 2},
		minigames.Input{At: 200, Kind: minigames.Point, X: minigames.Width},
		minigames.Input{At: 200, Kind: minigames.Typed, Text: strings.Repeat("a", minigames.MaxTyped+1)},
		minigames.Input{At: 200, Kind: minigames.Typed + 1},
		minigames.Input{At: 50, Kind: minigames.Release},
		minigames.Input{At: 10_000, Kind: minigames.Lane, Lane: 1},
		minigames.Input{At: 10_001},
	)
	want := []minigames.Input{
		{At: 100}, {At: 100, Kind: minigames.Release}, {At: 10_000, Kind: minigames.Lane, Lane: 1},
	}
	if got := run.Replay().Inputs; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := run.Events(); !reflect.DeepEqual(got, [][]int{{0, -1}, {1, -2}, {2, -3}}) {
		t.Errorf("the events are %v", got)
	}
	got := run.Result()
	if !run.Over() || got.Duration != 10_000 || got.Grades[minigames.Good] != 3 || got.Early != 2 || got.Late != 1 {
		t.Errorf("the result is %+v", got)
	}
}

func TestStopKeepsWhatWasEarnedAndReplays(t *testing.T) {
	run := startToy(t, 0, minigames.Input{At: 100}, minigames.Input{At: 700})
	run.Advance(900)
	run.Stop()
	run.Input(minigames.Input{At: 900})
	run.Advance(20_000)
	if got := run.Result(); got.Score != 0.2 || got.Duration != 900 {
		t.Errorf("the result is %+v", got)
	}
	playback, err := run.Replay().Play(minigames.List{toyGame()})
	if err != nil {
		t.Fatal(err)
	}
	if again := playback.Finish(); again.Result() != run.Result() || again.Hash() != run.Hash() {
		t.Errorf("played again it gives %+v", again.Result())
	}

	ended := startToy(t, 0)
	ended.Advance(10_001)
	if ended.Stop(); ended.Replay().Stopped {
		t.Error("a run that had ended counts as stopped")
	}
}

func TestAFloodOfInputsStopsTheRun(t *testing.T) {
	run := startToy(t, 0, make([]minigames.Input, 50_001)...)
	if replay := run.Replay(); !replay.Stopped || len(replay.Inputs) != 50_000 {
		t.Errorf("%d inputs were kept", len(replay.Inputs))
	}
}

func TestTheHashCoversSeedAndInputs(t *testing.T) {
	hashes := map[string]bool{}
	for _, run := range []*minigames.Run{
		startToy(t, 0), startToy(t, 1), startToy(t, 0, minigames.Input{At: 1}), startToy(t, 0, minigames.Input{At: 2}),
	} {
		hashes[run.Hash()] = true
	}
	if len(hashes) != 4 {
		t.Errorf("four different runs have %d hashes", len(hashes))
	}
}

func TestACuePlaysOnceAndNeverLongAfterItsTime(t *testing.T) {
	for _, test := range []struct {
		first minigames.Millis
		want  []minigames.Millis
	}{{0, []minigames.Millis{950}}, {1250, []minigames.Millis{1250}}, {1251, nil}} {
		run := startToy(t, 0)
		var scene minigames.Scene
		var heard []minigames.Millis
		for now := test.first; now < 3000; now += 50 {
			if run.Draw(now, &scene); slices.Contains(scene.Cues, minigames.Cue{At: 1000, Sound: bell()}) {
				heard = append(heard, now)
			}
		}
		if !slices.Equal(heard, test.want) {
			t.Errorf("drawn from %d, the cue is handed over at %v, want %v", test.first, heard, test.want)
		}
	}
}

func TestFeedbackSoundsOnceAndShowsForAMoment(t *testing.T) {
	run := startToy(t, 0, minigames.Input{At: 2000})
	var scene minigames.Scene
	for _, want := range []struct {
		now  minigames.Millis
		word string
		cues int
	}{{2300, "good", 1}, {2949, "good", 0}, {2950, "hint", 0}} {
		run.Draw(want.now, &scene)
		shown := slices.ContainsFunc(scene.Shapes, func(shape minigames.Shape) bool {
			return shape.Label.Message == want.word
		})
		if !shown || len(scene.Cues) != want.cues {
			t.Errorf("at %d: %s shown is %v, with %d cues", want.now, want.word, shown, len(scene.Cues))
		}
	}
}

func TestAutoplayPlaysEachStepAtItsGrade(t *testing.T) {
	gradeOf := func(step int) minigames.Grade { return minigames.Grade(step % 2) }
	run, err := minigames.Autoplay(toyGame(), minigames.Setup{}, 0, gradeOf)
	if err != nil {
		t.Fatal(err)
	}
	want := []minigames.Input{{At: 2000}, {At: 4000}, {At: 6000}, {At: 8000}, {At: 10_000}}
	if !run.Over() || !slices.Equal(run.Replay().Inputs, want) {
		t.Errorf("got %v", run.Replay().Inputs)
	}
}
