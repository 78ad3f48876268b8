package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	mazeSide                        = 10
	mazeCells                       = mazeSide * mazeSide
	mazeExit                        = mazeCells - 1
	mazeTime                 millis = 60_000
	leastRoute, longestRoute        = 30, 60
)

func mazeGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "maze", Name: "Hedge Maze", Family: minigames.Catalog, Icon: "oak_sapling", Rules: 1, Secret: true,
		Trains:     "clever",
		Activities: []string{"routefinding", "navigation", "waterfinding", "campcraft"},
		Events:     []string{"path_length", "reached_exit", "elapsed_ms"},
		Settings: []minigames.Setting{{
			Key: "spare-steps", Default: "20", Min: 1, Max: 100, Harder: [3]string{"15", "10", "5"}, Added: true,
			Help: "full marks need under this percent more steps than the shortest route",
		}},
		Quickest: 4000,
		Texts: map[string]string{
			"goal":     "Lead the pig through the maze to the golden carrot!",
			"controls": "Step with W, A, S and D, or click along a path.",
			"scoring":  "Look before you walk: a short route earns full marks.",
			"hint":     "Plan first. Every step counts!",
			"progress": "Steps {count}/{total}",
			"direct":   "What a route!",
			"out":      "You made it!",
			"hedge":    "Hedge in the way!",
			"lost":     "Lost in the maze!",

			"arena-goal": "Find your way through the hedge maze!",
			"arena-hint": "Walk to the red square on your map",
		},
		Arena: mazeArena(), Start: startMaze,
	}
}

// mazeLayout is a maze: which ways lead out of each cell, and how far each is from the exit.
type mazeLayout struct {
	open   [mazeCells][kit.DirectionCount]bool
	toExit [mazeCells]int
}

func neighbour(cell int, way kit.Direction) (next int, inside bool) {
	across, down := way.Step()
	column, row := cell%mazeSide+across, cell/mazeSide+down
	return row*mazeSide + column, column >= 0 && column < mazeSide && row >= 0 && row < mazeSide
}

// carve is the recursive backtracker. It starts at the exit, so a cell's depth is its distance.
func (h *mazeLayout) carve(cell int, rand *minigames.Rand) {
	ways := [...]kit.Direction{kit.Up, kit.Left, kit.Down, kit.Right}
	rand.Shuffle(len(ways), func(i, j int) { ways[i], ways[j] = ways[j], ways[i] })
	for _, way := range ways {
		if next, inside := neighbour(cell, way); inside && h.open[next] == [kit.DirectionCount]bool{} {
			h.open[cell][way], h.open[next][(way+2)%kit.DirectionCount] = true, true
			h.toExit[next] = h.toExit[cell] + 1
			h.carve(next, rand)
		}
	}
}

type maze struct {
	env *minigames.Env
	mazeLayout
	cell, steps int
	visited     [mazeCells]bool
	walk        kit.Path
}

// mazeGrid's cells are wider than they are high, to be easier to point at.
func mazeGrid() kit.Grid {
	return kit.Grid{Area: kit.Box(100, 70, 600, 460), Columns: mazeSide, Rows: mazeSide}
}

func inCell(cell int, size float64) minigames.Box {
	x, y := mazeGrid().Cell(cell).Centre()
	return minigames.Around(x, y, size, size)
}

func startMaze(env *minigames.Env) minigames.Game {
	m := &maze{env: env, walk: kit.Path{From: inCell(0, 34), To: inCell(0, 34)}}
	for m.toExit[0] < leastRoute || m.toExit[0] > longestRoute {
		m.mazeLayout = mazeLayout{}
		m.carve(mazeExit, env.Rand)
	}
	return m
}

// par is the most steps that earn full marks.
func (m *maze) par() int { return ((100+m.env.Settings.Int("spare-steps"))*m.toExit[0] - 1) / 100 }

func (m *maze) Controls() minigames.Controls {
	return minigames.Controls{Lanes: kit.DirectionKeys(), Point: true}
}

func (m *maze) Length() (shortest, longest millis) { return 0, mazeTime }

