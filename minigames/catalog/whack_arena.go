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

func whackArena() *minigames.Arena {
	targets := []string{faceRock}
	for _, kind := range ores() {
		targets = append(targets, kind.block)
	}
	return &minigames.Arena{
		Min: cell{X: -6, Y: -1, Z: -8}, Max: cell{X: 5, Y: 8, Z: 4}, Build: buildMine,
		Start: vec{Z: 1}, Focus: vec{Y: 2, Z: faceZ + 1}, DemoView: vec{X: 2.5, Y: 1, Z: 3.5},
		Tool: "diamond_pickaxe", Targets: targets, Reach: 6,
	}
}

func buildMine(b *minigames.Builder) {
	b.Paint(-6, -1, -8, 5, -1, 4, kit.Mottled("stone", "andesite", "gravel", "cobblestone", "stone"))
	cliff := kit.Mottled("stone", "andesite", "stone", "cobblestone", "tuff", "stone")
	b.Paint(-6, 0, -8, 5, 8, faceZ, func(x, y, z int) string {
		switch top := 8 - max(x, -1-x)/2 - (z+8)/3; {
		case y > top:
			return ""
		case y == top:
			return "grass_block"
		}
		return cliff(x, y, z)
	})
	b.Fill(-2, 0, faceZ, 1, 3, faceZ, faceRock)
	for _, x := range [...]int{-3, 2} {
		b.Fill(x, 0, faceZ+1, x, 3, faceZ+1, "stripped_spruce_log")
	}
	b.Fill(-4, 4, faceZ+1, 3, 4, faceZ+1, "stripped_spruce_log[axis=x]")
	for _, x := range [...]int{-4, 3} {
		b.Put(x, 3, faceZ+1, "lantern[hanging=true]")
	}
	b.Fill(-1, -1, 0, 0, -1, 1, "spruce_planks")
	b.Fill(-5, 0, faceZ+1, -5, 0, 4, "rail")
	b.Put(-6, 0, -3, "barrel[facing=up]")
	b.Put(-6, 0, -2, "cobblestone_slab")
	b.Put(5, 0, -3, "crafting_table")
	b.Put(5, 1, -3, "lantern")
	b.Put(4, 0, -2, "spruce_planks")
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
			scene.Block("ore", i, at, style.block).Uses(kit.PointAt(vein.box, 0))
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
			scene.Block("haul", i, cell{X: 4, Y: 1 + i, Z: -2}, block)
		}
	}
}
