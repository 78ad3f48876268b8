package kit

import "github.com/contesthall/contesthall/minigames"

// Direction is the lane of an input under [DirectionKeys].
type Direction int

// The directions, in the order W, A, S, D.
const (
	Up Direction = iota
	Left
	Down
	Right
	// Directions is how many there are.
	Directions = 4
)

// DirectionKeys are the lanes of a game that is steered with W, A, S and D.
func DirectionKeys() []minigames.Button {
	return []minigames.Button{minigames.ButtonW, minigames.ButtonA, minigames.ButtonS, minigames.ButtonD}
}

// Step is the move in columns and rows. Rows count downwards.
func (d Direction) Step() (columns, rows int) {
	return [Directions]int{0, -1, 0, 1}[d], [Directions]int{-1, 0, 1, 0}[d]
}

// At is a press of the direction's key.
func (d Direction) At(at minigames.Millis) minigames.Input { return LaneAt(int(d), at) }

// Key is where the direction lies when the four are drawn as on a keyboard, three wide and two high.
func (d Direction) Key(keyboard minigames.Box, gap float64) minigames.Box {
	return Grid{Area: keyboard, Columns: 3, Rows: 2, Gap: gap}.Cell([Directions]int{1, 3, 4, 5}[d])
}

// KeyName is what is written on a key.
func KeyName(button minigames.Button) minigames.Label {
	if button == minigames.ButtonSpace {
		return minigames.Say("space")
	}
	return minigames.Literal("WASD"[button : button+1])
}
