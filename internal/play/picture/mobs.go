package picture

import (
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

// limb is a part of a creature that stands at the origin and faces south.
type limb struct {
	cuboid
	color minigames.Color
}

// mirrored is a limb in eighths of a block, and its twin on the other side.
func mirrored(color minigames.Color, x1, y1, z1, x2, y2, z2 float64) []limb {
	return []limb{{eighths(x1, y1, z1, x2, y2, z2), color}, {eighths(-x2, y1, z1, -x1, y2, z2), color}}
}

const eyeColor = 0x181820

// limbs builds a creature from boxes. One that is not named here is a grey animal. The index varies
// people's shirts, and the player's is negative.
func limbs(kind string, index int) []limb {
	switch bareName(kind) {
	case "player":
		shirt := minigames.Color(0xf0b428)
		if index >= 0 {
			shirt = [...]minigames.Color{0xd84848, 0x48a8e0, 0xe8e8e8, 0xa060d8, 0x60c060}[index%5]
		}
		return person(0xe0a878, 0x50301c, shirt, 0x484890)
	case "villager", "wandering_trader":
		return append(person(0xc89070, 0xb07c5c, 0x80583c, 0x80583c), mirrored(0xa87050, 0, 10.5, 2, 0.5, 12.5, 3)...)
	case "zombie", "creeper":
		return person(0x60a048, 0x407030, 0x389860, 0x386838)
	case "drowned":
		return person(0x58a8a0, 0x307870, 0x407888, 0x505880)
	case "husk":
		return person(0xa89468, 0x786848, 0x786040, 0x504030)
	case "wither_skeleton":
		return person(0x505050, 0x383838, 0x303030, 0x282828)
	case "skeleton":
		return person(0xd8d8d8, 0xd8d8d8, 0xb8b8b8, 0xc8c8c8)
	case "allay":
		return bird(0x60d8f8, 0xd0f4ff)
	case "chicken":
		return bird(0xf8f8f8, 0xf0a030)
	case "cod", "salmon", "pufferfish", "tropical_fish":
		return mirrored(0xe08858, 0, 0, -2, 0.5, 2, 2)
	case "cow":
		return animal(0x584030, 0xe8e0d8, 1.5)
	case "wolf":
		return animal(0xe4e0dc, 0xb09880, 1)
	}
	return animal(0xa0a0a0, 0x787878, 1)
}

func person(skin, hair, shirt, trousers minigames.Color) []limb {
	return slices.Concat(
		mirrored(trousers, 0.05, 0, -1, 2, 5.5, 1), mirrored(shirt, 0, 5.5, -1, 2, 11, 1),
		mirrored(dim(shirt, 0.85), 2, 8.5, -1, 3.7, 11, 1), mirrored(skin, 2, 5.5, -0.9, 3.6, 8.5, 0.9),
		mirrored(skin, 0, 11, -1.9, 1.9, 14, 2), mirrored(hair, 0, 14, -2, 2, 15, 2.1),
		mirrored(hair, 0, 11.6, -2, 2, 14, 0), mirrored(eyeColor, 0.6, 12.5, 2, 1.4, 13.2, 2.05))
}

func animal(coat, muzzle minigames.Color, size float64) []limb {
	all := slices.Concat(
		mirrored(coat, 0.5, 0, -3.5, 1.5, 3, -2.5), mirrored(coat, 0.5, 0, 1, 1.5, 3, 2),
		mirrored(dim(coat, 0.92), 0, 3, -4, 1.7, 6, 2.5), mirrored(coat, 0, 4, 2.5, 1.6, 7, 5),
		mirrored(muzzle, 0, 4, 5, 0.8, 5.4, 6.4), mirrored(muzzle, 0.6, 7, 3, 1.6, 8, 3.6),
		mirrored(muzzle, 0, 4.8, -7, 0.5, 5.8, -4), mirrored(eyeColor, 0.6, 5.7, 5, 1.2, 6.3, 5.05))
	for i := range all {
		all[i].cuboid = cuboid{all[i].low.times(size), all[i].high.times(size)}
	}
	return all
}

func bird(body, wings minigames.Color) []limb {
	return slices.Concat(
		mirrored(dim(body, 0.9), 0, 0, -1.5, 1, 2.5, 1), mirrored(body, 0, 2.5, -1, 1.3, 5, 1.5),
		mirrored(wings, 1, 1, -1, 2.8, 2.5, -0.5), mirrored(eyeColor, 0.4, 3.3, 1.5, 1, 4.2, 1.55))
}
