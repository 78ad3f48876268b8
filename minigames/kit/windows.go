package kit

import "github.com/contesthall/contesthall/minigames"

// Windows are how early or late a press may be for each grade. Their edges are inside.
type Windows struct{ Perfect, Good, OK minigames.Millis }

// Grade is what a press earns for being this late, or this early if negative.
func (w Windows) Grade(late minigames.Millis) minigames.Grade {
	switch off := Abs(late); {
	case off <= w.Perfect:
		return minigames.Perfect
	case off <= w.Good:
		return minigames.Good
	case off <= w.OK:
		return minigames.OK
	}
	return minigames.Miss
}

// Error is how late, or how early, a simulated player presses to earn a grade. A grade whose
// window is no wider than the next better one's gets that one's edge.
func (w Windows) Error(grade minigames.Grade, jitter *minigames.Rand) minigames.Millis {
	inner, outer := w.OK, w.OK+150
	switch grade {
	case minigames.Perfect:
		inner, outer = -1, w.Perfect/2
	case minigames.Good:
		inner, outer = w.Perfect, w.Good
	case minigames.OK:
		inner, outer = w.Good, w.OK
	case minigames.Miss:
	}
	off := jitter.Wait(min(inner+1, outer), outer)
	if jitter.Below(2) == 0 {
		return -off
	}
	return off
}

// Once is the attempt that makes one input.
func Once(in minigames.Input) minigames.Attempt {
	return minigames.Attempt{Inputs: []minigames.Input{in}}
}

// PressAt is a press of space or a mouse button.
func PressAt(at minigames.Millis) minigames.Input {
	return minigames.Input{At: at, Kind: minigames.Press}
}

// LaneAt is a press of a lane's key.
func LaneAt(lane int, at minigames.Millis) minigames.Input {
	return minigames.Input{At: at, Kind: minigames.Lane, Lane: lane}
}
