package kit_test

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// It tries a press at every millisecond, under lag that is faked at random.
func TestEachNoteHasOneWindowHoweverTheLagChanges(t *testing.T) {
	windows := kit.HitWindows{Perfect: 100, Good: 200, OK: 300}
	for seed := range uint32(40) {
		rand := minigames.NewRand(seed)
		var chart []minigames.Note
		for at := minigames.Millis(1000); at < 5000; at += rand.Wait(0, 500) {
			chart = append(chart, minigames.Note{At: at})
		}
		notes, errors := kit.NewNotes(chart, windows), make([][]minigames.Millis, len(chart))
		for now := range minigames.Millis(6000) {
			for _, missed := notes.Expire(now); missed; _, missed = notes.Expire(now) {
			}
			if rand.Below(150) == 0 {
				notes.Follow(minigames.Input{At: now, Kind: minigames.LagChange, Lag: rand.Wait(-400, 400)})
			}
			for i := range chart {
				if late := now - notes.Due(i); !notes.Judged(i) && windows.Grade(late) != minigames.Miss {
					errors[i] = append(errors[i], late)
				}
				if i > 0 && notes.Due(i) < notes.Due(i-1) {
					t.Fatalf("seed %d: at %d ms note %d comes before the last", seed, now, i)
				}
			}
		}
		for i, offered := range errors {
			for ms, late := range offered {
				if len(offered) != 601 || late != minigames.Millis(ms-300) {
					t.Fatalf("seed %d: note %d could be hit with the errors %v", seed, i, offered)
				}
			}
			if len(offered) == 0 {
				t.Fatalf("seed %d: note %d could never be hit", seed, i)
			}
		}
	}
}
