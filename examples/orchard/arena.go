package main

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func arena() *minigames.Arena {
	return &minigames.Arena{
		Min: minigames.Cell{X: -6, Y: -1, Z: -6}, Max: minigames.Cell{X: 6, Y: 8, Z: 5}, Build: plant,
		Start: minigames.Vec{X: 0.5, Z: 2.5}, Focus: minigames.Vec{X: 0.5, Y: 2.5, Z: -1.5},
		Tool: "wooden_shovel", Reach: 7,
	}
}

// plant lays the scenery: three trees, whose crowns reach over the place where the apples fall.
func plant(b *minigames.Builder) {
	for _, x := range []int{-4, 0, 4} {
		kit.Tree(b, x, -3, 6, "oak")
	}
	b.Fill(-4, 5, -2, 4, 5, -1, "oak_leaves[persistent=true]")
	b.Paint(-4, -1, -2, 4, -1, -1, kit.Mottled("podzol", "coarse_dirt", "moss_block"))
	b.Fill(-1, -1, 1, 1, -1, 5, "packed_mud")
	b.Put(3, 0, 1, "barrel[facing=up]")
}

// inWorld is the place under the trees for a box on the board, where 90 units make a block.
func inWorld(box minigames.Box) minigames.Vec {
	x, y := box.Centre()
	return minigames.Vec{X: 0.5 + (x-400)/90, Y: (480 - y) / 90, Z: -1}
}

func (g *game) DrawArena(now minigames.Millis, scene *minigames.ArenaScene) {
	scene.Status = kit.RoundStatus(g.next, apples)
	scene.Click = &minigames.Input{Kind: minigames.Point} // A click on nothing is the board's corner, so it misses.
	for i := g.next; i < apples; i++ {
		if fall := g.falls[i]; now >= fall.Start && now < fall.End {
			apple := scene.Item("apple", i, inWorld(fall.At(now)), "apple").Glide(inWorld(fall.To), fall.End)
			apple.Uses(kit.PointAt(fall.At(now), now)).AsPrivate()
			scene.Cue(fall.Start, kit.Sound("block.azalea_leaves.break", 1))
		}
	}
	for i := range g.caught {
		scene.Item("caught", i, minigames.Vec{X: 3.5, Y: 1 + 0.3*float64(i), Z: 1.5}, "apple")
	}
}
