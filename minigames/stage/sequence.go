package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/internal/recall"
	"github.com/contesthall/contesthall/minigames/kit"
)

func sequenceGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "sequence", Name: "Sequence Building", Family: minigames.Stage, Icon: "enchanted_book",
		Rules: 1, Secret: true,
		Aliases: []string{"sequence_building"},
		Settings: []minigames.Setting{
			roundsSetting("rounds"),
			{
				Key: "sequence-length", Default: "5", Min: firstLength, Max: 10,
				Help: "the most steps that a pattern has", Harder: [3]string{"6", "7", ""},
			},
			{
				Key: "memory-time", Kind: minigames.MillisSetting, Default: "3000", Min: 1500, Max: 10_000,
				Help: "how long a pattern is shown", Harder: [3]string{"2700", "2400", "1900"},
			},
		},
		Events: []string{"round", "errors", "in_time"},
		Texts: map[string]string{
			"goal":     "Remember the row of gems, then build it again!",
			"controls": "Press each gem's key, or click the gem.",
			"scoring":  "No mistakes: 200. Finish in time: +50%.",
			"hint":     "Watch first, then press the gems from left to right",
			"watch":    "Remember this!",
			"repeat":   "Your turn!",
			"outcome":  "Mistakes: {errors}   +{points}",
		},
		Start: startSequence,
	}
}

const (
	firstLength = 3

	entryTime    minigames.Millis = 6000
	sequenceRest minigames.Millis = 1300
	// earlyGrace accepts an answer made just as the pattern hides, which network jitter can time a little early.
	earlyGrace minigames.Millis = 120
)

// pattern is one round.
type pattern struct {
	recall.Round
	shown, opens minigames.Millis
	settled      bool
	grade        minigames.Grade
	points       int
}

func (p *pattern) closes() minigames.Millis { return p.opens + entryTime }

func (p *pattern) errors() int { return len(p.Steps) - p.Right() }

type sequence struct {
	env             *minigames.Env
	rounds, longest int
	memory          minigames.Millis
	// played holds the rounds so far, and its last is the current one.
	played []pattern
	points int
	// clock is the rules clock.
	clock minigames.Millis
}

func startSequence(env *minigames.Env) minigames.Game {
	g := &sequence{
		env: env, rounds: env.Settings.Int("rounds"),
		longest: env.Settings.Int("sequence-length"), memory: env.Settings.Millis("memory-time"),
	}
	g.plan(nil, 0)
	return g
}

func (g *sequence) current() *pattern { return &g.played[len(g.played)-1] }

// latestShown is when a round is shown if each before it takes all its time.
func (g *sequence) latestShown(round int) minigames.Millis {
	return minigames.Millis(round) * (g.memory + entryTime)
}

// plan extends steps, or replaces them at full length. A round that is shown after it was due has less time on show.
func (g *sequence) plan(steps []int, shown minigames.Millis) {
	length := min(firstLength+len(g.played), g.longest)
	if len(steps) == length {
		steps = nil
	}
	opens := min(shown, g.latestShown(len(g.played))) + g.memory
	every := (opens - shown) * 3 / 5 / minigames.Millis(length)
	steps = recall.Extend(steps, length, kit.DirectionCount, g.env.Rand)
	round := recall.Round{Steps: steps, Start: shown + every/2, Every: every, Lit: every * 3 / 4}
	g.played = append(g.played, pattern{Round: round, shown: shown, opens: opens})
}

func (g *sequence) Controls() minigames.Controls {
	areas := make([]minigames.Box, kit.DirectionCount)
	for gem := range areas {
		areas[gem] = gemPad(gem, 0)
	}
	return minigames.Controls{Lanes: kit.DirectionKeys(), LaneAreas: areas}
}

func (g *sequence) Length() (shortest, longest minigames.Millis) {
	return minigames.Millis(g.rounds) * (g.memory - earlyGrace), g.latestShown(g.rounds)
}

