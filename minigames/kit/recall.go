package kit

import "github.com/contesthall/contesthall/minigames"

// Recall is one round of watching symbols flash and then repeating them. The game decides when
// answers open, how long they may take and what a mistake costs.
type Recall struct {
	// Steps are the symbols to repeat.
	Steps []int
	// The first step flashes at Start and another follows Every so often, each staying Lit.
	Start, Every, Lit minigames.Millis
	// Entered are the answers so far, the last of them made at EnteredAt.
	Entered   []int
	EnteredAt minigames.Millis
}

// Extend adds random symbols, of so many kinds, until steps has this length.
func Extend(steps []int, length, kinds int, chance *minigames.Rand) []int {
	for len(steps) < length {
		steps = append(steps, chance.Below(kinds))
	}
	return steps
}

// Shown is when the last flash goes out.
func (r *Recall) Shown() minigames.Millis { return r.flashAt(len(r.Steps)-1) + r.Lit }

func (r *Recall) flashAt(step int) minigames.Millis { return r.Start + minigames.Millis(step)*r.Every }

// Flashing is the symbol that is lit at a time, or -1.
func (r *Recall) Flashing(now minigames.Millis) int {
	if now < r.Start || now >= r.Shown() || (now-r.Start)%r.Every >= r.Lit {
		return -1
	}
	return r.Steps[(now-r.Start)/r.Every]
}

// Cue gives each flash its symbol's [Chime].
func (r *Recall) Cue(scene *minigames.Scene) {
	for step, symbol := range r.Steps {
		scene.Cue(r.flashAt(step), Chime(symbol))
	}
}

// Enter takes the next answer of a round that is not [Recall.Done], and reports whether it is right.
func (r *Recall) Enter(symbol int, at minigames.Millis) bool {
	r.Entered, r.EnteredAt = append(r.Entered, symbol), at
	return r.Steps[len(r.Entered)-1] == symbol
}

// Done reports whether every step has an answer.
func (r *Recall) Done() bool { return len(r.Entered) == len(r.Steps) }

// Right counts the right answers.
func (r *Recall) Right() int {
	right := 0
	for step, symbol := range r.Entered {
		if symbol == r.Steps[step] {
			right++
		}
	}
	return right
}

// Answer is what a simulated player enters for a step: the right symbol, or another of so many kinds.
func (r *Recall) Answer(step, kinds int, right bool, jitter *minigames.Rand) int {
	if right {
		return r.Steps[step]
	}
	return (r.Steps[step] + jitter.Between(1, kinds-1)) % kinds
}
