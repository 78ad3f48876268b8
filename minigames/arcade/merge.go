package arcade

import (
	"strconv"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func mergeGame() *minigames.Definition {
	var targets []string
	for tile := 8; tile <= 65536; tile *= 2 {
		targets = append(targets, strconv.Itoa(tile))
	}
	return &minigames.Definition{
		ID: "merge", Name: "Merge", Family: minigames.Arcade, Icon: "diamond", Rules: 2,
		Settings: []minigames.Setting{{
			Key: "target", Kind: minigames.ChoiceSetting, Default: "256", Choices: targets,
			Help: "The tile that wins: a power of two from 8 to 65536.",
		}, {
			Key: "hearts", Default: "8", Min: 1, Max: 999, Harder: [3]string{"6", "4", "3"}, Added: true,
			Help: "A slide that joins nothing, when two tiles could join, costs one. Losing the last ends the game.",
		}},
		Events:   []string{"direction", "gained", "new_cell", "new_tile"},
		Quickest: 110,
		Texts: map[string]string{
			"goal":     "Slide the tiles. Two of the same join into a bigger one!",
			"controls": "Press W A S D, or click the arrows.",
			"scoring":  "Make the goal tile. Sliding past a pair costs a heart!",
			"hint":     "If two tiles can join, slide them together",
			"progress": "Best tile {done}/{of}",
			"target":   "GOAL",
			"made":     "New tile: {tile}!",
			"full":     "No moves left!",
			"passed":   "You missed a pair! -1 ♥",
			"spent":    "Out of hearts!",
		},
		Prize: minigames.Prize{Points: 20, ShortestGame: 15_000},
		Start: startMerge,
	}
}

const (
	mergeSide                   = 4
	mergeCells                  = mergeSide * mergeSide
	mergeSlide minigames.Millis = 150

	// heartPoints is what each heart adds to a win. It outweighs the points of careless play's spare tiles.
	heartPoints = 100
	// refillTile is the least new top tile that gives back every heart, so that a high target stays in reach.
	refillTile = 256
)

type merge struct {
	base
	tiles  tiles
	points int
	tried  bool
	// hearts is 0 under rules 1, which had none, and so paid for circling W A S D.
	hearts int

	// What the last move did, for the scene. An id follows a tile as it slides.
	ids     [mergeCells]int
	from    [mergeCells]uint8
	newest  int
	moves   int
	movedAt minigames.Millis
}

func startMerge(env *minigames.Env) minigames.Game {
	g := &merge{base: newBase(env), movedAt: longAgo}
	if env.Rules >= 2 {
		g.hearts = env.Settings.Int("hearts")
	}
	g.tiles.spawn(env.Rand)
	g.tiles.spawn(env.Rand)
	for cell := range g.ids {
		g.ids[cell] = cell
	}
	return g
}

func mergeKeys() [kit.DirectionCount]minigames.Box {
	return [kit.DirectionCount]minigames.Box{
		kit.Up: kit.Box(639, 300, 72, 72), kit.Left: kit.Box(562, 377, 72, 72),
		kit.Down: kit.Box(639, 454, 72, 72), kit.Right: kit.Box(716, 377, 72, 72),
	}
}

func (g *merge) Controls() minigames.Controls {
	areas := mergeKeys()
	return minigames.Controls{Lanes: kit.DirectionKeys(), LaneAreas: areas[:]}
}

func (g *merge) Input(in minigames.Input) {
	g.tried = true
	slid, from, gained := g.tiles.slide(kit.Direction(in.Lane))
	if slid == g.tiles {
		g.env.Sound(kit.Sound("block.stone.hit", 0.6))
		return
	}
	passed := g.env.Rules >= 2 && gained == 0 && g.tiles.hasPair()
	g.hearts -= oneIf(passed)
	before, ids := g.tiles.top(), g.ids
	for cell := range slid {
		g.ids[cell] = ids[from[cell]]
	}
	g.tiles, g.from, g.movedAt = slid, from, in.At
	g.points += gained
	g.newest = g.tiles.spawn(g.env.Rand)
	g.ids[g.newest] = mergeCells + g.moves
	g.moves++
	g.env.Event(in.Lane, gained, g.newest, 1<<g.tiles[g.newest])

	switch top := g.tiles.top(); {
	case top >= g.target:
		g.points += heartPoints * g.hearts
		g.win()
	case passed && g.hearts == 0:
		g.lose("spent")
	case g.tiles.stuck():
		g.lose("full")
	case passed:
		g.tell(minigames.Miss, "passed", kit.Sound("entity.player.hurt", 1))
	case top > before && gained > 0:
		if g.env.Rules >= 2 && top >= refillTile {
			g.hearts = g.env.Settings.Int("hearts")
		}
		g.env.Tell(minigames.Feedback{
			Grade: minigames.Good, Label: minigames.Say("made").With("tile", top),
			Sound: kit.Sound("block.amethyst_block.chime", 1.2),
		})
	case gained > 0:
		g.env.Sound(kit.Sound("entity.item.pickup", 0.8+float64(min(gained, 64))/64))
	default:
		g.env.Sound(kit.Sound("block.stone.step", 1.2))
	}
}

func (g *merge) Tally() minigames.Tally {
	return g.tally(g.tiles.top()*oneIf(g.tried), g.target, g.points)
}

func (g *merge) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Status = progress(g.tiles.top(), g.target)
	drawWall(scene, 0x3d4048)
	grid := kit.Grid{Area: kit.Box(62, 76, 448, 448), Columns: mergeSide, Rows: mergeSide, Gap: 10}
	scene.Rect("frame", 0, grid.Area.Inset(-6), kit.Black).On(panelLayer)
	start := g.animationStart(g.movedAt, now)
	sliding := now < start+mergeSlide
	for cell, power := range g.tiles {
		at := grid.Cell(cell)
		scene.Rect("slot", cell, at, kit.Navy).On(edgeLayer)
		if power == 0 || sliding && cell == g.newest {
			continue
		}
		path := kit.Path{From: at, To: at}
		if sliding && int(g.from[cell]) != cell {
			path = kit.Path{From: grid.Cell(int(g.from[cell])), To: at, Start: start, End: start + mergeSlide}
		}
		drawTile(scene, g.ids[cell], 1<<power, path, now)
	}

	scene.Rect("frame", 1, kit.Box(604, 70, 142, 160), kit.Black).On(panelLayer)
	scene.Text("target", 0, kit.Box(612, 78, 126, 32), kit.Gold, minigames.Say("target"))
	drawTile(scene, -1, g.target, kit.Path{To: kit.Box(624, 116, 102, 102)}, max(now, 0))
	if g.env.Rules >= 2 {
		scene.Rect("frame", 2, kit.Box(604, 236, 142, 54), kit.Black).On(panelLayer)
		scene.Text("hearts", 0, kit.Box(612, 243, 126, 40), kit.Red, minigames.Literal("♥ "+strconv.Itoa(g.hearts)))
	}
	for direction, at := range mergeKeys() {
		label := minigames.Literal([kit.DirectionCount]string{"W↑", "←A", "S↓", "D→"}[direction])
		drawButton(scene, "key", direction, at, kit.Grey, label)
	}
}

