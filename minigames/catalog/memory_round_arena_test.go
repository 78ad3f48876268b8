package catalog

import (
	"math"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// memoryThings draws a run's arena, and keeps the things with one name in their key.
func memoryThings(run *minigames.Run, now millis, name string) []minigames.Thing {
	var scene minigames.ArenaScene
	run.PeekArena(now, &scene)
	return slices.DeleteFunc(scene.Things, func(thing minigames.Thing) bool { return thing.Key.Name != name })
}

func TestMemoryArenasAreWonByHittingWhatLitUp(t *testing.T) {
	for _, c := range []struct {
		game      *minigames.Definition
		glow, box string
	}{{simonGame(), "lamp", "station"}, {sigilGame(), "glow", "stone"}} {
		run, err := c.game.NewRun(minigames.Setup{Seed: 5})
		if err != nil {
			t.Fatal(err)
		}
		var seen []minigames.Input
		wasLit := false
		for now := millis(0); !run.Over(); now += 50 {
			run.Advance(now)
			glow := memoryThings(run, now, c.glow)
			watching := memoryThings(run, now, "prompt")[0].Label == minigames.Say("watch")
			for _, box := range memoryThings(run, now, c.box) {
				if watching && !wasLit && len(glow) == 1 && glow[0].At.X+0.5 == box.At.X {
					seen = append(seen, box.Input)
				}
			}
			if wasLit = len(glow) > 0; now%500 == 0 && len(memoryThings(run, now, "fuse")) > 0 {
				seen[0].At = now
				run.Input(seen[0])
				seen = seen[1:]
			}
		}
		wantScore(t, run, 1)
	}
}

func TestMemoryArenasFitANarrowWindowWithNoColumnBehindAnother(t *testing.T) {
	const halfView = 43 // degrees, in a 4:3 window at the default field of view
	for box, game := range map[string]*minigames.Definition{"station": simonGame(), "stone": sigilGame()} {
		run, err := game.NewRun(minigames.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		bearing := func(at vec) float64 {
			return math.Atan2(at.X-game.Arena.Start.X, game.Arena.Start.Z-at.Z) * 180 / math.Pi
		}
		// span is the bearings between which a square column is seen.
		span := func(at vec, width float64) (left, right float64) {
			h := width / 2
			corners := []float64{
				bearing(at.Plus(-h, 0, -h)), bearing(at.Plus(-h, 0, h)),
				bearing(at.Plus(h, 0, -h)), bearing(at.Plus(h, 0, h)),
			}
			return slices.Min(corners), slices.Max(corners)
		}
		boxes := memoryThings(run, 0, box)
		for i, column := range boxes {
			if math.Abs(bearing(column.At)) > halfView {
				t.Errorf("%s %d is %.0f degrees off centre", box, i, bearing(column.At))
			}
			left, right := span(column.At, 0.8)
			for j, other := range boxes {
				if from, to := span(other.At, other.Size.X); j != i && from < right && to > left {
					t.Errorf("a click on %s %d can land on the box of %d", box, i, j)
				}
			}
		}
	}
}

func TestTheFuseBurnsDownInThreeSeconds(t *testing.T) {
	run, _ := begin[*simon](t, simonGame(), 0, 3)
	for now, want := range map[millis]float64{3099: 0, 3100: 9, 4600: 5, 6099: 1, 6100: 0} {
		got := 0.0
		for _, fuse := range memoryThings(run, now, "fuse") {
			got += fuse.Size.X
		}
		if got != want {
			t.Errorf("at %d ms the fuse is %v blocks long, want %v", now, got, want)
		}
	}
}

func TestAStationHitTwiceSparksTwice(t *testing.T) {
	// Seed 0 draws blue, red, red.
	run, _ := begin[*simon](t, simonGame(), 0, 3)
	keys := map[minigames.Key]bool{}
	for step, button := range []int{1, 0, 0} {
		at := 3200 + 200*millis(step)
		run.Input(kit.LaneAt(button, at))
		keys[memoryThings(run, at, "chips")[0].Key] = true
	}
	if len(keys) != 3 {
		t.Errorf("three hits made the effects %v", keys)
	}
}

func TestADoubleClickDoesNotBreakTheSpell(t *testing.T) {
	run, s := begin[*sigil](t, sigilGame(), 0, 3)
	first, at := s.spell.Steps[0], s.spell.opens+100
	run.Input(kit.PointAt(sigilStone(first), at))
	for symbol, stone := range memoryThings(run, at+399, "stone") {
		if stone.Usable == (symbol == first) {
			t.Errorf("just after stone %d was touched, stone %d has Usable = %v", first, symbol, stone.Usable)
		}
	}
	if !memoryThings(run, at+400, "stone")[first].Usable {
		t.Error("the stone never takes a click again")
	}
}

func TestAnAnswerThatIsTooSoonIsHeardAndCostsNothing(t *testing.T) {
	run, s := begin[*sigil](t, sigilGame(), 0, 3)
	at := s.spell.opens - 100
	run.Input(kit.PointAt(sigilStone(s.spell.Steps[0]), at))
	var scene minigames.ArenaScene
	var frame minigames.ArenaFrame
	run.DrawArena(at, &scene, &frame)
	if len(frame.Cues) != 1 || len(frame.Feedback) != 0 || len(run.Events()) != 0 {
		t.Errorf("got %+v and the events %v, want only a sound", frame, run.Events())
	}
	if got := memoryThings(run, at, "prompt")[0].Label; got != minigames.Say("too-soon") {
		t.Errorf("the prompt is %v", got)
	}
}
