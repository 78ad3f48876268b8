package catalog

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

// speedSetting is how a game that does not read the band gets harder.
func speedSetting(help string, harder [3]string) minigames.Setting {
	return minigames.Setting{
		Key: "speed", Kind: minigames.DecimalSetting, Default: "1", Min: 1, Max: maxSpeed,
		Help: help, Harder: harder, Added: true,
	}
}

const maxSpeed = 2

// atSpeed is how long something takes at the game's speed, given its time at speed 1.
func atSpeed(env *minigames.Env, span millis) millis {
	return millis(math.Round(float64(span) / env.Settings.Float("speed")))
}
