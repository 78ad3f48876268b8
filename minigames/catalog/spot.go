package catalog

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	spotColumns, spotRows = 6, 5
	// spotDigs is the number of maps, which was one under rules 1. They share a clock, with spotTime for each.
	spotDigs        = 3
	spotTime millis = 15_000
	// findShown is how long a find stays up before the next map.
	findShown millis = 2000
	// maxSquaredDistance is the square of the distance between the map's far corners.
	maxSquaredDistance = 41
)

func spotGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "spot", Name: "Treasure Spot", Family: minigames.Catalog, Icon: "spyglass", Rules: 2, Secret: true,
		Trains:     "cool",
		Activities: []string{"scouting", "surveying", "cartography", "weather-sense"},
		Events:     []string{"clicked_row", "clicked_col", "correct_row", "correct_col"},
		Quickest:   400,
		Texts: map[string]string{
			"goal":     "Treasure makes one tile a little brighter. Can you spot it?",
			"controls": "Aim at the tile and click to dig. One dig on each map!",
			"scoring":  "Three maps. Dig close on all three to score well.",
			"hint":     "Which tile is brighter than others of its kind?",
			"status":   "One dig!",
			"round":    "Dig {round}/{rounds}",
			"found":    "Treasure!",
			"near":     "So close!",
			"far":      "Cold!",
			"slow":     "Out of time!",

			"arena-goal":   "Treasure lies under one cracked block. Can you spot it?",
			"arena-hint":   "Find the one cracked block, and dig it",
			"arena-sample": "Look for this crack",
		},
		Arena: spotArena(), Start: startSpot,
	}
}

type terrain struct {
	color minigames.Color
	item  string
	// coastal is set for sea and sand.
	coastal bool
}

// site is one map, and the dig on it.
type site struct {
	tiles [spotColumns * spotRows]terrain
	// dug is -1 until the player clicks.
	treasure, dug int
}

type spot struct {
	env   *minigames.Env
	sites []site
	// finished counts the sites that are done with, the last of them at ended.
	finished int
	ended    millis
}

func treasureMap() kit.Grid {
	return kit.Grid{Area: kit.Box(124, 80, 552, 440), Columns: spotColumns, Rows: spotRows, Gap: 4}
}

func startSpot(env *minigames.Env) minigames.Game {
	s := &spot{env: env, sites: make([]site, spotDigs)}
	if env.Rules == 1 {
		s.sites = s.sites[:1]
	}
	for i := range s.sites {
		s.sites[i] = newSite(env)
	}
	return s
}

// newSite makes a coast with at least five tiles each of sea, sand and grass, so that the brighter tile has others to
// be compared with.
func newSite(env *minigames.Env) site {
	s := site{dug: -1, treasure: env.Rand.Below(spotColumns * spotRows)}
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
			s.tiles[row*spotColumns+column] = terrain{color, items[env.Rand.Below(len(items))], inland <= shore}
		}
	}
	s.tiles[s.treasure].color += 0x010101 * minigames.Color(7+2*env.Band)
	return s
}

// squaredDistance is the square of a tile's distance from the treasure.
func (s *site) squaredDistance(tile int) int {
	across, down := tile%spotColumns-s.treasure%spotColumns, tile/spotColumns-s.treasure/spotColumns
	return across*across + down*down
}

func (s *site) gradeAt(tile int) minigames.Grade { return gradeOf(s.squaredDistance(tile), 0, 2, 5) }

// worth is what the dig earned, from 0 to 1.
func (s *site) worth() float64 {
	return 1 - math.Sqrt(float64(s.squaredDistance(s.dug))/maxSquaredDistance)
}

func (s *spot) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (s *spot) deadline() millis { return spotTime * millis(len(s.sites)) }

func (s *spot) Length() (shortest, longest millis) {
	return findShown * millis(len(s.sites)-1), s.deadline()
}

// opens is when the next site can be dug.
func (s *spot) opens() millis {
	if s.finished == 0 {
		return 0
	}
	return s.ended + findShown
}

