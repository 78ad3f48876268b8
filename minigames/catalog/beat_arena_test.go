package catalog

import (
	"math"
	"testing"

	"github.com/contesthall/contesthall/minigames/kit"
)

func TestBeatArenaHasEachMonsterOnTheGoldAtItsBeat(t *testing.T) {
	run, b := begin[*beat](t, beatGame(), 0, 3)
	scenery, err := run.Definition().BuildArena()
	if err != nil || scenery.At(0, -1, -3) != "gold_block" {
		t.Fatalf("the line is not under (0.5, -2.5): %v", err)
	}
	for i, note := range b.notes.Chart() {
		monsters := listedAs(run, note.At, "monster")
		if last := monsters[len(monsters)-1].Key.Index; b.notes.Chart()[last].At > note.At+2500 {
			t.Errorf("monster %d is sent at %d ms, before it has left the crypt", last, note.At)
		}
		at := monsters[i-monsters[0].Key.Index].At
		if math.Abs(at.X-0.5) > 1e-9 || at.Z != -2.5 {
			t.Errorf("monster %d is at %v on its beat", i, at)
		}
		press := *arenaAt(run, note.At).Click
		press.At = note.At
		run.Input(press)
	}
	wantScore(t, run, 1)
}

func TestBeatArenaShowsEachOutcomeToADistantPlayer(t *testing.T) {
	const delay = 550
	for effect, presses := range map[string][]millis{"topple": {2500}, "clang": {2000, 2500}, "wound": nil} {
		run, b := begin[*beat](t, beatGame(), 0, 3)
		for _, at := range presses {
			run.Input(kit.PressAt(at))
		}
		settled := millis(2500)
		if presses == nil {
			settled = b.notes.Deadline(0) + 1
		}
		run.Advance(settled)
		for _, name := range []string{"topple", "clang", "wound"} {
			if shown := len(listedAs(run, settled+delay, name)) == 1; shown != (name == effect) {
				t.Errorf("after presses at %v, %q shows: %v", presses, name, shown)
			}
		}
		if held := listedAs(run, settled, "monster")[0].Held; (held == "shield") != (effect == "clang") {
			t.Errorf("after presses at %v the monster holds %q", presses, held)
		}
	}
}
