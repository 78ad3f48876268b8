package kit

import "github.com/contesthall/contesthall/minigames"

// The built-in games' colours. Black is the board's own, Navy and Slate suit panels, and the rest show well on those.
const (
	Black  minigames.Color = 0x14161f
	Navy   minigames.Color = 0x2c3147
	Slate  minigames.Color = 0x454c6b
	Grey   minigames.Color = 0xaab0c8
	White  minigames.Color = 0xffffff
	Gold   minigames.Color = 0xffd75e
	Orange minigames.Color = 0xff9f43
	Red    minigames.Color = 0xf25555
	Pink   minigames.Color = 0xff8fc8
	Purple minigames.Color = 0xa97bff
	Blue   minigames.Color = 0x4d8dff
	Sky    minigames.Color = 0x7cd4ff
	Green  minigames.Color = 0x58d668
	Brown  minigames.Color = 0x8a5a36
)

// Mix is the colour a percentage of the way from one to another. Below 0 it is from, and above 100 it is to.
func Mix(from, to minigames.Color, percent int) minigames.Color {
	percent = min(max(percent, 0), 100)
	var mixed minigames.Color
	for shift := 0; shift <= 16; shift += 8 {
		a, b := int(from>>shift&0xff), int(to>>shift&0xff)
		mixed |= minigames.Color(a+(b-a)*percent/100) << shift
	}
	return mixed
}
