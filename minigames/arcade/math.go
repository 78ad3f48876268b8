package arcade

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func mathGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "math", Name: "Math", Family: minigames.Arcade, Icon: "writable_book", Rules: 1, Secret: true,
		Settings: targetSetting("The right answers that win.", 10, 1, 80, [3]string{"12", "14", "16"}),
		Events:   []string{"sum_index", "given", "correct"},
		Quickest: 450,
		Texts: map[string]string{
			"goal":     "Solve as many sums as you can in one minute!",
			"controls": "Click the numbers, then the green tick. Or type the answer in chat.",
			"scoring":  "Fill the bar with right answers to win.",
			"hint":     "Click your answer, then the green tick",
			"progress": "Right {done}/{of}",
			"right":    "Correct!",
			"wrong":    "Not quite!",
			"enough":   "Goal reached! Keep going!",
		},
		Prize:    minigames.Prize{Points: 15, ShortestGame: 20_000},
		TieBreak: minigames.ByReaction, Start: startMath,
	}
}

const (
	mathLength  minigames.Millis = 60_000
	mathRefused minigames.Millis = 65_000
	// mathPenalty is the wait after a wrong answer, which makes guessing slower than thinking.
	mathPenalty minigames.Millis = 1500

	mathDigits = 3

	// mathKeys are the pad's keys, row by row.
	mathKeys                = "123456789<0="
	eraseKey, enterKey byte = '<', '='
)

type sum struct {
	text   string
	answer int
}

// newSum makes the sums harder as the index grows. Every answer is a whole number from 1 to 144.
func newSum(index int, rand *minigames.Rand) sum {
	most, table := min(9+3*index, 60), min(4+index/2, 12)
	kind := rand.Below(min(2+index/2, 4))
	if kind < 2 {
		a, b := rand.Between(2, most), rand.Between(2, most/2+5)
		if kind == 0 {
			return sum{fmt.Sprintf("%d + %d", a, b), a + b}
		}
		return sum{fmt.Sprintf("%d - %d", a+b, b), a}
	}
	a, b := rand.Between(2, table), rand.Between(2, max(table, 9))
	if kind == 2 {
		return sum{fmt.Sprintf("%d × %d", a, b), a * b}
	}
	return sum{fmt.Sprintf("%d ÷ %d", a*b, a), b}
}

type maths struct {
	base
	sum          sum
	entry        string
	asked, right int
	// Until start, the board shows the last sum and what was answered.
	start               minigames.Millis
	lastText, lastEntry string
	lastRight           bool
}

func startMath(env *minigames.Env) minigames.Game {
	return &maths{base: newBase(env), sum: newSum(0, env.Rand)}
}

func mathPad() kit.Grid {
	return kit.Grid{Area: kit.Box(470, 80, 312, 440), Columns: 3, Rows: 4, Gap: 10}
}

func (g *maths) Controls() minigames.Controls { return minigames.Controls{Point: true, Typed: true} }

// Length is the whole minute even once the target is met, so that a quick win is never too short to be paid.
func (g *maths) Length() (shortest, longest minigames.Millis) { return mathLength, mathLength }

func (g *maths) Input(in minigames.Input) {
	if in.At < g.start {
		return
	}
	if in.Kind == minigames.Typed {
		g.submit(strings.TrimSpace(in.Text))
		return
	}
	index, ok := mathPad().At(in)
	if !ok {
		return
	}
	switch key := mathKeys[index]; {
	case key == enterKey:
		g.submit(g.entry)
		return
	case key == eraseKey:
		g.entry = g.entry[:max(len(g.entry)-1, 0)]
	case len(g.entry) < mathDigits:
		g.entry += mathKeys[index : index+1]
	}
	g.env.Sound(click())
}

// submit judges an answer. What is not a number that the pad could give costs nothing.
func (g *maths) submit(entry string) {
	given, err := strconv.Atoi(entry)
	if err != nil || given < 0 || given > 999 {
		g.env.Sound(kit.Sound("block.note_block.bass", 0.8))
		return
	}
	g.lastText, g.lastEntry, g.lastRight = g.sum.text, strconv.Itoa(given), given == g.sum.answer
	g.env.Event(g.asked, given, oneIf(g.lastRight))
	g.right += oneIf(g.lastRight)
	right := minigames.Feedback{Grade: minigames.Perfect, Error: g.clock - g.start}
	g.start = g.clock + minigames.Breather
	switch {
	case !g.lastRight:
		g.start = g.clock + mathPenalty
		g.tell(minigames.Miss, "wrong", kit.Sound("entity.villager.no", 1))
	case g.right == g.target:
		g.won = true
		right.Label, right.Sound = minigames.Say("enough"), kit.Sound("entity.player.levelup", 1)
		g.env.Tell(right)
	default:
		right.Label, right.Sound = minigames.Say("right"), kit.Sound("entity.villager.yes", 1.2)
		g.env.Tell(right)
	}
	g.asked++
	g.sum, g.entry = newSum(g.asked, g.env.Rand), ""
}

func (g *maths) Tally() minigames.Tally {
	tally := g.tally(g.right, g.target, 10*g.right)
	if g.clock > mathRefused {
		tally.Refused = fmt.Sprintf("the run lasted %d ms, over the limit of %d", g.clock, mathRefused)
	}
	return tally
}

func (g *maths) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Status = progress(g.right, g.target)
	drawWall(scene, 0x6b4f2e)
	slate := kit.Box(34, 96, 410, 316)
	scene.Rect("frame", 0, slate.Inset(-12), oak).On(panelLayer)
	scene.Rect("slate", 0, slate, 0x21402f).On(edgeLayer)
	scene.Rect("line", 0, kit.Box(150, 364, 200, 6), kit.White).On(faceLayer)
	drawMeter(scene, kit.Box(84, 464, 312, 36), g.right, g.target, "emerald")
	scene.Icon("book", 0, kit.Box(22, 458, 48, 48), "writable_book")

	text, entry, color := g.sum.text, g.entry, kit.Gold
	if now < g.start {
		mark := "✘"
		text, entry, color = g.lastText, g.lastEntry, kit.Red
		if g.lastRight {
			mark, color = "✔", kit.Green
		}
		scene.Text("mark", 0, kit.Box(362, 286, 70, 64), color, minigames.Literal(mark))
	} else if entry == "" {
		entry, color = "?", kit.Grey
	}
	scene.Text("sum", 0, kit.Box(54, 132, 370, 90), kit.White, minigames.Literal(text))
	scene.Text("equals", 0, kit.Box(70, 274, 70, 84), kit.White, minigames.Literal("="))
	scene.Text("entry", 0, kit.Box(150, 274, 200, 84), color, minigames.Literal(entry))

	for index := range len(mathKeys) {
		label, color := mathKeys[index:index+1], paper
		switch label[0] {
		case eraseKey:
			label, color = "←", kit.Orange
		case enterKey:
			label, color = "✔", kit.Green
		}
		drawButton(scene, "key", index, mathPad().Cell(index), color, minigames.Literal(label))
	}
}

func (g *maths) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	answer := g.sum.answer
	if grade == minigames.Miss {
		answer += jitter.Between(1, 3)
	}
	var keys []minigames.Box
	for _, key := range strconv.Itoa(answer) + string(enterKey) {
		keys = append(keys, mathPad().Cell(strings.IndexRune(mathKeys, key)))
	}
	return clicks(g.start+thinkTimes{4000, 4800, 3400, 1400}.think(grade, jitter), jitter, keys...)
}
