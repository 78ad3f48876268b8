// Package screens describes what a board shows around a game: the explainer, the countdown and the results.
package screens

import (
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// The launch sequence, before GO.
const (
	ExplainerTime = minigames.Millis(contest.ExplainerTime / time.Millisecond)
	CountdownTime = minigames.Millis(contest.CountdownTime / time.Millisecond)
)

const (
	ink    minigames.Color = 0x14161f
	strip  minigames.Color = 0x232738
	keycap minigames.Color = 0xe8ebf5
	gold   minigames.Color = 0xffd75e
	white  minigames.Color = 0xffffff
	grey   minigames.Color = 0xaab0c8
	sky    minigames.Color = 0x55c8ff
	green  minigames.Color = 0x6ee87a
)

func box(x, y, w, h float64) minigames.Box { return minigames.Box{X: x, Y: y, W: w, H: h} }

// open starts a scene with the game's icon and name at the top.
func open(game *minigames.Definition, scene *minigames.Scene) {
	scene.Reset(game.ID)
	scene.Rect("~board", 0, box(0, 0, minigames.Width, minigames.Height), ink).On(0)
	scene.Rect("~banner", 0, box(0, 0, minigames.Width, 100), strip)
	scene.Icon("~emblem", 0, box(24, 16, 68, 68), game.Icon)
	scene.Icon("~emblem", 1, box(708, 16, 68, 68), game.Icon)
	scene.Text("~title", 0, box(108, 24, 584, 52), gold, minigames.Say("name"))
}