func patternPoints(grade minigames.Grade, inTime bool) int {
	points := gradePoints{0, 50, 100, 200}[grade]
	if inTime {
		points += points / 2
	}
	return points
}

func (g *sequence) Tally() minigames.Tally {
	return tally(g.points, g.rounds*patternPoints(minigames.Perfect, true))
}

func (g *sequence) Advance(to minigames.Millis) {
	g.clock = to
	for !g.env.Over() && g.current().closes() < to {
		g.settle(g.current().closes())
	}
}

func (g *sequence) Input(in minigames.Input) {
	p := g.current()
	if in.At < p.opens-earlyGrace {
		return
	}
	if p.Enter(in.Lane, in.At) {
		g.env.Sound(recall.Chime(in.Lane))
	} else {
		g.env.Sound(kit.Sound("block.note_block.bass", 0.6))
	}
	if p.Done() {
		g.settle(in.At)
	}
}

func (g *sequence) settle(at minigames.Millis) {
	p, inTime := g.current(), 0
	p.settled, p.grade = true, max(minigames.Perfect-minigames.Grade(p.errors()), minigames.Miss)
	p.points = patternPoints(p.grade, p.Done())
	g.points += p.points
	if p.Done() {
		inTime = 1
	}
	g.env.Event(len(g.played)-1, p.errors(), inTime)
	g.env.Tell(minigames.Feedback{Grade: p.grade})
	if len(g.played) == g.rounds {
		g.env.End(at)
		return
	}
	g.plan(p.Steps, max(at+minigames.Breather, min(at+sequenceRest, g.latestShown(len(g.played)))))
}

func (g *sequence) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	p := g.current()
	at, mistakes := p.opens+jitter.Wait(100, 400), int(minigames.Perfect-grade)
	inputs := make([]minigames.Input, len(p.Steps))
	for step := range inputs {
		at += jitter.Wait(280, 520)
		wrong := jitter.Below(len(inputs)-step) < mistakes
		if wrong {
			mistakes--
		}
		inputs[step] = kit.LaneAt(p.Answer(step, kit.DirectionCount, !wrong, jitter), at)
	}
	return minigames.Attempt{Inputs: inputs}
}

// gemPad is where a gem's button is. The four are laid out like W, A, S and D on a keyboard.
func gemPad(gem int, gap float64) minigames.Box {
	keyboard := kit.Grid{Area: kit.Box(190, 316, 420, 216), Columns: 3, Rows: 2, Gap: gap}
	return keyboard.Cell([kit.DirectionCount]int{1, 3, 4, 5}[gem])
}

func (g *sequence) Draw(now minigames.Millis, scene *minigames.Scene) {
	round := len(g.played) - 1
	if now < g.played[round].shown {
		round = max(round-1, 0)
	}
	p := &g.played[round]
	scene.Status = kit.RoundStatus(round, g.rounds)
	drawStudy(scene)
	for i := range g.rounds {
		drawMedalSlot(scene, i, g.rounds)
		if i < len(g.played) && g.played[i].settled {
			drawMedal(scene, i, g.rounds, g.played[i].grade)
		}
	}

	banner, full, empty := kit.Box(170, 120, 460, 38), kit.Box(150, 284, 500, 12), kit.Box(400, 284, 0, 12)
	lit := -1
	switch {
	case p.settled:
		outcome := minigames.Say("outcome").With("errors", p.errors()).With("points", p.points)
		scene.Text("banner", 0, banner, gradeColor(p.grade), outcome)
	case now < p.opens:
		scene.Text("banner", 0, banner, kit.Sky, minigames.Say("watch"))
		bar := scene.Rect("memory-left", round, full, kit.Sky).On(4)
		kit.Path{From: full, To: empty, Start: p.shown, End: p.opens}.Move(bar, now)
		lit = p.Flashing(now)
		p.Cue(scene)
	default:
		scene.Text("banner", 0, banner, kit.Gold, minigames.Say("repeat"))
		bar := scene.Rect("entry-left", round, full, kit.Gold).On(4)
		kit.Path{From: full, To: empty, Start: p.opens, End: p.closes()}.Move(bar, now)
		scene.Cue(p.opens, kit.Sound("item.book.page_turn", 1))
	}
	if len(p.Entered) > 0 && g.clock < p.EnteredAt+padLit && !g.env.Over() {
		lit = p.Entered[len(p.Entered)-1]
	}
	p.drawRow(now, scene)
	drawGemPads(scene, lit)
}

