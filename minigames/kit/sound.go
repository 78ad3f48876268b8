package kit

import "github.com/contesthall/contesthall/minigames"

// Sound is a Minecraft sound event, such as "entity.item.pickup", at a pitch from 0.5 to 2; 1 is its usual pitch.
// A client that does not know the name plays nothing.
func Sound(name string, pitch float64) minigames.Sound {
	return minigames.Sound{Name: name, Pitch: pitch}
}
