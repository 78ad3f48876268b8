package kit

import "github.com/contesthall/contesthall/minigames"

// HitWindows are how early or late a press may be for each grade: {50, 100, 150} gives Perfect up to and including
// 50 ms either way, and Miss beyond 150. Each should be at least as wide as the one before.
type HitWindows struct{ Perfect, Good, OK minigames.Millis }

// Grade is what a press earns for being this late, or this early if negative.
func (w HitWindows) Grade(late minigames.Millis) minigames.Grade {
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

// RandomOffset is how late, or how early if negative, a simulated player presses to earn a grade. A Miss is up to
// 150 ms outside OK. If a grade's window is no wider than the next better one's, the press earns that better grade.
func (w HitWindows) RandomOffset(grade minigames.Grade, jitter *minigames.Rand) minigames.Millis {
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
