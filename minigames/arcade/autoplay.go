package arcade

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// thinkTimes is how long a simulated player thinks, by grade from Miss to Perfect.
type thinkTimes [minigames.Perfect + 1]minigames.Millis

// think is the grade's time, or up to a quarter more.
func (p thinkTimes) think(grade minigames.Grade, jitter *minigames.Rand) minigames.Millis {
	return jitter.Wait(p[grade], p[grade]+p[grade]/4)
}

// clicks points at each box in turn, the first at a time and the rest as fast as a person aims.
func clicks(at minigames.Millis, jitter *minigames.Rand, boxes ...minigames.Box) minigames.Attempt {
	inputs := make([]minigames.Input, len(boxes))
	for i, aim := range boxes {
		inputs[i] = kit.PointAt(aim, at)
		at += jitter.Wait(350, 550)
	}
	return minigames.Attempt{Inputs: inputs}
}
