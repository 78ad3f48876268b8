package arcade

import (
	"math/bits"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func sudokuGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "sudoku", Name: "Sudoku", Family: minigames.Arcade, Icon: "paper", Rules: 1, Secret: true,
		Settings: []minigames.Setting{{
			Key: "contest-blanks", Default: "12", Min: 6, Max: sudokuBlanks,
			Harder: [3]string{"14", "16", "18"}, Added: true,
			Help: "The empty squares in a contest. Free play always has 18.",
		}},
		Events:   []string{"cell", "digit"},
		Quickest: 550,
		Texts: map[string]string{
			"goal":     "Every row, column and box needs 1 to 6, once each.",
			"controls": "Click an empty square, then click a number.",
			"scoring":  "Fill every square with no repeats to win.",
			"hint":     "Click a square, then a number",
			"progress": "Filled {done}/{of}",
			"erase":    "Erase",
			"placed":   "Placed",
			"clash":    "That number repeats!",
		},
		Prize: minigames.Prize{Points: 20, ShortestGame: 30_000},
		Start: startSudoku,
	}
}

const (
	sudokuSide   = 6
	sudokuCells  = sudokuSide * sudokuSide
	sudokuBlanks = 18

	everyDigit = 0b1111110
)

// digits is a grid row by row, with 0 for a blank.
type digits [sudokuCells]uint8

// others has a bit set for each digit elsewhere in a cell's row, column and box.
func (d *digits) others(cell int) uint {
	row, column := cell/sudokuSide, cell%sudokuSide
	corner := row/2*2*sudokuSide + column/3*3
	var seen uint
	for i := range sudokuSide {
		for _, other := range [...]int{row*sudokuSide + i, i*sudokuSide + column, corner + i/3*sudokuSide + i%3} {
			if other != cell {
				seen |= 1 << d[other]
			}
		}
	}
	return seen & everyDigit
}

func (d *digits) clashes(cell int) bool { return d.others(cell)&(1<<d[cell]) != 0 }

// fill completes the grid at random from a cell onward, if it can be done.
func (d *digits) fill(cell int, rand *minigames.Rand) bool {
	if cell == sudokuCells {
		return true
	}
	order, taken := [sudokuSide]uint8{1, 2, 3, 4, 5, 6}, d.others(cell)
	rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	for _, digit := range order {
		if d[cell] = digit; taken&(1<<digit) == 0 && d.fill(cell+1, rand) {
			return true
		}
	}
	d[cell] = 0
	return false
}

// removeClues blanks at most this many cells, each only if the cells still given leave it one digit. Taken in
// reverse, the blanks are therefore forced one after another: the solution is the only one, and needs no guess.
func (d *digits) removeClues(most int, rand *minigames.Rand) (blanks []int) {
	for _, cell := range kit.Shuffled(sudokuCells, rand) {
		if len(blanks) < most && bits.OnesCount(d.others(cell)) == sudokuSide-1 {
			d[cell] = 0
			blanks = append(blanks, cell)
		}
	}
	return blanks
}

type sudoku struct {
	base
	solution, given, grid digits
	// blanks can be solved from the last to the first.
	blanks   []int
	selected int
	// fitting counts the entries that repeat nothing. The board shows this, never how many are right.
	fitting int
}

func startSudoku(env *minigames.Env) minigames.Game {
	g, blanks := &sudoku{base: newBase(env)}, sudokuBlanks
	if env.Contest {
		blanks = env.Settings.Int("contest-blanks")
	}
	g.solution.fill(0, env.Rand)
	for len(g.blanks) < blanks {
		g.given = g.solution
		g.blanks = g.given.removeClues(blanks, env.Rand)
	}
	for g.grid = g.given; g.grid[g.selected] != 0; {
		g.selected++
	}
	return g
}

func sudokuGrid() kit.Grid {
	return kit.Grid{Area: kit.Box(40, 75, 450, 450), Columns: sudokuSide, Rows: sudokuSide, Gap: 3}
}

