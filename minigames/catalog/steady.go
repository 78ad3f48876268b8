package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	steadyRings = 8
	widestRing  = 120
	// steadyMaxError is the error in radius at which a press earns nothing.
	steadyMaxError        = 30
	steadyPause    millis = 1400
	// ringShown is how much of the pause the last ring stays up for.
	ringShown millis = 1000
	// longestRingRest is how long a ring may stay at its widest.
	longestRingRest millis = 1800
)

func steadyGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "steady", Name: "Steady Hands", Family: minigames.Catalog, Icon: "golden_apple", Rules: 2,
		Trains:     "beauty",
		Activities: []string{"field-medicine", "healing", "surgery", "instrument-work"},
		Events:     []string{"circle_index", "click_radius", "target_radius"},
		Settings: []minigames.Setting{
			speedSetting("how fast a ring shrinks", [3]string{"1.3", "1.6", "2"}),
		},
		TieBreak: minigames.ByPrecision,
		Texts: map[string]string{
			"goal":     "Heal the villager! Stop the white ring right on the gold one.",
			"controls": "Press SPACE or click when the rings match.",
			"scoring":  "Eight rings. The closer the match, the more you heal.",
			"hint":     "SPACE when the shrinking ring meets the gold",

			"arena-goal": "Heal the villager! Stop the white ring on the green one.",
			"arena-hint": "Click when the white reaches the green",
		},
		Arena: steadyArena(), Start: startSteady,
	}
}

type steady struct {
	turns
	marks [steadyRings]int
	// stopped is the radius at which the last ring ended.
	stopped int
}

func startSteady(env *minigames.Env) minigames.Game {
	s, plan := &steady{}, make([]turn, steadyRings)
	for i := range plan {
		plan[i] = turn{pause: steadyPause, span: atSpeed(env, env.Rand.Wait(1500, 3000))}
		s.marks[i] = env.Rand.Between(20, 60)
		if env.Rules >= 2 {
			plan[i].rest = env.Rand.Wait(0, longestRingRest)
		}
	}
	s.turns = newTurns(env, plan, steadyMaxError)
	return s
}

// reaches is when the current ring has a radius.
func (s *steady) reaches(radius int) millis {
	return s.deadline - (s.deadline-s.moves)*millis(radius)/widestRing
}

func (s *steady) Controls() minigames.Controls { return minigames.Controls{Press: true} }

func (s *steady) Advance(to millis) {
	for s.overdue(to) {
		s.stop(s.deadline, -1, 0, minigames.Feedback{})
	}
}

func (s *steady) Input(in minigames.Input) {
	if in.At < s.start {
		return
	}
	span, mark := s.deadline-s.moves, s.marks[s.current()]
	radius := min(int((widestRing*(s.deadline-in.At)+span/2)/span), widestRing)
	off := kit.Abs(radius - mark)
	feedback := minigames.Feedback{Grade: gradeOf(off, 2, 7, steadyMaxError/2), Error: in.At - s.reaches(mark)}
	s.stop(in.At, radius, max(steadyMaxError-off, 0), feedback)
}

func (s *steady) stop(at millis, radius, credit int, feedback minigames.Feedback) {
	s.stopped = radius
	feedback.Box, feedback.Sound = minigames.Around(520, 458, 280, 40), kit.Sound("entity.villager.hurt", 1)
	if feedback.Grade != minigames.Miss {
		feedback.Sound = kit.Sound("block.note_block.chime", 0.6+0.3*float64(feedback.Grade))
	}
	s.env.Event(s.current(), radius, s.marks[s.current()])
	s.env.Tell(feedback)
	s.settle(at, credit)
}

func (s *steady) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	errors := [...][2]int{
		minigames.Miss: {18, 32}, minigames.OK: {8, 15}, minigames.Good: {3, 7}, minigames.Perfect: {0, 0},
	}[grade]
	mark, off := s.marks[s.current()], jitter.Between(errors[0], errors[1])
	if off < mark && jitter.Below(2) == 0 {
		off = -off
	}
	return kit.Attempt(kit.PressAt(s.reaches(mark + off)))
}

func (s *steady) Draw(now millis, scene *minigames.Scene) {
	ring, settled := s.shown(now, ringShown)
	scene.Status = kit.RoundStatus(ring, steadyRings)
	s.drawTent(scene, settled && !s.won(ring))
	s.drawResults(scene, 520, 508, "golden_apple")
	circle := func(radius int) minigames.Box {
		return minigames.Around(520, 285, float64(2*radius), float64(2*radius))
	}
	scene.Ring("mark", 0, circle(s.marks[ring]), 8, kit.Gold)
	scene.Icon("cure", 0, circle(s.marks[ring]*3/5), "glistering_melon_slice")
	shrinking := scene.Ring("ring", 0, circle(max(s.stopped, 0)), 4, kit.White).On(9)
	if !settled {
		kit.Path{From: circle(widestRing), To: circle(0), Start: s.moves, End: s.deadline}.Move(shrinking, now)
		scene.Cue(s.start, kit.Sound("block.note_block.basedrum", 0.7))
	} else if s.won(ring) {
		drawSparks(scene, ring, 180, 200, kit.Green, s.ended, now)
	}
}

// drawTent draws the patient, whose colour comes back with the score.
func (s *steady) drawTent(scene *minigames.Scene, wincing bool) {
	health := s.Tally().Points / 10
	drawRects(scene, "tent",
		rect{0, 60, 800, 420, 0xe6dcc4, 1}, rect{0, 480, 800, 60, kit.Brown, 1}, rect{366, 136, 308, 344, plank, 2},
		rect{376, 146, 288, 334, 0x1d3440, 3}, rect{60, 220, 240, 260, bark, 2},
		rect{84, 236, 192, 100, kit.White, 3}, rect{50, 392, 260, 108, 0xc23b3b, 9},
		rect{50, 376, 260, 24, kit.White, 10}, rect{690, 250, 96, 10, plank, 2}, rect{690, 380, 96, 10, plank, 2},
		rect{70, 142, 220, 26, kit.Black, 2}, rect{74, 146, 2.12 * float64(health), 18, kit.Red, 3})
	drawAwning(scene, kit.Red)
	scene.Text("health", 0, kit.Box(26, 136, 40, 38), kit.Red, minigames.Literal("♥"))
	scene.Icon("shelf", 0, kit.Box(706, 186, 64, 64), "honey_bottle")
	scene.Icon("shelf", 1, kit.Box(706, 316, 64, 64), "golden_apple")
	drawVillager(scene, 124, 200, 14, kit.Mix(0x86a870, skin, health), health >= 50 && !wincing)
}
