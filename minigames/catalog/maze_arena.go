package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	// cellPitch is a corridor of two blocks and a hedge of one.
	cellPitch = 3
	// lastHedge is the X of the east hedge, and the Z of the south one.
	lastHedge = mazeSide * cellPitch
	// hedgeTop keeps a jumping player's eyes below the hedges.
	hedgeTop = 2
	// A hedge is solid under its crown, since turnings are hard to make out among walls that can be seen through.
	hedge      = "moss_block"
	hedgeCrown = "flowering_azalea_leaves[persistent=true]"
	// gardenBorder is the width of the flower beds.
	gardenBorder = 3
)

func mazeArena() *minigames.Arena {
	return &minigames.Arena{
		Min:   cell{X: -gardenBorder, Y: -1, Z: -gardenBorder},
		Max:   cell{X: lastHedge + gardenBorder, Y: 17, Z: lastHedge},
		Build: buildGarden, Start: middleOf(0), Focus: vec{X: 14, Y: -3, Z: 14},
		DemoView: vec{X: -2.5, Y: 17, Z: -2.5}, DemoLead: 600, Tool: "filled_map", StallsHeight: 18,
	}
}

// corners are the ends of a maze cell's floor.
func corners(index int) (from, to cell) {
	from = cell{X: 1 + index%mazeSide*cellPitch, Y: -1, Z: 1 + index/mazeSide*cellPitch}
	return from, cell{X: from.X + 1, Y: -1, Z: from.Z + 1}
}

func middleOf(index int) vec {
	_, to := corners(index)
	return vec{X: float64(to.X), Z: float64(to.Z)}
}

func buildGarden(b *minigames.Builder) {
	b.Fill(1, -1, 1, lastHedge-1, -1, lastHedge-1, "smooth_sandstone")
	b.Paint(0, 0, 0, lastHedge, hedgeTop, lastHedge, func(x, y, z int) string {
		switch {
		case x%lastHedge != 0 && z%lastHedge != 0 && (x%cellPitch != 0 || z%cellPitch != 0):
			return ""
		case y == hedgeTop:
			return hedgeCrown
		}
		return hedge
	})
	b.Fill(1, -1, 1, 2, -1, 2, "lime_concrete")
	buildBorders(b)
	buildPavilion(b)
}

// buildBorders lays flower beds and lamps along three sides of the maze.
func buildBorders(b *minigames.Builder) {
	const lampGap = 2 * cellPitch
	for along := -gardenBorder; along <= lastHedge+gardenBorder; along++ {
		flower := [...]string{"red_tulip", "cornflower", "orange_tulip", "allium"}[(along+lampGap)/lampGap%4]
		for out := 1; out <= gardenBorder; out++ {
			for _, at := range [...]cell{{X: along, Z: -out}, {X: -out, Z: along}, {X: lastHedge + out, Z: along}} {
				b.Put(at.X, 0, at.Z, flower)
			}
		}
	}
	for along := cellPitch; along < lastHedge; along += lampGap {
		for _, at := range [...]cell{{X: along, Z: -1}, {X: -1, Z: along}, {X: lastHedge + 1, Z: along}} {
			b.Fill(at.X, 0, at.Z, at.X, hedgeTop+1, at.Z, "quartz_pillar")
			b.Put(at.X, hedgeTop+2, at.Z, "lantern")
		}
	}
}

// buildPavilion marks the exit in the red that it has on the map, and is tall enough to show over the hedges.
func buildPavilion(b *minigames.Builder) {
	const near, eaves = lastHedge - cellPitch, 7
	b.Fill(near+1, -1, near+1, lastHedge-1, -1, lastHedge-1, "red_concrete")
	for _, x := range [...]int{near, lastHedge} {
		for _, z := range [...]int{near, lastHedge} {
			b.Fill(x, hedgeTop+1, z, x, eaves-1, z, "quartz_pillar")
		}
	}
	b.Fill(near, eaves, near, lastHedge, eaves, lastHedge, "red_concrete")
	b.Fill(near+1, eaves, near+1, lastHedge-1, eaves, lastHedge-1, "glowstone")
	b.Fill(near+1, eaves+1, near+1, lastHedge-1, eaves+1, lastHedge-1, "red_concrete")
	b.Fill(near+1, eaves+2, near+1, lastHedge-1, eaves+2, lastHedge-1, "lantern")
}

func (m *maze) DrawArena(now millis, scene *minigames.ArenaScene) {
	const sand, leaves, trail, red = 0xf7e9a3, 0x006a00, 0xafa473, 0xff0000
	scene.Stand = middleOf(m.cell)
	scene.Look = scene.Stand.Plus(0.5, 1.2, 0.5)
	scene.Map("lawn", 0, cell{}, cell{X: lastHedge, Z: lastHedge}, sand)
	exitFrom, exitTo := corners(mazeExit)
	scene.Map("exit", 0, exitFrom, exitTo, red)
	count := 0
	wall := func(from, to cell) {
		from.Y, to.Y, count = 0, hedgeTop, count+1
		scene.Blocks("hedge", count, from, to, hedge).AsWall()
		scene.Blocks("crown", count, cell{X: from.X, Y: hedgeTop, Z: from.Z}, to, hedgeCrown)
		scene.Map("mapped", count, from, to, leaves)
	}
	wall(cell{}, cell{X: lastHedge})
	wall(cell{}, cell{Z: lastHedge})
	if now < 0 {
		wall(cell{X: lastHedge}, cell{X: lastHedge, Z: lastHedge})
		wall(cell{Z: lastHedge}, cell{X: lastHedge, Z: lastHedge})
		return
	}
	scene.Status = progress(m.steps, m.par())
	m.eachHedge(func(side kit.Direction, first, last int) {
		from, _ := corners(first)
		_, to := corners(last)
		if side == kit.Down {
			wall(cell{X: from.X - 1, Z: to.Z + 1}, cell{X: to.X + 1, Z: to.Z + 1})
		} else {
			wall(cell{X: to.X + 1, Z: from.Z - 1}, cell{X: to.X + 1, Z: to.Z + 1})
		}
	})
	scene.Cue(0, kit.Sound("block.azalea_leaves.place", 0.6))
	for index, visited := range m.visited {
		if from, to := corners(index); visited && index != 0 {
			scene.Blocks("trail", index, from, to, "packed_mud")
			scene.Map("walked", index, from, to, trail)
		}
	}
	if m.cell != mazeExit {
		scene.Item("carrot", 0, middleOf(mazeExit).Plus(0, 1, 0), "golden_carrot").AsCollected()
	}
	for way := range kit.Direction(kit.DirectionCount) {
		if next, _ := neighbour(m.cell, way); m.open[m.cell][way] && !m.env.Over() {
			from, to := corners(next)
			scene.Zone("next", int(way), from, to, way.Input(0))
		}
	}
}
