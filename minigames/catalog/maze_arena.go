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
	hedge    = "azalea_leaves[persistent=true]"
)

func mazeArena() *minigames.Arena {
	return &minigames.Arena{
		Min: cell{Y: -2}, Max: cell{X: lastHedge, Y: 9, Z: lastHedge}, Build: buildGarden,
		Start: middleOf(0), Focus: vec{X: 6, Z: 6}, DemoView: vec{X: 0.5, Y: 7, Z: 0.5}, DemoLead: 600,
		Tool: "filled_map", StallsHeight: 16,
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
	b.Paint(0, 0, 0, lastHedge, hedgeTop, lastHedge, func(x, _, z int) string {
		if x%lastHedge == 0 || z%lastHedge == 0 || x%cellPitch == 0 && z%cellPitch == 0 {
			return hedge
		}
		return ""
	})
	b.Fill(1, -1, 1, 2, -1, 2, "stone_bricks")
	exit, _ := corners(mazeExit)
	b.Fill(exit.X, -2, exit.Z, lastHedge, -1, lastHedge, "gold_block")
	b.Fill(lastHedge, hedgeTop+1, lastHedge, lastHedge, 6, lastHedge, "gold_block")
	b.Fill(exit.X, 7, exit.Z, lastHedge, 7, lastHedge, "glowstone")
	b.Put(exit.X+1, 8, exit.Z+1, "glowstone")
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
		to.Y, count = hedgeTop, count+1
		scene.Blocks("hedge", count, from, to, hedge).AsWall()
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
		if from, to := corners(index); visited {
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
