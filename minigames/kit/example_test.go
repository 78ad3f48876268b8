package kit_test

import (
	"fmt"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// One grid places the buttons for Draw, aims a bot's click for Attempt, and finds the clicked button for Input.
func Example() {
	buttons := kit.Grid{Area: kit.Middle(minigames.Field(), 300, 200), Columns: 3, Rows: 2, Gap: 10}

	var scene minigames.Scene
	for i := range 6 {
		scene.Rect("button", i, buttons.Cell(i), kit.Blue).AsTarget()
	}

	attempt := kit.Attempt(kit.PointAt(buttons.Cell(4), 1500))

	fmt.Println(buttons.At(attempt.Inputs[0]))
	// Output: 4 true
}

func ExamplePath_Move() {
	fall := kit.Path{From: kit.Box(100, 100, 60, 60), To: kit.Box(100, 400, 60, 60), Start: 1000, End: 2000}

	var scene minigames.Scene
	apple := fall.Move(scene.Icon("apple", 0, fall.From, "apple"), 1500)

	fmt.Println("at", apple.Box.Y, "and gliding to", apple.To.Y, "until", apple.Until)
	// Output: at 250 and gliding to 400 until 2000
}

func ExampleNotes() {
	chart := []minigames.Note{{At: 1000}, {At: 2000}}
	notes := kit.NewNotes(chart, kit.HitWindows{Perfect: 50, Good: 100, OK: 150})

	// In Input:
	press := kit.PressAt(1080)
	if i, ok := notes.Take(press); ok {
		fmt.Println("hit", i, notes.Windows().Grade(press.At-chart[i].At) == minigames.Good)
	}

	// In Advance:
	for i, ok := notes.Expire(3000); ok; i, ok = notes.Expire(3000) {
		fmt.Println("missed", i, "at", notes.Deadline(i))
	}
	// Output:
	// hit 0 true
	// missed 1 at 2150
}
