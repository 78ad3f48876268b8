package catalog

import (
	"strings"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// answerBoxWidth is that of the hitbox around a column that takes an answer. A hitbox is used in place of the column's
// blocks because a held button digs each block that it meets, and here one stray answer loses the round.
const answerBoxWidth = 1.5

// footOf is the middle of a block's base.
func footOf(at cell) vec { return at.Centre().Plus(0, -0.5, 0) }

// drawArenaPrompt shows the prompt at a place, over a mark for each step, and plays the round's notes.
func (r *memoryRound) drawArenaPrompt(now millis, scene *minigames.ArenaScene, at vec) {
	words, color, filled := r.prompt(now)
	marks := strings.Repeat("■", filled) + strings.Repeat("□", len(r.Steps)-filled)
	scene.Label("prompt", 0, at.Plus(0, 0.4, 0), 1.8, color, words)
	scene.Label("steps", 0, at, 1.4, color, minigames.Literal(marks))
	if now >= 0 {
		r.Cue(scene)
		scene.Cue(r.opens, kit.Sound("item.flintandsteel.use", 1.2))
	}
}

// drawFuse lights a strip of floor during the player's turn. It runs this far east and west of its middle, and burns
// down from both ends in the time that an answer may take.
func (r *memoryRound) drawFuse(now millis, scene *minigames.ArenaScene, middle cell, arm int) {
	if !r.answering(now) || now >= r.deadline() {
		return
	}
	arm = min(arm, (arm+1)*int(r.deadline()-now)/int(answerTime))
	west, east := middle, middle
	west.X, east.X = middle.X-arm, middle.X+arm
	scene.Blocks("fuse", 0, west, east, "shroomlight")
}

// lastWasWrong tells a mistake from a time-out.
func (r *memoryRound) lastWasWrong() bool { return r.Right() < len(r.Entered) }
