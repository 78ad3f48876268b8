package kit

import "github.com/contesthall/contesthall/minigames"

// Direction is up, left, down or right. In a game whose lanes are [DirectionKeys], Direction(in.Lane) is the one
// that an input asks for.
type Direction int

// The directions, in the order W, A, S, D.
const (
	Up Direction = iota
	Left
	Down
	Right
)

// DirectionCount is the number of directions.
const DirectionCount = 4

// DirectionKeys are the [minigames.Controls.Lanes] of a game that is steered with W, A, S and D.
func DirectionKeys() []minigames.Button {
	return []minigames.Button{minigames.ButtonW, minigames.ButtonA, minigames.ButtonS, minigames.ButtonD}
}

// Step is one move in the direction. Rows count downwards, so Up is 0, -1. It panics unless d is one of the four.
func (d Direction) Step() (columns, rows int) {
	return [DirectionCount]int{0, -1, 0, 1}[d], [DirectionCount]int{-1, 0, 1, 0}[d]
}

// Input is a press of the direction's key, for a simulated player.
func (d Direction) Input(at minigames.Millis) minigames.Input { return LaneAt(int(d), at) }
