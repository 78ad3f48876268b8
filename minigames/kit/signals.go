package kit

import "github.com/contesthall/contesthall/minigames"

// Sound is a Minecraft sound event at a pitch.
func Sound(name string, pitch float64) minigames.Sound {
	return minigames.Sound{Name: name, Pitch: pitch}
}

// Round is the status during a round, counted from 0. After the last it stays at the last.
func Round(index, rounds int) minigames.Label {
	return minigames.Say("round").With("round", min(index+1, rounds)).With("rounds", rounds)
}

// Chime is the note of one of eight symbols, rising through a pentatonic scale.
func Chime(symbol int) minigames.Sound {
	pitches := [...]float64{0.707, 0.794, 0.891, 1.059, 1.189, 1.414, 1.587, 1.782}
	return Sound("block.note_block.pling", pitches[symbol])
}