// Tally multiplies the digs, so that a guess, which earns two thirds of one dig, earns little of three. A run that is
// not finished keeps only its share of that.
func (s *spot) Tally() minigames.Tally {
	product, digs := 1.0, 0.0
	for i := range s.sites {
		if s.sites[i].dug >= 0 {
			product, digs = product*s.sites[i].worth(), digs+1
		}
	}
	score := product * (digs / float64(len(s.sites)))
	return minigames.Tally{Score: score, Points: int(1000 * score)}
}

func (s *spot) Advance(to millis) {
	if to > s.deadline() {
		s.finish(s.deadline(), -1, -1, minigames.Feedback{Label: minigames.Say("slow")})
		s.env.End(s.deadline())
	}
}

func (s *spot) Input(in minigames.Input) {
	tile, ok := treasureMap().At(in)
	if !ok || in.At < s.opens() {
		return
	}
	site := &s.sites[s.finished]
	site.dug = tile
	feedback := minigames.Feedback{
		Grade: site.gradeAt(tile), Label: minigames.Say("far"), Sound: kit.Sound("block.sand.break", 0.8),
	}
	if feedback.Grade == minigames.Perfect {
		feedback.Label, feedback.Sound = minigames.Say("found"), kit.Sound("entity.player.levelup", 1)
	} else if feedback.Grade != minigames.Miss {
		feedback.Label, feedback.Sound = minigames.Say("near"), kit.Sound("block.chest.open", 1)
	}
	s.finish(in.At, tile/spotColumns, tile%spotColumns, feedback)
}

func (s *spot) finish(at millis, row, column int, feedback minigames.Feedback) {
	treasure := s.sites[s.finished].treasure
	s.env.Event(row, column, treasure/spotColumns, treasure%spotColumns)
	s.env.Tell(feedback)
	if s.finished, s.ended = s.finished+1, at; s.finished == len(s.sites) {
		s.env.End(at)
	}
}

func (s *spot) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	site := &s.sites[s.finished]
	tile := site.treasure
	for _, other := range kit.Shuffled(len(site.tiles), jitter) {
		if site.squaredDistance(other) <= 13 && site.gradeAt(other) == grade {
			tile = other
		}
	}
	return kit.Attempt(kit.PointAt(treasureMap().Cell(tile), s.opens()+jitter.Wait(2500, 8000)))
}

// shown is the site to draw, and whether its treasure is uncovered.
func (s *spot) shown(now millis) (index int, uncovered bool) {
	if s.finished > 0 && (s.env.Over() || now < s.opens()) {
		return s.finished - 1, true
	}
	return s.finished, false
}

func (s *spot) Draw(now millis, scene *minigames.Scene) {
	index, uncovered := s.shown(now)
	site := &s.sites[index]
	if scene.Status = kit.RoundStatus(index, len(s.sites)); len(s.sites) == 1 {
		scene.Status = minigames.Say("status")
	}
	drawRects(scene, "table",
		rect{0, 60, 800, 480, kit.Brown, 1}, rect{110, 66, 580, 468, 0xf0e2bd, 3}, rect{122, 78, 556, 444, 0x3b3222, 4})
	for i := range 5 {
		scene.Rect("seam", i, kit.Box(0, float64(130+84*i), 800, 4), bark).On(2)
	}
	scene.Icon("kit", 0, kit.Box(14, 110, 84, 84), "spyglass")
	scene.Icon("kit", 1, kit.Box(702, 400, 84, 84), "iron_shovel")
	scene.Icon("kit", 2, kit.Box(712, 100, 64, 64), "lantern")
	for i, tile := range site.tiles {
		cell := treasureMap().Cell(i)
		scene.Rect("tile", i, cell, tile.color).On(5).AsTarget()
		switch {
		case uncovered && i == site.treasure:
			scene.Rect("found", 0, cell, kit.Gold).On(6)
			scene.Icon("treasure", 0, cell.Inset(8), "chest")
			x, y := cell.Centre()
			drawSparks(scene, index, x, y, kit.White, s.ended, now)
		case i == site.dug:
			scene.Rect("hole", 0, cell.Inset(12), soil).On(6)
			scene.Text("empty", 0, cell.Inset(20), kit.Red, minigames.Literal("✘"))
		case tile.item != "":
			scene.Icon("landmark", i, kit.Box(cell.X+float64(4+i*17%48), cell.Y+float64(4+i*29%44), 32, 32), tile.item)
		}
	}
}
