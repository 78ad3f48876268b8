package catalog

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	spotColumns, spotRows        = 6, 5
	spotTime              millis = 15_000
	// maxSquaredDistance is the square of the distance between the map's far corners.
	maxSquaredDistance = 41
)

func spotGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "spot", Name: "Treasure Spot", Family: minigames.Catalog, Icon: "spyglass", Rules: 1, Secret: true,
		Activities: []string{"scouting", "surveying", "cartography", "weather-sense"},
		Events:     []string{"clicked_row", "clicked_col", "correct_row", "correct_col"},
		Texts: map[string]string{
			"goal":     "Treasure makes one tile a little brighter. Can you spot it?",
			"controls": "Aim at the tile and click to dig. You get one try!",
			"scoring":  "The closer you dig, the more you score.",
			"hint":     "Which tile is brighter than others of its kind?",
			"status":   "One dig!",
			"found":    "Treasure!",
			"near":     "So close!",
			"far":      "Cold!",
			"slow":     "Out of time!",
		},
		Start: startSpot,
	}
}

type terrain struct {
	color minigames.Color
	item  string
}

type spot struct {
	env   *minigames.Env
	tiles [spotColumns * spotRows]terrain
	// dug is -1 until the player clicks.
	treasure, dug int
	dugAt         millis
}

func treasureMap() kit.Grid {
	return kit.Grid{Area: kit.Box(124, 80, 552, 440), Columns: spotColumns, Rows: spotRows, Gap: 4}
}

// startSpot makes a coast with at least five tiles each of sea, sand and grass, so that the brighter tile has others
// to be compared with.
func startSpot(env *minigames.Env) minigames.Game {
	s := &spot{env: env, dug: -1}
	s.treasure = env.Rand.Below(len(s.tiles))
	mirrored := env.Rand.Below(2) == 0
	for row := range spotRows {
		shore := env.Rand.Between(1, 2)
		for column := range spotColumns {
			inland := column
			if mirrored {
				inland = spotColumns - 1 - column
			}
			color, items := minigames.Color(0x4c9440), [4]string{"oak_sapling", "red_mushroom"}
			if inland < shore {
				color, items = 0x3468b8, [4]string{"cod"}
			} else if inland == shore {
				color, items = 0xc2ac72, [4]string{"dead_bush"}
			}
			s.tiles[row*spotColumns+column] = terrain{color, items[env.Rand.Below(len(items))]}
		}
	}
	s.tiles[s.treasure].color += 0x010101 * minigames.Color(7+2*env.Band)
	return s
}

// squaredDistance is the square of a tile's distance from the treasure.
func (s *spot) squaredDistance(tile int) int {
	across, down := tile%spotColumns-s.treasure%spotColumns, tile/spotColumns-s.treasure/spotColumns
	return across*across + down*down
}

func (s *spot) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (s *spot) Length() (shortest, longest millis) { return 0, spotTime }

func (s *spot) Tally() minigames.Tally {
	if s.dug < 0 {
		return minigames.Tally{}
	}
	score := 1 - math.Sqrt(float64(s.squaredDistance(s.dug))/maxSquaredDistance)
	return minigames.Tally{Score: score, Points: int(1000 * score)}
}

func (s *spot) Advance(to millis) {
	if to > spotTime {
		s.finish(spotTime, -1, -1, minigames.Feedback{Label: minigames.Say("slow")})
	}
}

func (s *spot) Input(in minigames.Input) {
	tile, ok := treasureMap().At(in)
	if !ok {
		return
	}
	s.dug = tile
	feedback := minigames.Feedback{
		Grade: gradeOf(s.squaredDistance(tile), 0, 2, 5),
		Label: minigames.Say("far"), Sound: kit.Sound("block.sand.break", 0.8),
	}
	if feedback.Grade == minigames.Perfect {
		feedback.Label, feedback.Sound = minigames.Say("found"), kit.Sound("entity.player.levelup", 1)
	} else if feedback.Grade != minigames.Miss {
		feedback.Label, feedback.Sound = minigames.Say("near"), kit.Sound("block.chest.open", 1)
	}
	s.finish(in.At, tile/spotColumns, tile%spotColumns, feedback)
}

func (s *spot) finish(at millis, row, column int, feedback minigames.Feedback) {
	s.dugAt = at
	s.env.Event(row, column, s.treasure/spotColumns, s.treasure%spotColumns)
	s.env.Tell(feedback)
	s.env.End(at)
}

func (s *spot) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	tile := s.treasure
	for _, other := range kit.Shuffled(len(s.tiles), jitter) {
		if squared := s.squaredDistance(other); squared <= 13 && gradeOf(squared, 0, 2, 5) == grade {
			tile = other
		}
	}
	return kit.Attempt(kit.PointAt(treasureMap().Cell(tile), jitter.Wait(2500, 8000)))
}

func (s *spot) Draw(now millis, scene *minigames.Scene) {
	scene.Status = minigames.Say("status")
	drawRects(scene, "table",
		rect{0, 60, 800, 480, kit.Brown, 1}, rect{110, 66, 580, 468, 0xf0e2bd, 3}, rect{122, 78, 556, 444, 0x3b3222, 4})
	for i := range 5 {
		scene.Rect("seam", i, kit.Box(0, float64(130+84*i), 800, 4), bark).On(2)
	}
	scene.Icon("kit", 0, kit.Box(14, 110, 84, 84), "spyglass")
	scene.Icon("kit", 1, kit.Box(702, 400, 84, 84), "iron_shovel")
	scene.Icon("kit", 2, kit.Box(712, 100, 64, 64), "lantern")
	for i, tile := range s.tiles {
		cell := treasureMap().Cell(i)
		scene.Rect("tile", i, cell, tile.color).On(5).AsTarget()
		switch {
		case s.env.Over() && i == s.treasure:
			scene.Rect("found", 0, cell, kit.Gold).On(6)
			scene.Icon("treasure", 0, cell.Inset(8), "chest")
			x, y := cell.Centre()
			drawSparks(scene, 0, x, y, kit.White, s.dugAt, now)
		case i == s.dug:
			scene.Rect("hole", 0, cell.Inset(12), soil).On(6)
			scene.Text("empty", 0, cell.Inset(20), kit.Red, minigames.Literal("✘"))
		case tile.item != "":
			scene.Icon("landmark", i, kit.Box(cell.X+float64(4+i*17%48), cell.Y+float64(4+i*29%44), 32, 32), tile.item)
		}
	}
}
