package kit_test

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestOnlyAPressTakesANote(t *testing.T) {
	for kind, want := range map[minigames.InputKind]bool{
		minigames.Press: true, minigames.Lane: true,
		minigames.Release: false, minigames.Point: false, minigames.Typed: false,
	} {
		notes := kit.NewNotes([]minigames.Note{{At: 100}}, kit.HitWindows{Perfect: 10, Good: 20, OK: 30})
		if _, took := notes.Take(minigames.Input{At: 100, Kind: kind}); took != want || notes.Judged(0) != want {
			t.Errorf("an input of kind %d took the note: %v", kind, took)
		}
	}
}
