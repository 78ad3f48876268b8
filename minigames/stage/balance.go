package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func balanceGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "balance", Name: "Balance Precision", Family: minigames.Stage, Icon: "anvil", Rules: 1,
		Aliases: []string{"balance_precision"},
		Settings: []minigames.Setting{
			roundsSetting("rounds"),
			speedSetting("balance-speed", "how fast the anvil sweeps; 1 is eight cells a second",
				[3]string{"1.15", "1.3", "1.5"}),
			{Key: "target-zone-size", Default: "3", Min: 1, Max: 9, Help: "how many cells the zone has"},
		},
		Events: turnEvents(), TieBreak: minigames.ByPrecision,
		Texts: map[string]string{
			"goal":     "Drop the anvil on the tall gold pillar!",
			"controls": "Press once each round to let go.",
			"scoring":  "Gold pays triple: 120. Green pays 70, blue 35.",
			"hint":     "Press when the anvil is over the x3",
			"triple":   "PERFECT! 40 x3 = 120",
		},
		Start: startBalance,
	}
}

const (
	cells = 21
	// zoneMargin keeps the zone from the ends, where the anvil turns and is easy to catch.
	zoneMargin = 3

	// sweepTime takes the anvil from the middle of the first cell to that of the last, at eight cells a second.
	sweepTime                 minigames.Millis = 2500
	balancePause, balanceRest minigames.Millis = 800, 1200
)

// balance stores the first cell of a round's zone in turn.place.
type balance struct {
	turns
	sweep minigames.Millis
	size  int
}

func startBalance(env *minigames.Env) minigames.Game {
	g := &balance{
		sweep: atSpeed(sweepTime, env.Settings.Float("balance-speed")), size: env.Settings.Int("target-zone-size"),
	}
	g.begin(env, g, env.Settings.Int("rounds"), gradePoints{0, 35, 70, 120})
	return g
}

func (g *balance) Length() (shortest, longest minigames.Millis) {
	rounds := minigames.Millis(g.rounds)
	return rounds*(balancePause+balanceRest) - balanceRest, rounds * (balancePause + 2*g.sweep + balanceRest)
}

func (g *balance) plan(previous *turn) turn {
	var t turn
	if previous != nil {
		t.shown = previous.at + balanceRest
	}
	t.opens = t.shown + balancePause
	t.closes = t.opens + 2*g.sweep
	t.place = g.env.Rand.Between(zoneMargin, cells-zoneMargin-g.size)
	return t
}

// sweepOffset is how far from the left the anvil is at a time, as the time that a sweep takes to get there.
func (g *balance) sweepOffset(t *turn, at minigames.Millis) minigames.Millis {
	return min(at-t.opens, t.closes-at)
}

func (g *balance) cellAt(t *turn, at minigames.Millis) int {
	return int((2*(cells-1)*g.sweepOffset(t, at) + g.sweep) / (2 * g.sweep))
}

// gradeOf counts both middle cells of an even zone as its centre.
func (g *balance) gradeOf(t *turn, cell int) minigames.Grade {
	halfCells := 2*(cell-t.place) + 1 - g.size
	windows := kit.HitWindows{Perfect: 1, Good: minigames.Millis(g.size), OK: minigames.Millis(g.size + 2)}
	return windows.Grade(minigames.Millis(halfCells))
}

// centre is where the middle of the zone is, in the units of sweepOffset.
func (g *balance) centre(t *turn) minigames.Millis {
	return g.sweep * minigames.Millis(2*t.place+g.size-1) / (2 * (cells - 1))
}

func (g *balance) judge(t *turn) minigames.Feedback {
	if !t.pressed {
		return explainMiss(minigames.Feedback{})
	}
	feedback := minigames.Feedback{Grade: g.gradeOf(t, g.cellAt(t, t.at)), Error: g.sweepOffset(t, t.at) - g.centre(t)}
	if t.at > t.opens+g.sweep {
		feedback.Error = -feedback.Error
	}
	switch feedback.Grade {
	case minigames.Miss:
		feedback.Sound = kit.Sound("block.lava.extinguish", 1)
	case minigames.Perfect:
		feedback.Label, feedback.Sound = minigames.Say("triple"), kit.Sound("block.bell.use", 1.4)
	default:
		feedback.Sound = kit.Sound("block.netherite_block.place", 0.5*float64(feedback.Grade+1))
	}
	return explainMiss(feedback)
}

