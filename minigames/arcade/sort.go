package arcade

import (
	"slices"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func sortGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "sort", Name: "Sort", Family: minigames.Arcade, Icon: "slime_ball", Rules: 1, Secret: true,
		Settings: []minigames.Setting{{
			Key: "kinds", Default: "5", Min: 3, Max: mostKinds, Harder: [3]string{"6", "", "7"}, Added: true,
			Help: "The kinds of ball, each of which fills a tube.",
		}},
		Events:   []string{"from_tube", "to_tube", "undo"},
		Quickest: 400,
		Texts: map[string]string{
			"goal":     "Sort the balls until each tube holds just one kind.",
			"controls": "Click a tube to lift its top ball, then another to drop it.",
			"scoring":  "A ball only fits on its own kind, or in an empty tube.",
			"hint":     "Drop a ball on its own kind or in an empty tube",
			"progress": "Tubes {done}/{of}",
			"stuck":    "Stuck? Press Undo",
			"undo":     "Undo",
			"restart":  "Restart",
			"sorted":   "Tube done!",
			"unfit":    "It does not fit there!",
		},
		Prize: minigames.Prize{Points: 15, ShortestGame: 10_000},
		Start: startSort,
	}
}

const (
	mostKinds, tubeDepth = 7, 4
	spareTubes           = 2
	mostTubes            = mostKinds + spareTubes
	noTube               = -1

	// With more than usualKinds, a deal's plan has at most longestPlan moves, so that it fits a contest.
	usualKinds, longestPlan = 5, 55

	// ballFlight is each half of a move: across, then down.
	ballFlight minigames.Millis = 150
)

type sorting struct {
	base
	rack    rack
	lifted  int
	history []move
	// plan is a solution of the deal, for simulated players.
	plan []move

	// ids follow the balls, for the scene.
	ids     [mostTubes][tubeDepth]int
	last    move
	movedAt minigames.Millis
}

// startSort shuffles until no tube is done and the search finds a solution.
func startSort(env *minigames.Env) minigames.Game {
	kinds := env.Settings.Int("kinds")
	g := &sorting{base: newBase(env), rack: rack{kinds: kinds}, lifted: noTube, movedAt: longAgo}
	ball := func(i int) *uint8 { return &g.rack.tubes[i/tubeDepth][i%tubeDepth] }
	for i := range kinds * tubeDepth {
		*ball(i), g.ids[i/tubeDepth][i%tubeDepth] = uint8(1+i/tubeDepth), i
	}
	for solvable := false; !solvable || g.rack.done() > 0; {
		env.Rand.Shuffle(kinds*tubeDepth, func(i, j int) { *ball(i), *ball(j) = *ball(j), *ball(i) })
		g.plan, solvable = g.rack.solve(map[[mostTubes]uint16]bool{})
		solvable = solvable && (kinds <= usualKinds || len(g.plan) <= longestPlan)
	}
	slices.Reverse(g.plan)
	return g
}

// tubeColumns reach above the tubes, so that a lifted ball can be clicked too.
func (g *sorting) tubeColumns() kit.Grid {
	return kit.Grid{Area: kit.Box(15, 70, 770, 370), Columns: g.rack.size(), Rows: 1}
}

func undoButton() minigames.Box    { return kit.Box(190, 466, 200, 64) }
func restartButton() minigames.Box { return kit.Box(410, 466, 200, 64) }

func (g *sorting) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (g *sorting) Input(in minigames.Input) {
	if column, ok := g.tubeColumns().At(in); ok {
		g.pick(column)
	} else if undoButton().Contains(in.X, in.Y) {
		g.undo(min(1, len(g.history)))
	} else if restartButton().Contains(in.X, in.Y) {
		g.undo(len(g.history))
	}
}

func (g *sorting) pick(column int) {
	m := move{g.lifted, column}
	g.lifted = noTube
	switch {
	case m.from == noTube:
		if g.rack.tubes[column].count() > 0 {
			g.lifted, g.movedAt = column, longAgo
			g.env.Sound(kit.Sound("entity.item.pickup", 1))
		}
	case m.from == m.to:
		g.env.Sound(kit.Sound("entity.item.pickup", 0.7))
	case !g.rack.allows(m):
		g.tell(minigames.Miss, "unfit", kit.Sound("block.note_block.bass", 0.7))
	default:
		g.history = append(g.history, m)
		g.shift(m, false)
		switch {
		case g.rack.done() == g.rack.kinds:
			g.win()
		case g.rack.tubes[column].done():
			g.tell(minigames.Good, "sorted", kit.Sound("block.brewing_stand.brew", 1.2))
		default:
			g.env.Sound(kit.Sound("item.bottle.fill", 0.8+float64(g.rack.tubes[column].count())/5))
		}
	}
}

