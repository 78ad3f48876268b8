package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/internal/recall"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	flashLit   millis = 400
	answerTime millis = 3000
)

// memoryRound is a round of flashes that are answered one by one, until the first mistake.
type memoryRound struct {
	recall.Round
	// opens is when answers begin to count, and answerTime how long each may take.
	opens, answerTime millis
	failed            bool
	// soonUntil is when the sign of an answer that came too soon goes.
	soonUntil millis
}

// newMemoryRound takes the time between flashes at speed 1.
func newMemoryRound(env *minigames.Env, steps []int, start, every, pause millis) memoryRound {
	round := recall.Round{Steps: steps, Start: start, Every: atSpeed(env, every), Lit: atSpeed(env, flashLit)}
	return memoryRound{Round: round, opens: round.Shown() + pause, answerTime: atSpeed(env, answerTime)}
}

// waitingSince is when the wait for the next answer began.
func (r *memoryRound) waitingSince() millis { return max(r.opens, r.EnteredAt) }

func (r *memoryRound) deadline() millis { return r.waitingSince() + r.answerTime }

func (r *memoryRound) over() bool { return r.failed || r.Done() }

// tooSoon reports whether an answer is too soon to count. It then tells the player so, or they would go on to the
// second step and fail.
func (r *memoryRound) tooSoon(env *minigames.Env, at millis) bool {
	if at < r.opens {
		r.soonUntil = at + effectTime
		env.Sound(kit.Sound("block.wood.hit", 0.7))
	}
	return at < r.opens
}

// answer takes a symbol and tells the player how it went, with the game's texts "step", "complete" and "wrong".
func (r *memoryRound) answer(env *minigames.Env, symbol int, at millis, complete, wrong minigames.Sound) {
	r.failed = !r.Enter(symbol, at)
	switch {
	case r.failed:
		env.Tell(minigames.Feedback{Label: minigames.Say("wrong"), Sound: wrong})
	case r.Done():
		env.Sound(recall.Chime(symbol))
		env.Tell(minigames.Feedback{Grade: minigames.Perfect, Label: minigames.Say("complete"), Sound: complete})
	default:
		left := minigames.Say("step").With("left", len(r.Steps)-len(r.Entered))
		env.Tell(minigames.Feedback{Grade: minigames.Good, Label: left, Sound: recall.Chime(symbol)})
	}
}

// timeOut fails the round with the game's text "slow".
func (r *memoryRound) timeOut(env *minigames.Env, wrong minigames.Sound) {
	r.failed = true
	env.Tell(minigames.Feedback{Label: minigames.Say("slow"), Sound: wrong})
}

// justEntered reports whether the last answer's effects are still on view.
func (r *memoryRound) justEntered(now millis) bool {
	return len(r.Entered) > 0 && now < r.EnteredAt+effectTime
}

// lit is the symbol that is flashing or has just been entered, or -1.
func (r *memoryRound) lit(now millis) int {
	if r.justEntered(now) {
		return r.Entered[len(r.Entered)-1]
	}
	return r.Flashing(now)
}

// answering reports whether it is the player's turn.
func (r *memoryRound) answering(now millis) bool { return now >= r.opens && !r.over() }

// prompt says whose turn it is, with the game's texts "watch" and "repeat", and how many steps have been shown or
// repeated.
func (r *memoryRound) prompt(now millis) (words minigames.Label, color minigames.Color, steps int) {
	switch {
	case r.failed:
		return minigames.Say("miss"), kit.Red, r.Right()
	case r.Done():
		return minigames.Say("complete"), kit.Green, r.Right()
	case r.answering(now):
		return minigames.Say("repeat"), kit.Green, r.Right()
	case now < r.soonUntil:
		return minigames.Say("too-soon"), kit.Orange, r.Flashes(now)
	}
	return minigames.Say("watch"), kit.Gold, r.Flashes(now)
}

// drawPrompt draws the prompt, and below it the time left and the steps.
func (r *memoryRound) drawPrompt(now millis, scene *minigames.Scene, plate minigames.Box) {
	r.Cue(scene)
	words, color, filled := r.prompt(now)
	if r.answering(now) {
		bar := kit.Box(plate.X, plate.Y+plate.H, plate.W, 5)
		drawTimeBar(scene, 0, bar, kit.Green, r.waitingSince(), r.deadline(), now)
	}
	drawBanner(scene, plate, color, words)
	middle, _ := plate.Centre()
	for step := range r.Steps {
		x := middle + 20*(float64(step)-float64(len(r.Steps)-1)/2)
		pip, shade := minigames.Around(x, plate.Y+plate.H+18, 8, 8), kit.Grey
		if step < filled {
			pip, shade = pip.Inset(-4), color
		}
		scene.Rect("pip", step, pip, shade).On(9)
	}
}
