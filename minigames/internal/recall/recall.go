// Package recall is what the built-in games of watching a sequence and repeating it share.
package recall

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// Round is one round of watching symbols flash and then repeating them. The game decides when
// answers open, how long they may take and what a mistake costs.
type Round struct {
	// Steps are the symbols to repeat.
	Steps []int
	// Start is when the first step flashes, Every is the time between flashes, and Lit is how long each lasts.
	Start, Every, Lit minigames.Millis
	// Entered are the answers so far, the last of them made at EnteredAt.
	Entered   []int
	EnteredAt minigames.Millis
}

// Extend adds random symbols from 0 to kinds-1 until steps has this length.
func Extend(steps []int, length, kinds int, rand *minigames.Rand) []int {
	for len(steps) < length {
		steps = append(steps, rand.Below(kinds))
	}
	return steps
}

// Shown is when the last flash goes out.
func (r *Round) Shown() minigames.Millis { return r.flashAt(len(r.Steps)-1) + r.Lit }

func (r *Round) flashAt(step int) minigames.Millis { return r.Start + minigames.Millis(step)*r.Every }

// Flashing is the symbol that is lit at a time, or -1.
func (r *Round) Flashing(now minigames.Millis) int {
	if now < r.Start || now >= r.Shown() || (now-r.Start)%r.Every >= r.Lit {
		return -1
	}
	return r.Steps[(now-r.Start)/r.Every]
}

// Flashes counts the flashes that have begun by a time.
func (r *Round) Flashes(now minigames.Millis) int {
	return min(max(int((now-r.Start+r.Every)/r.Every), 0), len(r.Steps))
}

// Scene is a board's scene or an arena's.
type Scene interface {
	Cue(at minigames.Millis, sound minigames.Sound)
}

// Cue gives each flash its symbol's [Chime].
func (r *Round) Cue(scene Scene) {
	for step, symbol := range r.Steps {
		scene.Cue(r.flashAt(step), Chime(symbol))
	}
}

// Enter takes the next answer of a round that is not [Round.Done], and reports whether it is right.
func (r *Round) Enter(symbol int, at minigames.Millis) bool {
	r.Entered, r.EnteredAt = append(r.Entered, symbol), at
	return r.Steps[len(r.Entered)-1] == symbol
}

// Done reports whether every step has an answer.
func (r *Round) Done() bool { return len(r.Entered) == len(r.Steps) }

// Right counts the right answers.
func (r *Round) Right() int {
	right := 0
	for step, symbol := range r.Entered {
		if symbol == r.Steps[step] {
			right++
		}
	}
	return right
}

// Answer is what a simulated player enters for a step: the right symbol, or another one below kinds.
func (r *Round) Answer(step, kinds int, right bool, jitter *minigames.Rand) int {
	if right {
		return r.Steps[step]
	}
	return (r.Steps[step] + jitter.Between(1, kinds-1)) % kinds
}

// Chime is the note of a symbol from 0 to 7. The notes rise through a pentatonic scale.
func Chime(symbol int) minigames.Sound {
	pitches := [...]float64{0.707, 0.794, 0.891, 1.059, 1.189, 1.414, 1.587, 1.782}
	return minigames.Sound{Name: "block.note_block.pling", Pitch: pitches[symbol]}
}

// Gem is the item and the colour of a lane, in the order W, A, S, D.
func Gem(lane int) (item string, color minigames.Color) {
	return [...]string{"redstone", "lapis_lazuli", "emerald", "gold_ingot"}[lane],
		[...]minigames.Color{kit.Red, kit.Blue, kit.Green, kit.Gold}[lane]
}