func (m *maze) Tally() minigames.Tally {
	switch {
	case m.cell != mazeExit:
		return minigames.Tally{}
	case m.steps <= m.par():
		return tallyOf(5, 5)
	}
	return tallyOf(3, 5)
}

func (m *maze) Progress() float64 { return max(1-float64(m.toExit[m.cell])/float64(m.toExit[0]), 0) }

func (m *maze) Advance(to millis) {
	if to > mazeTime {
		m.env.Event(m.steps, 0, int(mazeTime))
		m.env.Tell(minigames.Feedback{Label: minigames.Say("lost"), Sound: kit.Sound("entity.pig.ambient", 0.6)})
	}
}

// heading is the way and the number of steps that an input asks for. A click must be in the pig's row or column.
func (m *maze) heading(in minigames.Input) (way kit.Direction, steps int) {
	if in.Kind == minigames.Lane {
		return kit.Direction(in.Lane), 1
	}
	if aimed, ok := mazeGrid().At(in); ok {
		across, down := aimed%mazeSide-m.cell%mazeSide, aimed/mazeSide-m.cell/mazeSide
		steps = kit.Abs(across + down)
		for way := range kit.Direction(kit.DirectionCount) {
			if x, y := way.Step(); x*steps == across && y*steps == down {
				return way, steps
			}
		}
	}
	return 0, 0
}

func (m *maze) Input(in minigames.Input) {
	way, steps := m.heading(in)
	if steps == 0 {
		return
	}
	if !m.open[m.cell][way] {
		m.env.Tell(minigames.Feedback{Label: minigames.Say("hedge"), Sound: kit.Sound("block.azalea_leaves.hit", 0.8)})
		return
	}
	m.walk = kit.Path{From: m.walk.To, Start: in.At, End: in.At + 120}
	for ; steps > 0 && m.open[m.cell][way] && m.cell != mazeExit; steps-- {
		m.visited[m.cell] = true
		m.cell, _ = neighbour(m.cell, way)
		m.steps++
		m.walk.End += 50
	}
	m.walk.To = inCell(m.cell, 34)
	if m.cell != mazeExit {
		m.env.Sound(kit.Sound("entity.pig.step", 1.2))
		return
	}
	feedback := minigames.Feedback{
		Grade: minigames.Good, Label: minigames.Say("out"), Sound: kit.Sound("entity.generic.eat", 1),
	}
	if m.steps <= m.par() {
		feedback = minigames.Feedback{
			Grade: minigames.Perfect, Label: minigames.Say("direct"), Sound: kit.Sound("entity.player.levelup", 1),
		}
	}
	m.env.Event(m.steps, 1, int(in.At))
	m.env.Tell(feedback)
	m.env.End(in.At)
}

// Attempt walks the whole maze, at a pace that feet can keep in the arena. The worse the grade, the more steps it takes
// away from the exit; a Miss never arrives.
func (m *maze) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	var attempt minigames.Attempt
	if step > 0 {
		return attempt
	}
	wasted := [...]int{
		minigames.Miss: int(mazeTime), minigames.OK: m.toExit[0]/10 + jitter.Between(1, 5),
		minigames.Good: 2, minigames.Perfect: 0,
	}[grade]
	cell, previous, detouring := 0, 0, false
	for at := jitter.Wait(2000, 4500); cell != mazeExit && at <= mazeTime; at += jitter.Wait(500, 660) {
		onward, away := m.ways(cell, previous)
		lastChance := m.toExit[cell] == 1
		if lastChance {
			_, away = m.ways(cell, cell)
		}
		way := onward
		if detouring = wasted > 0 && away >= 0 && (detouring || lastChance || jitter.Below(2) == 0); detouring {
			way = away
			wasted--
		}
		previous = cell
		cell, _ = neighbour(cell, way)
		attempt.Inputs = append(attempt.Inputs, way.Input(at))
	}
	return attempt
}

