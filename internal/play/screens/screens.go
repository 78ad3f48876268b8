// Package screens describes what a board shows around a game: the explainer, the countdown and the results.
package screens

import (
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// The launch sequence, before GO.
const (
	ExplainerTime = minigames.Millis(contest.ExplainerTime / time.Millisecond)
	CountdownTime = minigames.Millis(contest.CountdownTime / time.Millisecond)
)

const (
	black  minigames.Color = 0x14161f
	strip  minigames.Color = 0x232738
	keycap minigames.Color = 0xe8ebf5
	gold   minigames.Color = 0xffd75e
	white  minigames.Color = 0xffffff
	grey   minigames.Color = 0xaab0c8
	sky    minigames.Color = 0x55c8ff
	green  minigames.Color = 0x6ee87a
)

// drawHeader starts a scene with the game's icon and name at the top.
func drawHeader(game *minigames.Definition, scene *minigames.Scene) {
	scene.Reset(game.ID)
	scene.Rect("~board", 0, kit.Box(0, 0, minigames.Width, minigames.Height), black).On(0)
	scene.Rect("~banner", 0, kit.Box(0, 0, minigames.Width, 100), strip)
	scene.Icon("~emblem", 0, kit.Box(24, 16, 68, 68), game.Icon)
	scene.Icon("~emblem", 1, kit.Box(708, 16, 68, 68), game.Icon)
	scene.Text("~title", 0, kit.Box(108, 24, 584, 52), gold, minigames.Say("name"))
}
