package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/internal/recall"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	simonRounds            = 8
	simonFirstSteps        = 3
	simonEvery      millis = 600
	simonPause      millis = 1500
)

func simonGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "simon", Name: "Forge Echo", Family: minigames.Catalog, Icon: "blaze_powder", Rules: 1, Secret: true,
		Trains: "tough",
		Activities: []string{
			"smithing", "carpentry", "leatherworking", "clothworking", "tinkering", "artifice", "masonry",
		},
		Events: []string{"round", "button_index"},
		Settings: []minigames.Setting{
			speedSetting("shortens the flashes and the time to answer", [3]string{"1.2", "1.4", "1.7"}),
			{
				Key: "extra-steps", Default: "0", Max: 2, Harder: [3]string{"", "1", "2"}, Added: true,
				Help: "makes every sequence this much longer",
			},
		},
		Texts: map[string]string{
			"goal":     "Watch the gems light up. Repeat the order to forge a tool!",
			"controls": "Press W, A, S or D, or aim at a gem and click.",
			"scoring":  "Eight rounds. Each one you win adds a step.",
			"hint":     "Watch first, then repeat with W A S D",
			"watch":    "Watch...",
			"repeat":   "Your turn!",
			"step":     "Yes! {left} more",
			"complete": "Forged!",
			"wrong":    "Wrong gem!",
			"slow":     "Too slow!",

			"arena-goal":  "Watch the smith's lamps. Repeat the order to forge a tool!",
			"arena-hint":  "Watch, then hit them in the same order",
			"arena-wrong": "Not that one!",
		},
		Arena: simonArena(), Start: startSimon,
	}
}

type simon struct {
	env *minigames.Env
	// sequence is the longest sequence. Each round plays the start of it.
	sequence   []int
	firstSteps int
	// last is the round before, which stays on the board for a moment.
	playing, last memoryRound
	won           [simonRounds]bool
	played, wins  int
}

// simonPad is a button. They are numbered red, blue, green, yellow, which is W, A, S, D.
func simonPad(button int) minigames.Box {
	columns, rows := kit.Direction(button).Step()
	return minigames.Around(float64(400+170*columns), float64(336+134*rows), 140, 118)
}

func startSimon(env *minigames.Env) minigames.Game {
	s := &simon{env: env, firstSteps: simonFirstSteps + env.Settings.Int("extra-steps")}
	s.sequence = recall.Extend(nil, s.firstSteps+simonRounds-1, kit.DirectionCount, env.Rand)
	s.playing = newMemoryRound(env, s.sequence[:s.firstSteps], simonPause, simonEvery, 0)
	return s
}

func (s *simon) Controls() minigames.Controls {
	return minigames.Controls{
		Lanes: kit.DirectionKeys(), LaneAreas: []minigames.Box{simonPad(0), simonPad(1), simonPad(2), simonPad(3)},
	}
}

func (s *simon) Length() (shortest, longest millis) {
	watching := func(steps millis) millis { return simonPause + (steps-1)*s.playing.Every + s.playing.Lit }
	for steps := millis(s.firstSteps); steps <= millis(len(s.sequence)); steps++ {
		longest += watching(steps) + steps*s.playing.answerTime
	}
	return simonRounds * watching(millis(s.firstSteps)), longest
}

func (s *simon) Tally() minigames.Tally { return tallyOf(s.wins, simonRounds) }

func (s *simon) Advance(to millis) {
	for !s.env.Over() && s.playing.deadline() < to {
		s.env.Event(s.played, -1)
		s.playing.timeOut(s.env, kit.Sound("block.fire.extinguish", 1))
		s.finishRound(s.playing.deadline())
	}
}

func (s *simon) Input(in minigames.Input) {
	if s.playing.tooSoon(s.env, in.At) {
		return
	}
	s.env.Event(s.played, in.Lane)
	complete := kit.Sound("block.smithing_table.use", 1.2)
	wrong := kit.Sound("entity.item.break", 0.8)
	s.playing.answer(s.env, in.Lane, in.At, complete, wrong)
	if s.playing.over() {
		s.finishRound(in.At)
	}
}

