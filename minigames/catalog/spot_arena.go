package catalog

import (
	"fmt"
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// The map's first tile is the block at siteWest and siteNorth.
	siteWest, siteNorth = -spotColumns / 2, -7
	siteEast, siteSouth = siteWest + spotColumns - 1, siteNorth + spotRows - 1
	// trailStep is how long the trail from a hole takes to cross a tile.
	trailStep millis = 90
)

func spotArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{X: -7, Y: -2, Z: -12}, Max: cell{X: 6, Y: 7, Z: 2}, Build: buildDigSite,
		Start: vec{Y: 1, Z: -0.5}, Focus: vec{Z: siteNorth + 2},
		DemoView: vec{X: 2.5, Y: 2, Z: 0.5}, DemoLead: 2500,
		Tool: "iron_shovel", Targets: []string{"sand", "gravel", "suspicious_sand", "suspicious_gravel"}, Reach: 9,
		StallsHeight: 4,
	}
}

// buildDigSite has no sand or gravel but the map's, so that it is clear where to dig.
func buildDigSite(b *minigames.Builder) {
	b.Paint(-7, -1, -12, 6, -1, 2, kit.Mottled("packed_mud", "packed_mud", "coarse_dirt", "terracotta", "packed_mud"))
	b.Fill(siteWest-1, -1, siteNorth-1, siteEast+1, -1, siteSouth+1, "stripped_dark_oak_wood")
	b.Fill(siteWest, -1, siteNorth, siteEast, -1, siteSouth, "sand")
	for _, x := range [...]int{siteWest - 1, siteEast + 1} {
		for _, z := range [...]int{siteNorth - 1, siteSouth + 1} {
			b.Put(x, 0, z, "dark_oak_fence")
			b.Put(x, 1, z, "lantern")
		}
	}
	b.Fill(-1, 0, -1, 0, 0, 0, "spruce_planks")
	b.Fill(-1, 0, 1, 0, 0, 1, "spruce_stairs[facing=north]")

	ruin := kit.Mottled("sandstone", "cut_sandstone", "sandstone", "smooth_sandstone")
	for i, height := range [...]int{0, 2, 1, 3, 5, 5, 5, 5, 5, 4, 2, 3, 1, 0} {
		b.Paint(i-7, 0, -11, i-7, height, -11, ruin)
	}
	b.Fill(-1, 0, -11, 0, 2, -11, "orange_terracotta")
	b.Fill(-1, 4, -11, 0, 4, -11, "chiseled_sandstone")
	for _, x := range [...]int{-3, 2} {
		b.Fill(x, 0, -10, x, 3, -10, "cut_sandstone")
		b.Put(x, 2, -10, "chiseled_sandstone")
	}
	b.Fill(-3, 4, -10, 2, 4, -10, "smooth_sandstone_slab")

	for _, z := range [...]int{-8, -5} {
		b.Fill(-7, 0, z, -7, 1, z, "oak_fence")
		b.Fill(-5, 0, z, -5, 1, z, "oak_fence")
	}
	b.Paint(-7, 2, -8, -5, 2, -5, func(_, _, z int) string { return [...]string{"orange_wool", "white_wool"}[z&1] })
	b.Put(-6, 0, -7, "cartography_table")
	b.Put(-6, 0, -6, "barrel[facing=up]")
	b.Put(-6, 0, -2, "dead_bush")
	b.Put(6, 0, -9, "dead_bush")
	b.Fill(5, 0, -6, 5, 0, -6+spotDigs-1, "cut_sandstone_slab[type=double]")
}

func groundOf(tile int) cell {
	return cell{X: siteWest + tile%spotColumns, Y: -1, Z: siteNorth + tile/spotColumns}
}

// suspicious is the block that hides treasure in sand or gravel. A higher band has a deeper crack.
func (s *spot) suspicious(ground string) string {
	return fmt.Sprintf("suspicious_%s[dusted=%d]", ground, (s.env.Band+1)/2)
}

// ground is what a tile is made of. Below band 2 the kinds are mixed, so that the odd one stands out less.
func (s *spot) ground(tile terrain) string {
	if tile.coastal != (s.env.Band < 2 && tile.item != "") {
		return "gravel"
	}
	return "sand"
}