func (g *balance) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	t := g.current()
	// A miss stays near the zone, and a grade that no cell has falls to the next better.
	var choices []int
	for ; len(choices) == 0; grade++ {
		for cell := t.place - zoneMargin; cell < t.place+g.size+zoneMargin; cell++ {
			if g.gradeOf(t, cell) == grade {
				choices = append(choices, cell)
			}
		}
	}
	cellTime := g.sweep / (cells - 1)
	offset := g.sweep * minigames.Millis(choices[jitter.Below(len(choices))]) / (cells - 1)
	offset += jitter.Wait(-cellTime/3, cellTime/3)
	if offset < 400 || jitter.Below(3) == 0 {
		return g.pressAt(t.closes - offset)
	}
	return g.pressAt(t.opens + offset)
}

const (
	cellWidth = 35.0
	craneY    = 140.0
	lavaY     = 470.0
	anvilSize = 64.0
	dropTime  = 300
)

func cellX(cell float64) float64 { return minigames.Width/2 + cellWidth*(cell-cells/2) }

func pillarTop(grade minigames.Grade) float64 {
	return [...]float64{
		minigames.Miss: lavaY + 46, minigames.OK: 420, minigames.Good: 390, minigames.Perfect: 350,
	}[grade]
}

func (g *balance) Draw(now minigames.Millis, scene *minigames.Scene) {
	round, t := g.drawProgress(now, scene)
	drawForge(scene)
	for cell := range cells {
		grade, x := g.gradeOf(t, cell), cellX(float64(cell))
		if grade == minigames.Miss {
			scene.Rect("cell", cell, minigames.Around(x, lavaY+8, cellWidth-4, 8), 0xffc04d).On(4)
		} else {
			pillar := kit.Box(x-cellWidth/2+1, pillarTop(grade), cellWidth-2, fieldBottom-pillarTop(grade))
			scene.Rect("cell", cell, pillar, gradeColor(grade)).On(4)
		}
	}
	middle := cellX(float64(t.place) + float64(g.size-1)/2)
	scene.Text("bonus", round, minigames.Around(middle, 372, cellWidth-4, 26), kit.Black, minigames.Literal("x3"))

	// onCrane moves a shape that was drawn at the left end along with the crane.
	motionTime := t.motionTime(now)
	onCrane := func(shape *minigames.Shape) *minigames.Shape {
		left := shape.Box
		right := kit.Box(left.X+cellWidth*(cells-1), left.Y, left.W, left.H)
		path := kit.Path{From: left, To: right, Start: t.opens, End: t.opens + g.sweep}
		if motionTime >= path.End {
			path = kit.Path{From: right, To: left, Start: path.End, End: t.closes}
		}
		if t.settled {
			shape.Box = path.At(motionTime)
			return shape
		}
		return path.Move(shape, now)
	}
	onCrane(scene.Rect("trolley", round, minigames.Around(cellX(0), craneY, 44, 28), kit.Orange).On(5))
	onCrane(scene.Rect("chain", round, kit.Box(cellX(0)-3, craneY+14, 6, 76), kit.Grey).On(5))
	anvil := onCrane(scene.Icon("anvil", round, minigames.Around(cellX(0), 250, anvilSize, anvilSize), "anvil"))
	if !t.pressed {
		onCrane(scene.Rect("needle", round, kit.Box(cellX(0)-2, 282, 4, 62), kit.White).On(5))
		scene.Cue(t.opens, kit.Sound("block.chain.place", 1))
		return
	}
	x := cellX(float64(g.cellAt(t, t.at)))
	landed := minigames.Around(x, pillarTop(t.grade)-anvilSize/2+4, anvilSize, anvilSize)
	kit.Path{From: anvil.Box, To: landed, Start: t.at, End: t.at + dropTime}.Move(anvil, now)
	label := gain(g.gradePoints[t.grade])
	scene.Text("gain", 0, minigames.Around(minigames.Width/2, 190, 200, 48), gradeColor(t.grade), label)
}

// drawForge is a crane's girder over a lake of lava.
func drawForge(scene *minigames.Scene) {
	scene.Rect("cave", 0, kit.Box(0, fieldTop, minigames.Width, 290), 0x4a2c36)
	scene.Rect("cave", 1, kit.Box(0, 350, minigames.Width, 70), 0x5e2e30)
	scene.Rect("cave", 2, kit.Box(0, 420, minigames.Width, lavaY-420), 0x7d3526)
	scene.Rect("lava", 0, kit.Box(0, lavaY, minigames.Width, fieldBottom-lavaY), 0xe2601a)
	scene.Rect("girder", 0, kit.Box(0, craneY-7, minigames.Width, 14), 0x6a6f80).On(3)
	for side, x := range [...]float64{0, minigames.Width - 16} {
		scene.Rect("post", side, kit.Box(x, craneY, 16, fieldBottom-craneY), 0x2a2733).On(2)
	}
	for i, x := range [...]float64{60, 215, 350, 520, 680} {
		scene.Rect("ember", i, kit.Box(x, 498+float64(i%2)*20, 56, 8), 0xffa030).On(2)
	}
}