func (g *sorting) undo(moves int) {
	g.lifted = noTube
	for range moves {
		last := g.history[len(g.history)-1]
		g.history = g.history[:len(g.history)-1]
		g.shift(move{last.to, last.from}, true)
	}
	g.env.Sound(kit.Sound("item.bottle.empty", 1))
}

func (g *sorting) shift(m move, undone bool) {
	g.ids[m.to][g.rack.tubes[m.to].count()] = g.ids[m.from][g.rack.tubes[m.from].count()-1]
	g.rack.apply(m)
	g.last, g.movedAt = m, g.clock
	g.env.Event(m.from, m.to, oneIf(undone))
}

func (g *sorting) Tally() minigames.Tally {
	done := g.rack.done()
	return g.tally(done, g.rack.kinds, 100*done)
}

// ballBox is a place in a tube; the depth itself is above the tube's mouth.
func (g *sorting) ballBox(column, level int) minigames.Box {
	x, _ := g.tubeColumns().Cell(column).Centre()
	return minigames.Around(x, float64(390-66*level-18*oneIf(level == tubeDepth)), 62, 62)
}

func (g *sorting) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Status = progress(g.rack.done(), g.rack.kinds)
	if g.rack.stuck() {
		scene.Status = minigames.Say("stuck")
	}
	drawWall(scene, 0x3a2d52)
	scene.Rect("shelf", 0, kit.Box(10, 432, 780, 22), oak).On(panelLayer)
	items := [mostKinds]string{
		"slime_ball", "magma_cream", "snowball", "heart_of_the_sea", "apple", "amethyst_shard", "gold_ingot",
	}
	start := g.animationStart(g.movedAt, now)
	for column, t := range g.rack.tubes[:g.rack.size()] {
		x, _ := g.tubeColumns().Cell(column).Centre()
		glass := minigames.Color(0xa8d8ea)
		if t.done() {
			glass = kit.Green
			scene.Text("done", column, g.ballBox(column, tubeDepth).Inset(10), kit.Green, minigames.Literal("✔"))
		}
		outside := minigames.Around(x, 291, min(86, g.tubeColumns().Cell(column).W-6), 282)
		scene.Rect("tube", column, outside, glass).On(edgeLayer).AsTarget()
		scene.Rect("inside", column, kit.Box(outside.X+6, 150, outside.W-12, 276), 0x1d1a30).On(faceLayer)
		for level, kind := range t[:t.count()] {
			ball := scene.Icon("ball", g.ids[column][level], g.ballBox(column, level), items[kind-1])
			switch above, top := g.ballBox(column, tubeDepth), level == t.count()-1; {
			case top && column == g.lifted:
				ball.Box = above
			case top && column == g.last.to && now < start+ballFlight:
				across := kit.Path{
					From: g.ballBox(g.last.from, tubeDepth), To: above, Start: start, End: start + ballFlight,
				}
				across.Move(ball, now)
			case top && column == g.last.to:
				down := kit.Path{From: above, To: ball.Box, Start: start + ballFlight, End: start + 2*ballFlight}
				down.Move(ball, now)
			}
		}
	}
	drawButton(scene, "undo", 0, undoButton(), kit.Gold, minigames.Say("undo"))
	drawButton(scene, "restart", 0, restartButton(), kit.Grey, minigames.Say("restart"))
}

// Attempt follows the plan. A miss makes the next move and then undoes it.
func (g *sorting) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if g.givesUp(grade) {
		return minigames.Attempt{}
	}
	next := g.plan[len(g.history)]
	aims := []minigames.Box{g.tubeColumns().Cell(next.from), g.tubeColumns().Cell(next.to)}
	if grade == minigames.Miss {
		aims = append(aims, undoButton())
		if len(g.history) == len(g.plan)-1 {
			aims = []minigames.Box{aims[0], aims[0]} // The last move would win, so the ball is put back.
		}
	}
	perfect := minigames.Millis(600 - 200*max(g.rack.kinds-usualKinds, 0)) // A longer plan must still fit a contest.
	return clicks(g.clock+thinkTimes{3000, 2400, 1500, perfect}.think(grade, jitter), jitter, aims...)
}