// drawRow shows the pattern as it is revealed, then the answers as they come, and the pattern again once it is settled.
func (p *pattern) drawRow(now minigames.Millis, scene *minigames.Scene) {
	width := min(104, 620/float64(len(p.Steps)))
	for step, gem := range p.Steps {
		slot := minigames.Around((minigames.Width+width*float64(2*step+1-len(p.Steps)))/2, 210, width-8, 88)
		answered := step < len(p.Entered)
		revealed := now < p.opens && now >= p.Start+minigames.Millis(step)*p.Every
		if !p.settled && !answered && !revealed {
			scene.Rect("slot", step, slot, kit.Navy).On(4)
			if now >= p.opens {
				color := kit.Grey
				if step == len(p.Entered) {
					color = kit.Gold
				}
				scene.Text("slot-key", step, kit.Middle(slot, 44, 44), color, minigames.Literal("?"))
			}
			continue
		}
		if answered && !p.settled {
			gem = p.Entered[step]
		}
		item, color := recall.Gem(gem)
		scene.Rect("slot", step, slot, kit.Mix(kit.Black, color, 60)).On(4)
		scene.Icon("slot-gem", step, kit.Middle(kit.Box(slot.X, slot.Y+4, slot.W, 54), 52, 52), item)
		key := kit.KeyName(minigames.Button(gem))
		scene.Text("slot-key", step, kit.Box(slot.X, slot.Y+58, slot.W, 28), kit.White, key)
		if answered && p.Entered[step] != p.Steps[step] || p.settled && !answered {
			scene.Icon("slip", step, kit.Middle(kit.Box(slot.X, 254, slot.W, 28), 28, 28), "barrier")
		}
	}
}

func drawGemPads(scene *minigames.Scene, lit int) {
	for gem := range kit.DirectionCount {
		item, color := recall.Gem(gem)
		pad, face, letter := gemPad(gem, 12), kit.Mix(kit.Black, color, 40), kit.White
		if gem == lit {
			face, letter = kit.Mix(color, kit.White, 45), kit.Black
		}
		scene.Rect("pad-edge", gem, pad, color).On(4).AsTarget()
		scene.Rect("pad", gem, pad.Inset(5), face).On(5)
		scene.Icon("gem", gem, kit.Box(pad.X+10, pad.Y+16, 64, 64), item)
		scene.Text("key-name", gem, kit.Box(pad.X+78, pad.Y+24, 42, 48), letter, kit.KeyName(minigames.Button(gem)))
	}
}

// drawStudy is a desk between bookshelves.
func drawStudy(scene *minigames.Scene) {
	scene.Rect("wall", 0, kit.Box(0, fieldTop, minigames.Width, 246), 0x1c2a33)
	scene.Rect("desk", 0, kit.Box(0, 306, minigames.Width, 234), 0x4a3222)
	scene.Rect("desk-edge", 0, kit.Box(0, 302, minigames.Width, 8), 0x7a5433).On(2)
	for side, x := range [...]float64{44, 756} {
		for shelf, y := range [...]float64{190, 262} {
			scene.Icon("shelf", 2*side+shelf, minigames.Around(x, y, 72, 72), "bookshelf")
		}
	}
	scene.Icon("book", 0, kit.Box(50, 385, 88, 88), "enchanted_book")
	scene.Icon("lantern", 0, kit.Box(662, 385, 88, 88), "lantern")
}