// ways is the way from a cell toward the exit, and one that leads away from it but not to the cell avoid, or -1.
func (h *mazeLayout) ways(cell, avoid int) (onward, away kit.Direction) {
	away = -1
	for way := range kit.Direction(kit.DirectionCount) {
		switch next, _ := neighbour(cell, way); {
		case !h.open[cell][way]:
		case h.toExit[next] < h.toExit[cell]:
			onward = way
		case next != avoid:
			away = way
		}
	}
	return onward, away
}

func (m *maze) Draw(now millis, scene *minigames.Scene) {
	scene.Status = progress(m.steps, m.par())
	drawRects(scene, "garden", rect{0, 60, 800, 480, grass, 1}, rect{100, 70, 600, 460, 0xcdb47c, 2})
	for i := range 8 {
		item := [...]string{"sunflower", "oak_sapling", "red_mushroom"}[i%3]
		scene.Icon("flower", i, kit.Box(float64(12+i*23%36+i%2*704), float64(84+i*54), 40, 40), item)
	}
	m.drawHedges(scene)
	for way := range kit.Direction(kit.DirectionCount) {
		for cell := m.cell; m.open[cell][way] && !m.env.Over(); {
			cell, _ = neighbour(cell, way)
			scene.Rect("ahead", cell, mazeGrid().Cell(cell), 0xeedca8).On(3).AsTarget()
		}
	}
	for cell, visited := range m.visited {
		if visited {
			scene.Rect("track", cell, inCell(cell, 8), kit.Brown).On(4)
		}
	}
	if m.cell != mazeExit {
		scene.Rect("exit", 0, inCell(mazeExit, 38), kit.Purple).On(4)
		scene.Icon("carrot", 0, inCell(mazeExit, 38), "golden_carrot")
	} else {
		drawSparks(scene, 0, 670, 500, kit.Gold, m.walk.Start, now)
	}
	pig, first := m.walk.At(now), len(scene.Shapes)
	drawRectsAt(scene, "pig", pig.X, pig.Y, pig.W/8,
		rect{0, 0, 8, 8, 0xf58fa0, 9}, rect{2, 4, 4, 3, 0xc9566e, 10},
		rect{0.7, 2, 1.6, 1.4, kit.Black, 10}, rect{5.7, 2, 1.6, 1.4, kit.Black, 10})
	if now < m.walk.End {
		glideBy(scene.Shapes[first:], m.walk.To.X-pig.X, m.walk.To.Y-pig.Y, m.walk.End)
	}
}

// drawHedges draws each straight run of hedge as one rectangle.
func (h *mazeLayout) drawHedges(scene *minigames.Scene) {
	const green, half = 0x1f5a26, 5
	whole := mazeGrid().Area
	drawRectsAt(scene, "border", whole.X-half, whole.Y-half, 1,
		rect{0, 0, whole.W + 2*half, 2 * half, green, 5}, rect{0, 0, 2 * half, whole.H + 2*half, green, 5})
	h.eachHedge(func(side kit.Direction, first, last int) {
		from, to := mazeGrid().Cell(first), mazeGrid().Cell(last)
		run := kit.Box(from.X, to.Y+to.H, to.X+to.W-from.X, 0)
		if side == kit.Right {
			run = kit.Box(to.X+to.W, from.Y, 0, to.Y+to.H-from.Y)
		}
		scene.Rect("hedge", int(side)*mazeCells+first, run.Inset(-half), green).On(5)
	})
}

// eachHedge visits each straight run of hedge that lies below some cells, or to their right.
func (h *mazeLayout) eachHedge(visit func(side kit.Direction, first, last int)) {
	for _, side := range [...]kit.Direction{kit.Down, kit.Right} {
		along, across := 1, mazeSide
		if side == kit.Right {
			along, across = mazeSide, 1
		}
		for line := range mazeSide {
			for i := 0; i < mazeSide; i++ {
				first := line*across + i*along
				if h.open[first][side] {
					continue
				}
				for i+1 < mazeSide && !h.open[line*across+(i+1)*along][side] {
					i++
				}
				visit(side, first, line*across+i*along)
			}
		}
	}
}
