package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// maxRounds is as many medals as fit across the top of the field.
const maxRounds = 15

func medalBox(round, rounds int) minigames.Box {
	return minigames.Around(minigames.Width/2+24*float64(2*round+1-rounds), fieldTop+28, 42, 42)
}

func drawMedalSlot(scene *minigames.Scene, round, rounds int) {
	scene.Rect("medal-slot", round, medalBox(round, rounds), kit.Black).On(minigames.RingLayer)
}

// drawMedal shows how a round went, as an item in its slot.
func drawMedal(scene *minigames.Scene, round, rounds int, grade minigames.Grade) {
	scene.Icon("medal", round, medalBox(round, rounds).Inset(4), medal(grade))
}

func medal(grade minigames.Grade) string {
	return [...]string{"barrier", "iron_nugget", "emerald", "nether_star"}[grade]
}

func gradeColor(grade minigames.Grade) minigames.Color {
	return [...]minigames.Color{kit.Red, kit.Sky, kit.Green, kit.Gold}[grade]
}

// gain is the label for points just won.
func gain(points int) minigames.Label { return minigames.Say("gain").With("points", points) }