func (s *spot) DrawArena(now millis, scene *minigames.ArenaScene) {
	index, uncovered := s.shown(now)
	scene.Status = kit.RoundStatus(index, len(s.sites))
	for i, ground := range [...]string{"sand", "gravel"} {
		scene.Block("sample", i, cell{X: i - 1, Z: siteNorth - 2}, s.suspicious(ground))
	}
	scene.Label("samples", 0, vec{Y: 1.1, Z: siteNorth - 1}, 1.6, kit.White, minigames.Say("sample"))
	if now < 0 {
		return
	}
	site := &s.sites[index]
	for i, tile := range site.tiles {
		block := s.ground(tile)
		if i == site.treasure {
			block = s.suspicious(block)
		}
		scene.Block("ground", i, groundOf(i), block).Uses(kit.PointAt(treasureMap().Cell(i), 0))
	}
	for i := range s.finished {
		if found := &s.sites[i]; found.dug >= 0 {
			prizes := [...]string{"coal_block", "copper_block", "iron_block", "gold_block"}
			scene.Block("prize", i, cell{X: 5, Y: 1, Z: -6 + i}, prizes[found.gradeAt(found.dug)])
		}
	}
	if uncovered {
		s.drawFind(now, scene, index)
	} else {
		scene.Particles("wind", index, vec{Y: 0.1, Z: siteNorth + spotRows/2.0}, 1.5, 20, "white_ash")
		scene.Cue(s.opens(), kit.Sound("block.sand.place", 0.7))
	}
}

// drawFind digs the hole, runs a trail from it to the treasure, and uncovers that.
func (s *spot) drawFind(now millis, scene *minigames.ArenaScene, index int) {
	site := &s.sites[index]
	treasure, reachedAt := groundOf(site.treasure), s.ended
	if site.dug >= 0 {
		hole := groundOf(site.dug)
		across, down := treasure.X-hole.X, treasure.Z-hole.Z
		scene.Shatter("chips", index, hole, s.ground(site.tiles[site.dug]))
		scene.Block("hole", 0, hole, "black_terracotta")
		steps := max(kit.Abs(across), kit.Abs(down))
		for step := 1; step < steps && now >= s.ended+trailStep*millis(step); step++ {
			along := func(whole int) int { return int(math.Round(float64(whole*step) / float64(steps))) }
			scene.Block("trail", step, cell{X: hole.X + along(across), Y: -1, Z: hole.Z + along(down)}, "red_sandstone")
		}
		reachedAt += trailStep * millis(steps)
	}
	if now < reachedAt {
		return
	}
	top := treasure.Centre().Plus(0, 0.5, 0)
	scene.Block("treasure", 0, treasure, "gold_block")
	scene.Particles("glint", index, top.Plus(0, 0.4, 0), 0.4, 25, "wax_on")
	scene.Cue(reachedAt, kit.Sound("block.amethyst_block.resonate", 1.4))
	if site.dug >= 0 {
		drawLoot(now, scene, index, site, reachedAt)
	}
}

// drawLoot throws the player more, the closer they dug.
func drawLoot(now millis, scene *minigames.ArenaScene, index int, site *site, from millis) {
	top, grade := groundOf(site.treasure).Centre().Plus(0, 0.5, 0), site.gradeAt(site.dug)
	worth := minigames.Say("percent").With("percent", int(100*site.worth()))
	color := [...]minigames.Color{kit.Red, kit.Sky, kit.Green, kit.Gold}[grade]
	scene.Label("worth", index, top.Plus(0, 0.5, 0), 2.2, color, worth)
	for i, item := range []string{"gold_nugget", "gold_ingot", "emerald", "diamond"}[:grade+1] {
		flight := kit.Flight{
			From: top, To: vec{X: 0.5*float64(i) - 0.75, Y: 1, Z: -1.6}, Rise: 0.6,
			Start: from, End: from + effectTime + 100*millis(i),
		}
		if now < flight.End {
			flight.Move(scene.Item("loot", i, top, item).AsCollected(), now)
		}
		scene.Cue(flight.End, kit.Sound("entity.item.pickup", 1+0.25*float64(i)))
	}
}
