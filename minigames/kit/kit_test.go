package kit_test

import (
	"math"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestSinAndCosMatchTheLibrary(t *testing.T) {
	// The range covers the angles of the longest game.
	for x := -1700.0; x < 1700; x += 0.0137 {
		if math.Abs(kit.Sin(x)-math.Sin(x)) > 1e-12 || math.Abs(kit.Cos(x)-math.Cos(x)) > 1e-12 {
			t.Fatalf("at %v: got %v and %v, want %v and %v", x, kit.Sin(x), kit.Cos(x), math.Sin(x), math.Cos(x))
		}
	}
}

func TestMix(t *testing.T) {
	for percent, want := range map[int]minigames.Color{0: 0xc80010, 50: 0x643210, 100: 0x006410} {
		if got := kit.Mix(0xc80010, 0x006410, percent); got != want {
			t.Errorf("%d%%: got %06x, want %06x", percent, got, want)
		}
	}
}

func TestGridFindsTheCellsThatItDraws(t *testing.T) {
	grid := kit.Grid{Area: minigames.Box{X: 100, Y: 100, W: 300, H: 200}, Columns: 3, Rows: 2, Gap: 10}
	if got := grid.Cell(4); got != (minigames.Box{X: 205, Y: 205, W: 90, H: 90}) {
		t.Errorf("cell 4 is %v", got)
	}
	for cell := range 6 {
		if got, ok := grid.At(kit.PointAt(grid.Cell(cell), 0)); !ok || got != cell {
			t.Errorf("a click on cell %d finds %d", cell, got)
		}
	}
	if _, ok := grid.At(minigames.Input{Kind: minigames.Point, X: 400, Y: 150}); ok {
		t.Error("a click past the right edge finds a cell")
	}
}

func TestPathMovesOnlyBetweenItsTimes(t *testing.T) {
	path := kit.Path{To: minigames.Box{X: 100}, Start: 1000, End: 2000}
	for now, want := range map[minigames.Millis]minigames.Shape{
		999: {}, 1250: {Box: minigames.Box{X: 25}, To: path.To, Until: 2000}, 2000: {Box: path.To},
	} {
		if got := *path.Move(&minigames.Shape{}, now); got != want {
			t.Errorf("at %d: got %+v", now, got)
		}
	}
}

func TestAnErrorEarnsTheGradeItWasDrawnFor(t *testing.T) {
	windows, jitter := kit.HitWindows{Perfect: 3, Good: 4, OK: 9}, minigames.NewRand(1)
	for i := range 400 {
		grade := minigames.Grade(i % 4)
		if late := windows.RandomOffset(grade, jitter); windows.Grade(late) != grade {
			t.Fatalf("%d ms was drawn for grade %d", late, grade)
		}
	}
}

func TestANoteExpiresOnceAfterItsDeadline(t *testing.T) {
	notes := kit.NewNotes([]minigames.Note{{At: 1000}, {At: 1050, Lane: 1}, {At: 3000}}, kit.HitWindows{OK: 100})
	if index, ok := notes.Take(kit.LaneAt(1, 950)); !ok || index != 1 || notes.First() != 0 {
		t.Fatalf("the press took note %d, %v", index, ok)
	}
	if _, expired := notes.Expire(1100); expired {
		t.Error("a note expired at its deadline")
	}
	if index, expired := notes.Expire(1101); !expired || index != 0 || notes.First() != 2 {
		t.Errorf("note %d expired, %v, and the first is now %d", index, expired, notes.First())
	}
	if _, expired := notes.Expire(3100); expired {
		t.Error("a judged note expired")
	}
}

func TestDirectionsFollowTheirKeys(t *testing.T) {
	for direction, want := range map[kit.Direction]struct {
		key           string
		columns, rows int
	}{kit.Up: {"W", 0, -1}, kit.Left: {"A", -1, 0}, kit.Down: {"S", 0, 1}, kit.Right: {"D", 1, 0}} {
		columns, rows := direction.Step()
		key := kit.KeyName(kit.DirectionKeys()[direction]).Literal
		if key != want.key || columns != want.columns || rows != want.rows {
			t.Errorf("%s steps %d, %d; want %v", key, columns, rows, want)
		}
	}
}

func TestMixStopsAtEitherColour(t *testing.T) {
	below, above := kit.Mix(kit.Red, kit.Blue, -50), kit.Mix(kit.Red, kit.Blue, 250)
	if below != kit.Red || above != kit.Blue {
		t.Errorf("got %06x and %06x", below, above)
	}
}

func TestKeyNames(t *testing.T) {
	for button, want := range map[minigames.Button]minigames.Label{
		minigames.ButtonD:     minigames.Literal("D"),
		minigames.ButtonSpace: minigames.Say("space"), 99: minigames.Literal("?"),
	} {
		if got := kit.KeyName(button); got != want {
			t.Errorf("button %d is named %+v, want %+v", button, got, want)
		}
	}
}
