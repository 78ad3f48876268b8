package catalog

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func arenaAt(run *minigames.Run, now millis) *minigames.ArenaScene {
	var scene minigames.ArenaScene
	run.PeekArena(now, &scene)
	return &scene
}

// listedAs keeps the things with one name in their key.
func listedAs(run *minigames.Run, now millis, name string) []minigames.Thing {
	other := func(thing minigames.Thing) bool { return thing.Key.Name != name }
	return slices.DeleteFunc(arenaAt(run, now).Things, other)
}

// clickThing gives the run the input that a thing stands for.
func clickThing(t *testing.T, run *minigames.Run, thing minigames.Thing, at millis) {
	t.Helper()
	if !thing.Usable {
		t.Fatalf("%v cannot be used at %d ms", thing.Key, at)
	}
	thing.Input.At = at
	run.Input(thing.Input)
}
