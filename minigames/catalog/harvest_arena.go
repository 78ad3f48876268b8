package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// cropStageTime is how long each of a crop's last two stages lasts, so the smallest crop is always the next to go.
	cropStageTime millis = 350
	// followThrough is how long after a cut a click on no crop is let off. A button that is still down when the crop
	// goes lands on the soil behind it, and Bedrock reports that as a new click.
	followThrough millis = 200
	// glowingStreak is the streak that lights the scarecrow's head.
	glowingStreak = 5
)

// fieldCrop is a crop's block, the item that it drops, and its ages from ripe to nearly gone.
type fieldCrop struct {
	block, drop string
	ages        [3]string
}

func fieldCrops() [cropKinds]fieldCrop {
	wheat, threeAges := fieldCrop{"wheat", "wheat", [...]string{"7", "5", "3"}}, [...]string{"3", "2", "1"}
	return [...]fieldCrop{
		{"carrots", "carrot", [...]string{"7", "4", "2"}}, wheat, {"beetroots", "beetroot", threeAges},
		{"sweet_berry_bush", "sweet_berries", threeAges}, wheat, {"potatoes", "potato", [...]string{"7", "4", "2"}},
	}
}

// withTimeLeft is the crop's block when it has so long to go.
func (c fieldCrop) withTimeLeft(left millis) string {
	return c.block + "[age=" + c.ages[max(2-left/cropStageTime, 0)] + "]"
}

func farmDeck() vec       { return vec{X: 0.5, Y: 1, Z: 2.7} }
func scarecrowHead() cell { return cell{X: -5, Y: 3, Z: -5} }

// soilCell is the farmland of a bed. The two far rows are a terrace, so that near crops do not hide them.
func soilCell(bed int) cell {
	row := bed / cropBeds().Columns
	return cell{X: bed%cropBeds().Columns - 3, Y: -row / 2, Z: row - 4}
}

func harvestArena() *minigames.Arena {
	// The soil is a target, so that a client reports a held button's move from bed to bed as a drag.
	return &minigames.Arena{
		Min: cell{X: -8, Y: -2, Z: -14}, Max: cell{X: 8, Y: 11, Z: 5}, Build: buildFarm,
		Start: farmDeck(), Focus: vec{X: 0.5, Y: 0.6, Z: -2.5}, DemoView: vec{X: 3, Y: 2, Z: 3.5},
		Tool: "golden_hoe", Reach: 7.5, StallsHeight: 5,
		Targets: []string{"farmland", "carrots", "wheat", "beetroots", "sweet_berry_bush", "potatoes"},
	}
}

func buildFarm(b *minigames.Builder) {
	b.Paint(-8, 0, -8, 8, 0, 5, kit.Mottled("air", "air", "air", "air", "short_grass", "air", "air", "dandelion", "air"))
	b.Fill(-6, 0, -6, 6, 0, 4, "air")
	b.Fill(-8, 0, -7, 8, 0, -7, "oak_fence")
	buildField(b)
	buildBarn(b, -4, -9)
	buildWindmill(b, 5, -11)

	head := scarecrowHead()
	b.Fill(head.X, 0, head.Z, head.X, 1, head.Z, "spruce_fence")
	b.Fill(head.X-1, 2, head.Z, head.X+1, 2, head.Z, "spruce_fence")
	b.Put(head.X, 2, head.Z, "blue_wool")
	b.Put(head.X, head.Y, head.Z, "carved_pumpkin[facing=south]")
	b.Put(head.X, head.Y+1, head.Z, "brown_carpet")
	for _, x := range [...]int{-8, -7, 7, 8} {
		b.Put(x, 0, -6, "sunflower[half=lower]")
		b.Put(x, 1, -6, "sunflower[half=upper]")
	}
	b.Put(-6, 0, -1, "composter[level=6]")
	b.Put(-6, 0, 0, "barrel[facing=up]")
	b.Fill(5, -1, -4, 6, -1, -2, "spruce_planks")
}

// buildField lays the beds in a frame of logs, behind a ditch and the deck that overlooks them.
func buildField(b *minigames.Builder) {
	for bed := range cropBeds().Columns * cropBeds().Rows {
		soil := soilCell(bed)
		b.Put(soil.X, soil.Y-1, soil.Z, "dirt")
		b.Put(soil.X, soil.Y, soil.Z, "farmland")
		b.Put(-4, soil.Y, soil.Z, "oak_log[axis=z]")
		b.Put(4, soil.Y, soil.Z, "oak_log[axis=z]")
	}
	b.Fill(-4, 0, -5, 4, 0, -5, "oak_log[axis=x]")
	b.Fill(-4, -1, 0, 4, -1, 0, "water")
	b.Fill(-2, 0, 1, 2, 0, 3, "spruce_planks")
	b.Fill(-3, 0, 1, -3, 0, 3, "spruce_stairs[facing=east]")
	b.Fill(3, 0, 1, 3, 0, 3, "spruce_stairs[facing=west]")
	b.Fill(-2, 0, 4, 2, 0, 4, "spruce_stairs[facing=north]")
}

