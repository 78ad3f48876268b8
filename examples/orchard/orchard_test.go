package main

import (
	"fmt"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/gametest"
)

func TestConformance(t *testing.T) { gametest.Check(t, orchard()) }

func TestGolden(t *testing.T) { gametest.Golden(t, orchard(), "testdata") }

func TestDrawsTheAppleThatTheSceneClockHasReached(t *testing.T) {
	run, err := orchard().NewRun(minigames.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	var scene minigames.Scene
	run.Advance(2000)
	run.Draw(2550, &scene)
	var shown []int
	for _, shape := range scene.Shapes {
		if shape.Target {
			shown = append(shown, shape.Key.Index)
		}
	}
	if len(shown) != 1 || shown[0] != 1 {
		t.Errorf("the scene shows apples %v, want only the second", shown)
	}
}

// A simulated player misses the third apple, and the run is then checked from its replay.
func Example() {
	missThird := func(step int) minigames.Grade {
		if step == 2 {
			return minigames.Miss
		}
		return minigames.Perfect
	}
	run, err := minigames.Autoplay(orchard(), minigames.Setup{Seed: 42, Band: minigames.DefaultBand}, 1, missThird)
	if err != nil {
		fmt.Println(err)
		return
	}
	playback, err := run.Replay().Play(minigames.List{orchard()})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(run.Result().Score, run.Events(), playback.Finish().Hash() == run.Hash())
	// Output: 0.8 [[0 1] [1 1] [2 0] [3 1] [4 1]] true
}