func drawTile(scene *minigames.Scene, id, value int, path kit.Path, now minigames.Millis) {
	color, item := tileStyle(value)
	part := func(x, y, w, h float64) kit.Path {
		return kit.Path{
			From: kit.Box(path.From.X+x, path.From.Y+y, w, h), To: kit.Box(path.To.X+x, path.To.Y+y, w, h),
			Start: path.Start, End: path.End,
		}
	}
	path.Move(scene.Rect("tile", id, path.To, color).On(faceLayer), now)
	part(27, 6, 48, 48).Move(scene.Icon("ore", id, path.To, item), now)
	part(5, 58, 92, 40).Move(scene.Text("value", id, path.To, kit.Black, minigames.Number(value)), now)
}

// tileStyle climbs from dirt to a nether star.
func tileStyle(value int) (minigames.Color, string) {
	switch value {
	case 2:
		return 0xd9c3a5, "dirt"
	case 4:
		return 0xe6e6e6, "stone"
	case 8:
		return 0xa9b2c8, "coal"
	case 16:
		return 0xffc08f, "copper_ingot"
	case 32:
		return 0x9dbfe0, "iron_ingot"
	case 64:
		return 0xff9c9c, "redstone"
	case 128:
		return 0xffe9a0, "gold_ingot"
	case 256:
		return 0xb4f4ff, "diamond"
	case 512:
		return 0xb0f2b4, "emerald"
	case 1024:
		return 0xdcbcff, "amethyst_shard"
	}
	return kit.Pink, "nether_star"
}

func (g *merge) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if g.givesUp(grade) {
		return minigames.Attempt{}
	}
	direction := kit.Direction(jitter.Below(kit.DirectionCount))
	if grade != minigames.Miss {
		// Looking further ahead costs four times as much a move, and only a crowded board needs it.
		depth := 1 + 2*oneIf(grade == minigames.Perfect && g.tiles.empty() < 3)
		direction, _ = g.tiles.bestSlide(*g.env.Rand, depth, g.hearts == 1 && g.tiles.hasPair())
	}
	at := g.clock + thinkTimes{750, 520, 380, 190}.think(grade, jitter)
	return kit.Attempt(direction.Input(at))
}
