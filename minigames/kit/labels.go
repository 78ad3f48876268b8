package kit

import "github.com/contesthall/contesthall/minigames"

// RoundStatus is "Round 1/5" in the player's language, for [minigames.Scene.Status]. The index counts from 0, and one
// past the end shows as the last round. A game's own text named "round" replaces the wording.
func RoundStatus(index, rounds int) minigames.Label {
	return minigames.Say("round").With("round", min(index+1, rounds)).With("rounds", rounds)
}

// KeyName is the label for a key: its letter, or "SPACE" in the player's language. An unknown button is "?".
func KeyName(button minigames.Button) minigames.Label {
	switch {
	case button < minigames.ButtonSpace:
		return minigames.Literal("WASD"[button : button+1])
	case button == minigames.ButtonSpace:
		return minigames.Say("space")
	}
	return minigames.Literal("?")
}
