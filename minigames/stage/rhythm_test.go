package stage_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestRhythmGradesAtEachEdge(t *testing.T) {
	for off, points := range map[millis]int{0: 100, 100: 100, 101: 60, 200: 60, 201: 30, 300: 30, 301: 0} {
		for _, late := range []millis{-off, off} {
			settings := minigames.Settings{"note-speed": "3"}
			run := start(t, "rhythm", minigames.Setup{Chart: oneNote(), Settings: settings})
			pressLane(run, 0, 2000+late)
			wantPoints(t, run, points, 100)
		}
	}
}

func TestRhythmStreaks(t *testing.T) {
	var chart []minigames.Note
	for i := range 12 {
		chart = append(chart, minigames.Note{At: millis(2000 + 1000*i)})
	}
	const most = 4*100 + 5*150 + 3*200
	for name, test := range map[string]struct {
		seventh func(*minigames.Run)
		points  int
	}{
		"unbroken": {func(run *minigames.Run) { pressLane(run, 0, 8000) }, most},
		"a good":   {func(run *minigames.Run) { pressLane(run, 0, 8150) }, most - 150 + 90},
		"a miss":   {func(*minigames.Run) {}, 4*100 + 2*150 + 4*100 + 150},
		"a stray": {func(run *minigames.Run) {
			pressLane(run, 1, 7900)
			pressLane(run, 0, 8000)
		}, 2 * (4*100 + 2*150)},
	} {
		t.Run(name, func(t *testing.T) {
			run := start(t, "rhythm", minigames.Setup{Chart: chart})
			for i, note := range chart {
				if i == 6 {
					test.seventh(run)
				} else {
					pressLane(run, 0, note.At)
				}
			}
			wantPoints(t, run, test.points, most)
		})
	}
}

func TestRhythmPressTakesTheEarliestNoteInItsLane(t *testing.T) {
	run := start(t, "rhythm", minigames.Setup{Chart: []minigames.Note{{At: 2000, Lane: 1}, {At: 2050}, {At: 2200}}})
	pressLane(run, 0, 2200)
	pressLane(run, 0, 2210)
	pressLane(run, 0, 2220)
	run.Advance(3000)
	want := [][]int{{1, int(minigames.Good), 150}, {2, int(minigames.Perfect), 10}, {-1, 0, 0}, {0, 0, 0}}
	if got := run.Events(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRhythmKeysAreWrittenUnderClickableLanes(t *testing.T) {
	for lanes, want := range map[string][]string{
		"1": {"space"}, "2": {"A", "D"}, "3": {"A", "S", "D"},
		"4": {"A", "S", "W", "D"}, "5": {"A", "S", "space", "W", "D"},
	} {
		run := start(t, "rhythm", minigames.Setup{Chart: oneNote(), Settings: minigames.Settings{"lane-count": lanes}})
		var got []string
		for lane, key := range named(sceneAt(run, 0), "key-name") {
			got = append(got, key.Label.Literal+key.Label.Message)
			if x, y := key.Box.Centre(); !run.Controls().LaneAreas[lane].Contains(int(x), int(y)) {
				t.Errorf("key %d of %s is outside its lane", lane, lanes)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestRhythmWrapsLanesThatAreNotInPlay(t *testing.T) {
	chart := []minigames.Note{{At: 2000, Lane: 4}, {At: 3000, Lane: -1}}
	run := start(t, "rhythm", minigames.Setup{Chart: chart})
	pressLane(run, 1, 2000)
	sceneAt(run, 2500)
	pressLane(run, 2, 3000)
	wantPoints(t, run, 200, 200)
	if chart[0].Lane != 4 {
		t.Error("the shared chart was changed")
	}
}

func TestRhythmNoteStartsHiddenAndMeetsTheLineOnTime(t *testing.T) {
	for _, speed := range []string{"0.25", "1", "4"} {
		settings := minigames.Settings{"note-speed": speed}
		run := start(t, "rhythm", minigames.Setup{Chart: []minigames.Note{{At: 9000}}, Settings: settings})
		appears := millis(0)
		for len(named(sceneAt(run, appears), "note")) == 0 {
			appears += 50
		}
		// A client shows a new shape standing still for two ticks.
		scene := sceneAt(run, appears+100)
		if note, rig := named(scene, "note")[0].Box, named(scene, "rig")[0].Box; note.Y+note.H > rig.Y+rig.H {
			t.Errorf("speed %s: a new note shows at %v", speed, note)
		}
		scene = sceneAt(run, 9000)
		_, note := named(scene, "note")[0].Box.Centre()
		if _, line := named(scene, "line")[0].Box.Centre(); math.Abs(note-line) > 1e-6 {
			t.Errorf("speed %s: at its time the note is at %v and the line at %v", speed, note, line)
		}
		if len(named(sceneAt(run, 9050), "note")) != 1 {
			t.Errorf("speed %s: an unjudged note vanishes at the line", speed)
		}
		if pressLane(run, 0, 9000); len(named(sceneAt(run, 9050), "note")) != 0 {
			t.Errorf("speed %s: a note that was hit is still drawn", speed)
		}
	}
}

func TestRhythmAlsoNamesItsKeysAboveTheChat(t *testing.T) {
	var scene minigames.Scene
	start(t, "rhythm", minigames.Setup{Chart: oneNote()}).Draw(0, &scene)
	for _, key := range []minigames.Button{minigames.ButtonA, minigames.ButtonS, minigames.ButtonD} {
		if !slices.ContainsFunc(scene.Shapes, func(s minigames.Shape) bool {
			return reflect.DeepEqual(s.Label, kit.KeyName(key)) && s.Box.Y < minigames.Height/3
		}) {
			t.Errorf("key %v is not named at the top", key)
		}
	}
}
