package catalog

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	sigilSymbols        = 8
	sigilSteps          = 6
	sigilStart   millis = 1500
	sigilEvery   millis = 700
	sigilPause   millis = 500
)

func sigilGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "sigil", Name: "Sigil Circle", Family: minigames.Catalog, Icon: "ender_eye", Rules: 1, Secret: true,
		Trains: "beauty",
		Events: []string{"position", "symbol_index"},
		Settings: []minigames.Setting{
			speedSetting("shortens the flashes and the time to answer", [3]string{"1.3", "1.6", "2"}),
		},
		Quickest: 150,
		Texts: map[string]string{
			"goal":     "Six signs glow in turn. Touch them in order to cast the spell!",
			"controls": "Wait for your turn, then aim and click.",
			"scoring":  "Each right sign counts. One mistake breaks the spell.",
			"hint":     "Watch first, then click the signs in order",
			"progress": "Signs {count}/{total}",
			"watch":    "Watch...",
			"repeat":   "Your turn!",
			"step":     "Yes! {left} more",
			"complete": "Spell cast!",
			"wrong":    "Wrong sign!",
			"slow":     "Too slow!",
			"sun":      "Sun", "moon": "Moon", "star": "Star", "flame": "Flame",
			"wave": "Wave", "void": "Void", "tree": "Tree", "stone": "Stone",

			"arena-hint": "Watch, then click the stones in order",
		},
		Arena: sigilArena(),
		Start: func(env *minigames.Env) minigames.Game {
			steps := kit.Shuffled(sigilSymbols, env.Rand)[:sigilSteps]
			return &sigil{env, newMemoryRound(env, steps, sigilStart, sigilEvery, sigilPause)}
		},
	}
}

type sigil struct {
	env   *minigames.Env
	spell memoryRound
}

type sigilSign struct {
	name, item string
	// In the arena a sign is a token on a coloured cap.
	token, cap string
}

func sigilSigns() [sigilSymbols]sigilSign {
	return [...]sigilSign{
		{"sun", "sunflower", "horn_coral_fan[waterlogged=false]", "yellow_concrete"},
		{"moon", "snowball", "skeleton_skull[rotation=8]", "light_blue_concrete"},
		{"star", "nether_star", "amethyst_cluster", "magenta_concrete"},
		{"flame", "blaze_powder", "campfire", "red_concrete"},
		{"wave", "water_bucket", "water_cauldron[level=3]", "blue_concrete"},
		{"void", "ender_eye", "dragon_egg", "purple_concrete"},
		{"tree", "oak_sapling", "flowering_azalea", "lime_concrete"},
		{"stone", "stone", "pointed_dripstone", "brown_concrete"},
	}
}

// sigilStone is where a symbol stands, clockwise from the top.
func sigilStone(symbol int) minigames.Box {
	const radius = 186
	across := [sigilSymbols]float64{0, 1 / math.Sqrt2, 1, 1 / math.Sqrt2, 0, -1 / math.Sqrt2, -1, -1 / math.Sqrt2}
	x := 400 + math.Round(radius*across[symbol])
	y := 300 + math.Round(radius*across[(symbol+6)%sigilSymbols])
	return minigames.Around(x, y, 104, 92)
}

func (s *sigil) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (s *sigil) Length() (shortest, longest millis) {
	return s.spell.opens, s.spell.opens + sigilSteps*s.spell.answerTime
}

func (s *sigil) Tally() minigames.Tally { return tallyOf(s.spell.Right(), sigilSteps) }

func (s *sigil) Advance(to millis) {
	if s.spell.deadline() < to {
		s.env.Event(len(s.spell.Entered), -1)
		s.spell.timeOut(s.env, kit.Sound("block.beacon.deactivate", 1))
		s.env.End(s.spell.deadline())
	}
}

func (s *sigil) Input(in minigames.Input) {
	for symbol := range sigilSymbols {
		if sigilStone(symbol).Contains(in.X, in.Y) && !s.spell.tooSoon(s.env, in.At) {
			s.env.Event(len(s.spell.Entered), symbol)
			complete := kit.Sound("block.enchantment_table.use", 1)
			wrong := kit.Sound("block.glass.break", 0.7)
			s.spell.answer(s.env, symbol, in.At, complete, wrong)
		}
	}
	if s.spell.over() {
		s.env.End(in.At)
	}
}

func (s *sigil) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	at := s.spell.waitingSince() + jitter.Wait(450, 750) + 200*millis(minigames.Perfect-grade)
	return kit.Attempt(kit.PointAt(sigilStone(s.spell.Answer(step, sigilSymbols, grade != minigames.Miss, jitter)), at))
}

func (s *sigil) Draw(now millis, scene *minigames.Scene) {
	scene.Status = progress(s.spell.Right(), sigilSteps)
	s.drawLibrary(now, scene)
	s.spell.drawPrompt(now, scene, kit.Box(300, 310, 200, 42))
	lit := s.spell.lit(now)
	for symbol, sign := range sigilSigns() {
		stone := sigilStone(symbol)
		face, ink, picture := minigames.Color(0x3a2c5c), kit.White, minigames.Around(stone.X+52, stone.Y+35, 52, 52)
		switch {
		case symbol == lit && s.spell.failed:
			face = kit.Red
		case symbol == lit:
			face, ink, picture = 0xd9b8ff, kit.Black, picture.Inset(-8)
			scene.Rect("halo", symbol, stone.Inset(-6), kit.White).On(4)
		}
		scene.Rect("stone", symbol, stone, face).On(5).AsTarget()
		scene.Icon("sign", symbol, picture, sign.item)
		scene.Text("name", symbol, kit.Box(stone.X+2, stone.Y+68, stone.W-4, 22), ink, minigames.Say(sign.name))
	}
	for step := range s.spell.Right() {
		stone := sigilStone(s.spell.Steps[step])
		scene.Text("order", step, kit.Box(stone.X+2, stone.Y+2, 20, 24), kit.Gold, minigames.Number(step+1))
	}
}

func (s *sigil) drawLibrary(now millis, scene *minigames.Scene) {
	drawRects(scene, "library",
		rect{0, 60, 800, 480, 0x171229, 1}, rect{0, 60, 120, 480, bark, 2}, rect{680, 60, 120, 480, bark, 2})
	spines := [...]minigames.Color{0x9c3a3a, 0x35609c, 0x3f8448, 0xb8934a, 0x74489c}
	for i := range 40 {
		x, y, height := float64(10+i%4*26+i/20*680), float64(146+i/4%5*94), float64(54+i*7%20)
		scene.Rect("book", i, kit.Box(x, y-height, 22, height), spines[i*3%len(spines)]).On(3)
	}
	color := kit.Mix(kit.Purple, kit.Gold, 100*s.spell.Right()/sigilSteps)
	scene.Ring("circle", 0, minigames.Around(400, 300, 372, 372), 6, color).On(2)
	rise, change, until := oscillate(now, 1000, 14)
	scene.Icon("tome", 0, kit.Box(362, 222-rise, 76, 76), "enchanted_book")
	glideBy(scene.Shapes[len(scene.Shapes)-1:], 0, -change, until)
	if s.spell.Right() == sigilSteps {
		drawSparks(scene, 0, 400, 250, kit.Gold, s.spell.EnteredAt, now)
	}
}