func (s *simon) finishRound(at millis) {
	if !s.playing.failed {
		s.won[s.played] = true
		s.wins++
	}
	s.last = s.playing
	if s.played++; s.played == simonRounds {
		s.env.End(at)
		return
	}
	s.playing = newMemoryRound(s.env, s.sequence[:s.firstSteps+s.wins], at+simonPause, simonEvery, 0)
}

// Attempt plays a whole round.
func (s *simon) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	steps := len(s.playing.Steps)
	mistake := steps
	if grade == minigames.Miss {
		mistake = jitter.Between(steps/2, steps-1)
	}
	var attempt minigames.Attempt
	at := s.playing.opens + 200
	for step := range min(mistake+1, steps) {
		at += jitter.Wait(280, 480) + 80*millis(minigames.Perfect-grade)
		button := s.playing.Answer(step, kit.DirectionCount, step != mistake, jitter)
		attempt.Inputs = append(attempt.Inputs, kit.LaneAt(button, at))
	}
	return attempt
}

// shown is the round that is on view, and its index.
func (s *simon) shown(now millis) (*memoryRound, int) {
	if s.played == simonRounds || s.played > 0 && now < s.playing.Start-simonEvery {
		return &s.last, s.played - 1
	}
	return &s.playing, s.played
}

// simonTool is what is forged after so many wins.
func simonTool(wins int) string {
	return [simonRounds]string{
		"wooden_sword", "stone_pickaxe", "iron_sword", "iron_pickaxe",
		"golden_sword", "diamond_pickaxe", "diamond_sword", "netherite_sword",
	}[min(wins, simonRounds-1)]
}

func (s *simon) Draw(now millis, scene *minigames.Scene) {
	scene.Status = kit.RoundStatus(s.played, simonRounds)
	shown, _ := s.shown(now)
	s.drawForge(now, scene)
	shown.drawPrompt(now, scene, kit.Box(290, 66, 220, 42))
	if shown.Done() && !shown.failed {
		drawSparks(scene, 0, 400, 310, kit.Orange, shown.EnteredAt, now)
	}
	lit := shown.lit(now)
	for button := range kit.DirectionCount {
		item, color := recall.Gem(button)
		pad := simonPad(button)
		face, ink, picture := kit.Mix(color, kit.Black, 62), kit.White, minigames.Around(pad.X+70, pad.Y+46, 58, 58)
		if button == lit {
			face, ink, picture = kit.Mix(color, kit.White, 25), kit.Black, picture.Inset(-12)
			scene.Rect("halo", button, pad.Inset(-7), kit.White).On(3)
		}
		scene.Rect("pad", button, pad, face).On(4).AsTarget()
		scene.Icon("gem", button, picture, item)
		scene.Text("key", button, kit.Box(pad.X, pad.Y+86, pad.W, 30), ink, kit.KeyName(kit.DirectionKeys()[button]))
	}
}

func (s *simon) drawForge(now millis, scene *minigames.Scene) {
	const brick, steel = 0x7a3b2e, 0x5a5f6e
	drawRects(scene, "forge",
		rect{0, 60, 800, 440, 0x2e2426, 1}, rect{0, 500, 800, 40, 0x453a38, 1},
		rect{14, 330, 124, 170, brick, 2}, rect{46, 60, 60, 270, brick, 2}, rect{6, 318, 140, 14, steel, 3},
		rect{32, 380, 88, 96, kit.Black, 3}, rect{32, 456, 88, 20, kit.Orange, 4},
		rect{670, 150, 120, 300, bark, 2},
		rect{336, 322, 128, 26, steel, 2}, rect{336, 322, 128, 5, iron, 3},
		rect{380, 348, 40, 26, kit.Slate, 2}, rect{356, 374, 88, 16, steel, 2})
	rise, change, until := oscillate(now, 600, 14)
	scene.Icon("fire", 0, kit.Box(44, 408-rise, 64, 64), "blaze_powder")
	glideBy(scene.Shapes[len(scene.Shapes)-1:], 0, -change, until)

	rack, made := kit.Grid{Area: kit.Box(674, 184, 112, 232), Columns: 2, Rows: 4, Gap: 6}, 0
	for i, won := range s.won {
		drawSlot(scene, i, rack.Cell(i), i < s.played, won, simonTool(made))
		if won {
			made++
		}
	}
	scene.Icon("work", 0, kit.Box(374, 270, 52, 52), simonTool(s.wins))
}
