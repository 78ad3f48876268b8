package stage

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
)

func roundsSetting(key string) minigames.Setting {
	return minigames.Setting{Key: key, Default: "5", Min: 1, Max: maxRounds, Help: "how many " + key + " a game has"}
}

// speedSetting multiplies a game's own speed.
func speedSetting(key, help string, harder [3]string) minigames.Setting {
	return minigames.Setting{
		Key: key, Kind: minigames.DecimalSetting, Default: "1", Min: 0.25, Max: 3, Help: help, Harder: harder,
	}
}

// atSpeed is how long something takes at a speed setting, given its time at speed 1.
func atSpeed(span minigames.Millis, speed float64) minigames.Millis {
	return minigames.Millis(math.Round(float64(span) / speed))
}