// buildBarn puts the foot of its door at x and z.
func buildBarn(b *minigames.Builder, x, z int) {
	const back, eaves = 5, 4
	b.Fill(x-3, 0, z-back, x+3, eaves-1, z, "red_terracotta")
	for step := range 4 {
		y, half := eaves+step, 3-step
		b.Fill(x-half, y, z-back, x+half, y, z, "red_terracotta")
		b.Fill(x-half-1, y, z-back, x-half-1, y, z+1, "dark_oak_stairs[facing=east]")
		b.Fill(x+half+1, y, z-back, x+half+1, y, z+1, "dark_oak_stairs[facing=west]")
	}
	b.Fill(x, eaves+4, z-back, x, eaves+4, z+1, "dark_oak_slab")
	b.Fill(x-2, 0, z, x+2, 3, z, "white_concrete")
	b.Fill(x-1, 0, z-1, x+1, 2, z, "air")
	b.Fill(x-1, 0, z-2, x+1, 2, z-2, "spruce_planks")
	b.Put(x-1, 0, z-1, "hay_block")
	b.Put(x, 5, z, "hay_block[axis=z]")
	b.Fill(x-1, -1, z-1, x+1, -1, z+1, "dirt_path")
}

// buildWindmill centres its tower on x and z.
func buildWindmill(b *minigames.Builder, x, z int) {
	const hub = 6
	b.Paint(x-1, 0, z-1, x+1, 1, z+1, kit.Mottled("cobblestone", "cobblestone", "mossy_cobblestone"))
	b.Fill(x-1, 2, z-1, x+1, hub+1, z+1, "stripped_spruce_wood")
	b.Fill(x-1, hub+2, z-1, x+1, hub+2, z+1, "dark_oak_slab")
	b.Put(x, hub+2, z, "dark_oak_planks")
	for _, arm := range [...]cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		b.Fill(x, hub, z+2, x+3*arm.X, hub+3*arm.Y, z+2, "oak_planks")
		b.Fill(x+2*arm.X+arm.Y, hub+2*arm.Y-arm.X, z+2, x+3*arm.X+arm.Y, hub+3*arm.Y-arm.X, z+2, "white_wool")
	}
	b.Put(x, hub, z+2, "dark_oak_log[axis=z]")
}

func (h *harvest) DrawArena(now millis, scene *minigames.ArenaScene) {
	scene.Status = progress(h.hits, harvestPlants)
	scene.Mob("cow", 0, vec{X: 1.5, Z: -8}, "cow").Facing(20)
	scene.Mob("hen", 0, vec{X: -6.5, Z: -3.5}, "chicken").Facing(-50)
	if h.streak == 0 || now >= h.lastAt+followThrough {
		scene.Click = &minigames.Input{Kind: minigames.Point}
		for bed := range cropBeds().Columns * cropBeds().Rows {
			scene.Block("soil", bed, soilCell(bed), "farmland").Uses(kit.PointAt(cropBeds().Cell(bed), 0))
		}
	}
	for i := range h.all {
		h.drawCrop(now, scene, i)
	}
	if h.fumbling(now) {
		at := scene.Look
		if bed, ok := cropBeds().At(h.fumble); ok {
			at = soilCell(bed).Centre().Plus(0, 0.6, 0)
			scene.Shatter("clods", int(h.fumble.At), soilCell(bed), "dirt")
		}
		scene.Particles("dust", int(h.fumble.At), at, 0.2, 12, "smoke")
	}
	h.drawYield(scene)
}

func (h *harvest) drawCrop(now millis, scene *minigames.ArenaScene, index int) {
	plant := &h.all[index]
	pick, crop := kit.PointAt(plant.box, 0), fieldCrops()[plant.kind]
	bed, _ := cropBeds().At(pick)
	soil := soilCell(bed)
	at := cell{X: soil.X, Y: soil.Y + 1, Z: soil.Z}
	switch {
	case plant.open(now):
		scene.Block("watered", index, soil, "farmland[moisture=7]").Uses(pick)
		scene.Block("crop", index, at, crop.withTimeLeft(plant.until-now)).Uses(pick)
		scene.Particles("sprout", index, at.Centre(), 0.3, 6, "happy_villager")
		scene.Cue(plant.from, kit.Sound("item.crop.plant", 1.2))
	case plant.hit && now < plant.hitAt+effectTime:
		scene.Shatter("cut", index, at, crop.withTimeLeft(harvestTime))
		scene.Particles("sparks", index, at.Centre(), 0.3, min(h.streak, 10)+1, "crit")
		kit.Flight{
			From: at.Centre(), To: farmDeck().Plus(0.8, 0.4, -0.8), Rise: 0.8,
			Start: plant.hitAt, End: plant.hitAt + effectTime,
		}.Move(scene.Item("drop", index, at.Centre(), crop.drop).AsCollected(), now)
	case !plant.hit && index < h.recorded:
		// A real bush would catch the clicks that are meant for the crops behind it.
		const size = 0.5
		scene.BlockDisplay("wilted", index, at.Centre().Plus(0, -0.31, 0), vec{X: size, Y: size, Z: size}, "dead_bush")
	}
}

// drawYield stacks a bale for every second crop, and lights the scarecrow during a streak.
func (h *harvest) drawYield(scene *minigames.ArenaScene) {
	stack := [harvestPlants / 2]cell{
		{X: 5, Z: -4}, {X: 6, Z: -4}, {X: 5, Z: -3}, {X: 6, Z: -3}, {X: 6, Z: -2},
		{X: 5, Y: 1, Z: -4}, {X: 6, Y: 1, Z: -4}, {X: 6, Y: 1, Z: -3}, {X: 6, Y: 2, Z: -4}, {X: 6, Y: 3, Z: -4},
	}
	for i, at := range stack[:h.hits/2] {
		scene.Block("bale", i, at, "hay_block")
	}
	if h.streak >= glowingStreak {
		scene.Block("head", 0, scarecrowHead(), "jack_o_lantern[facing=south]")
		scene.Particles("glow", h.streak, scarecrowHead().Centre(), 0.5, h.streak, "flame")
	}
}
