package kit

import "github.com/contesthall/contesthall/minigames"

// Attempt is a simulated player's decision to give these inputs, which must be in time order.
// With none it is the zero Attempt, after which the player does nothing more; to let one thing time out, set
// [minigames.Attempt.Until] instead.
func Attempt(inputs ...minigames.Input) minigames.Attempt { return minigames.Attempt{Inputs: inputs} }

// PressAt is a press of space or a mouse button, for a game with [minigames.Controls.Press] or Hold.
func PressAt(at minigames.Millis) minigames.Input {
	return minigames.Input{At: at, Kind: minigames.Press}
}

// LaneAt is a press of the key with this index in [minigames.Controls.Lanes].
func LaneAt(lane int, at minigames.Millis) minigames.Input {
	return minigames.Input{At: at, Kind: minigames.Lane, Lane: lane}
}

// PointAt is a click on the middle of a box, for a game with [minigames.Controls.Point].
func PointAt(box minigames.Box, at minigames.Millis) minigames.Input {
	x, y := box.Centre()
	return minigames.Input{At: at, Kind: minigames.Point, X: int(x), Y: int(y)}
}