func sudokuPad() kit.Grid {
	return kit.Grid{Area: kit.Box(545, 90, 220, 330), Columns: 2, Rows: 3, Gap: 10}
}
func eraser() minigames.Box { return kit.Box(550, 436, 210, 74) }

func (g *sudoku) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (g *sudoku) Input(in minigames.Input) {
	if cell, ok := sudokuGrid().At(in); ok && g.given[cell] == 0 {
		g.selected = cell
		g.env.Sound(click())
	} else if key, ok := sudokuPad().At(in); ok {
		g.write(key + 1)
	} else if eraser().Contains(in.X, in.Y) {
		g.write(0)
	}
}

func (g *sudoku) write(digit int) {
	g.grid[g.selected] = uint8(digit)
	g.env.Event(g.selected, digit)
	g.fitting = 0
	for _, cell := range g.blanks {
		g.fitting += oneIf(g.grid[cell] != 0 && !g.grid.clashes(cell))
	}
	switch {
	case g.grid == g.solution:
		g.win()
	case digit == 0:
		g.env.Sound(kit.Sound("item.book.page_turn", 1))
	case g.grid.clashes(g.selected):
		g.tell(minigames.Miss, "clash", kit.Sound("block.note_block.bass", 0.7))
	default:
		g.tell(minigames.Good, "placed", kit.Sound("entity.villager.work_cartographer", 1.2))
	}
}

func (g *sudoku) Tally() minigames.Tally {
	right := 0
	for _, cell := range g.blanks {
		right += oneIf(g.grid[cell] == g.solution[cell])
	}
	return g.tally(right, len(g.blanks), 10*g.fitting)
}

func (g *sudoku) Draw(_ minigames.Millis, scene *minigames.Scene) {
	scene.Status = progress(g.fitting, len(g.blanks))
	drawWall(scene, 0x553a24)
	grid := sudokuGrid()
	area := grid.Area
	scene.Rect("frame", 0, area.Inset(-6), kit.Black).On(panelLayer)
	scene.Rect("rule", 0, kit.Middle(area, 8, area.H), kit.Black).On(faceLayer)
	for i := 1; i < 3; i++ {
		scene.Rect("rule", i, kit.Box(area.X, area.Y+float64(i)*area.H/3-4, area.W, 8), kit.Black).On(faceLayer)
	}
	for cell, digit := range g.grid {
		at, ground, ink := grid.Cell(cell), kit.White, minigames.Color(0x1f5fd6)
		if g.given[cell] != 0 {
			ground, ink = 0xdccfa8, kit.Black
		} else if cell == g.selected && !g.won {
			ground = kit.Gold
			scene.Rect("cursor", 0, kit.Box(at.X+14, at.Y+at.H-12, at.W-28, 5), kit.Black).On(markLayer)
		}
		scene.Rect("cell", cell, at, ground).On(edgeLayer).Target = g.given[cell] == 0
		if digit == 0 {
			continue
		}
		if g.grid.clashes(cell) {
			ink = 0xd01c1c
			scene.Text("clash", cell, kit.Box(at.X+at.W-20, at.Y+5, 16, 24), ink, minigames.Literal("!"))
		}
		scene.Text("digit", cell, kit.Middle(at, 32, 48), ink, minigames.Number(int(digit)))
	}
	for key := range sudokuSide {
		drawButton(scene, "key", key, sudokuPad().Cell(key), kit.Sky, minigames.Number(key+1))
	}
	drawButton(scene, "erase", 0, eraser(), kit.Orange, minigames.Say("erase"))
}

// Attempt fills each blank once, in an order that a person could deduce.
func (g *sudoku) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if step >= len(g.blanks) {
		return minigames.Attempt{}
	}
	cell := g.blanks[len(g.blanks)-1-step]
	key := int(g.solution[cell]) - 1
	if grade == minigames.Miss {
		key = (key + jitter.Between(1, sudokuSide-1)) % sudokuSide
	}
	at := g.clock + thinkTimes{3800, 3800, 3200, 1800}.think(grade, jitter)
	return clicks(at, jitter, sudokuGrid().Cell(cell), sudokuPad().Cell(key))
}
