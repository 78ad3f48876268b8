package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// The rock face is darker than the stone around an ore, so that ore stands out.
const (
	faceRock = "deepslate"
	faceZ    = -4
)

const (
	timber   = "stripped_spruce_log"
	cliffTop = 8
	// The haul piles up here.
	haulX, haulZ = 4, -3
)

func whackArena() *minigames.Arena {
	targets := []string{faceRock}
	for _, kind := range ores() {
		targets = append(targets, kind.block)
	}
	return &minigames.Arena{
		Min: cell{X: -9, Y: -1, Z: -11}, Max: cell{X: 8, Y: 13, Z: 5}, Build: buildMine,
		Start: vec{Z: 2}, Focus: vec{Y: 2, Z: faceZ + 1}, DemoView: vec{X: 2.5, Y: 1, Z: 4.5},
		Tool: "diamond_pickaxe", Targets: targets, Reach: 7,
	}
}

func buildMine(b *minigames.Builder) {
	b.Paint(-9, -1, -11, 8, -1, 5, func(x, y, z int) string {
		if x*x/2+(z+2)*(z+2) > 50 {
			return kit.Mottled("grass_block", "coarse_dirt", "grass_block")(x, y, z)
		}
		return kit.Mottled("gravel", "andesite", "gravel", "cobblestone", "stone")(x, y, z)
	})
	buildCliff(b)
	buildPitHead(b)

	b.Fill(-2, 0, faceZ, 1, 3, faceZ, faceRock)
	b.Fill(-3, 4, faceZ, 2, 4, faceZ+1, timber+"[axis=x]")
	b.Fill(-4, 5, faceZ+1, 3, 5, faceZ+1, "spruce_slab")
	for _, side := range [...]struct {
		post, lamp int
		inward     string
	}{{-3, -4, "east"}, {2, 3, "west"}} {
		b.Fill(side.post, 0, faceZ, side.post, 3, faceZ, timber)
		b.Put(side.lamp, 4, faceZ+1, "spruce_stairs[half=top,facing="+side.inward+"]")
		b.Put(side.lamp, 3, faceZ+1, "lantern[hanging=true]")
	}
	b.Fill(-1, -1, 1, 0, -1, 2, "spruce_planks")

	// A tunnel, with a track into the dark.
	b.Fill(-8, -1, -7, -5, 3, faceZ-1, "black_concrete")
	b.Fill(-8, 0, faceZ, -5, 2, faceZ, timber)
	b.Fill(-8, 3, faceZ, -5, 3, faceZ, timber+"[axis=x]")
	b.Fill(-7, 0, -6, -6, 2, faceZ, "air")
	b.Fill(-6, 0, -6, -6, 0, 5, "rail")
	b.Put(-9, 0, -3, "cobblestone")
	b.Put(-8, 0, -2, "cobblestone_slab")
	b.Put(-4, 0, -3, "tnt")

	b.Put(haulX, 0, haulZ, "smithing_table")
	b.Put(5, 0, -3, "blast_furnace[facing=south,lit=true]")
	b.Fill(6, 0, -3, 6, 1, -3, "barrel[facing=up]")
	b.Put(6, 2, -3, "lantern")
	b.Put(7, 0, -2, "barrel[facing=south]")
}

// buildCliff has no ore in it, which could be taken for the game's.
func buildCliff(b *minigames.Builder) {
	rock := kit.Mottled("stone", "andesite", "stone", "cobblestone", "stone", "mossy_cobblestone", "stone")
	b.Paint(-9, 0, -11, 8, cliffTop, faceZ, func(x, y, z int) string {
		across, back := max(x, -1-x), -6-z
		switch top := cliffTop - max(across-3, 0)*2/3 - max(back-1, 0) - max(z-faceZ+1, 0); {
		case y > top:
			return ""
		case y == top:
			return "grass_block"
		case y == 2+(x+9)/7:
			return "tuff"
		}
		return rock(x, y, z)
	})
}

// buildPitHead stands a hoist on the cliff.
func buildPitHead(b *minigames.Builder) {
	const z, beam = -6, cliffTop + 4
	for _, x := range [...]int{-3, 2} {
		b.Fill(x, cliffTop+1, z, x, beam, z, "spruce_log")
	}
	b.Fill(-4, beam, z, 3, beam, z, timber+"[axis=x]")
	b.Fill(-3, beam+1, z, 2, beam+1, z, "spruce_slab")
	b.Put(-1, beam-1, z, "chain")
	b.Put(-1, beam-2, z, "cauldron")
	b.Put(1, beam-1, z, "lantern[hanging=true]")
}

func faceCell(tile int) cell { return cell{X: tile%4 - 2, Y: 3 - tile/4, Z: faceZ} }

func (w *whack) DrawArena(now millis, scene *minigames.ArenaScene) {
	scene.Status = progress(w.hits, whackOres)
	for tile := range whackTiles {
		rock := scene.Block("rock", tile, faceCell(tile), faceRock).Uses(kit.PointAt(rockFace().Cell(tile), 0))
		if w.fumbling(now) && rockFace().Cell(tile).Contains(w.fumble.X, w.fumble.Y) {
			rock.Cracked(7)
			scene.Particles("dust", int(w.fumble.At), faceCell(tile).Centre().Plus(0, 0, 0.6), 0.2, 12, "smoke")
		}
	}
	for i := range w.all {
		vein := &w.all[i]
		style, at := ores()[vein.kind], faceCell(vein.id)
		front := at.Centre().Plus(0, 0, 0.6)
		switch {
		case vein.open(now):
			// An ore crumbles in the second half of its stay.
			crack := max(int(12*(now-vein.from)/(vein.until-vein.from))-5, 0)
			scene.Block("ore", i, at, style.block).Uses(kit.PointAt(vein.box, 0)).Cracked(crack)
			scene.Particles("glint", i, front, 0.25, 6, "wax_off")
			scene.Cue(vein.from, kit.Sound("block.amethyst_block.chime", 1.4))
		case vein.hit && now < vein.hitAt+effectTime:
			scene.Shatter("chips", i, at, style.block)
			kit.Flight{
				From: front.Plus(0, -0.3, 0.1), To: vec{X: front.X / 2, Y: 0.2, Z: -1},
				Start: vein.hitAt, End: vein.hitAt + effectTime,
			}.Move(scene.Item("drop", i, front, style.drop).AsCollected(), now)
		}
	}
	for i, block := range [...]string{"raw_iron_block", "gold_block", "diamond_block"} {
		if w.hits >= (i+1)*whackOres/3 {
			scene.Block("haul", i, cell{X: haulX, Y: 1 + i, Z: haulZ}, block)
		}
	}
}
