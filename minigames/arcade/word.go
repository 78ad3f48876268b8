package arcade

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func wordGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "word", Name: "Word", Family: minigames.Arcade, Icon: "name_tag", Rules: 1, Secret: true,
		Settings: targetSetting("The words to unscramble.", 5, 1, 20, [3]string{"6", "7", "8"}),
		Events:   []string{"word_index", "letters", "outcome"},
		Quickest: 1150,
		Texts: map[string]string{
			"goal":     "The letters are mixed up. What is the word?",
			"controls": "Click the letters in order, or type the word in chat.",
			"scoring":  "Fill the bar with words before the time runs out.",
			"hint":     "Click the letters in order. Stuck? Skip it!",
			"progress": "Words {done}/{of}",
			"back":     "Undo",
			"skip":     "Skip",
			"right":    "You got it!",
			"wrong":    "Not on our list. Try again!",
			"letters":  "Use just these letters, all of them",
			"skipped":  "Skipped",
			"no-words": "The word list has nothing to scramble",
		},
		Words: builtInWords,
		Prize: minigames.Prize{Points: 10, ShortestGame: 10_000},
		Start: startWord,
	}
}

const (
	wordLength minigames.Millis = 120_000
	skipCost   minigames.Millis = 2000
)

// The outcomes in events.
const (
	guessedWrong = iota
	guessedRight
	skipped
)

// unscramble never holds an answer: a guess is right if it is listed and has the scramble's letters.
type unscramble struct {
	base
	// scramble is in lower case; picked indexes it.
	scramble string
	picked   []int
	dealt    []letterSet
	solved   int
	points   int
	// Until start the board shows the last word, if it was found.
	start minigames.Millis
	found string
}

func startWord(env *minigames.Env) minigames.Game {
	g := &unscramble{base: newBase(env)}
	g.deal(0)
	return g
}

// deal draws the next scramble. Their lengths go 4, 4, 5, 5, 6 and round again.
func (g *unscramble) deal(start minigames.Millis) {
	length := shortestWord + len(g.dealt)%5/2
	g.scramble, g.picked, g.start = randomScramble(g.env.Words, length, g.dealt, g.env.Rand), g.picked[:0], start
	g.dealt = append(g.dealt, lettersOf(g.scramble))
	if g.scramble == "" {
		g.lose("no-words")
	}
}

func letterRow(y float64, letters int) kit.Grid {
	const pitch = 112
	area := minigames.Around(minigames.Width/2, y, float64(pitch*letters), pitch)
	return kit.Grid{Area: area, Columns: letters, Rows: 1, Gap: 12}
}

func (g *unscramble) tray() kit.Grid { return letterRow(356, len(g.scramble)) }

func backButton() minigames.Box { return kit.Box(190, 452, 200, 70) }
func skipButton() minigames.Box { return kit.Box(410, 452, 200, 70) }

func (g *unscramble) Controls() minigames.Controls {
	return minigames.Controls{Point: true, Typed: true}
}

func (g *unscramble) Length() (shortest, longest minigames.Millis) { return 0, g.limit(wordLength) }

func (g *unscramble) Input(in minigames.Input) {
	switch index, onLetter := g.tray().At(in); {
	case in.At < g.start:
	case in.Kind == minigames.Typed:
		g.guess(strings.ToLower(strings.TrimSpace(in.Text)))
	case onLetter && !slices.Contains(g.picked, index):
		g.pick(index)
	case backButton().Contains(in.X, in.Y) && len(g.picked) > 0:
		g.picked = g.picked[:len(g.picked)-1]
		g.env.Sound(click())
	case skipButton().Contains(in.X, in.Y):
		g.record(skipped)
		g.tell(minigames.Miss, "skipped", kit.Sound("item.book.page_turn", 1))
		g.found = ""
		g.deal(in.At + skipCost)
	}
}

func (g *unscramble) pick(index int) {
	if g.picked = append(g.picked, index); len(g.picked) < len(g.scramble) {
		g.env.Sound(kit.Sound("block.wood.place", 0.8+float64(len(g.picked))/6))
		return
	}
	word := make([]byte, len(g.picked))
	for i, from := range g.picked {
		word[i] = g.scramble[from]
	}
	g.guess(string(word))
}

func (g *unscramble) guess(word string) {
	g.picked = g.picked[:0]
	switch {
	case lettersOf(word) != lettersOf(g.scramble):
		g.record(guessedWrong)
		g.tell(minigames.Miss, "letters", kit.Sound("entity.villager.no", 1))
	case !slices.Contains(g.env.Words, word):
		g.record(guessedWrong)
		g.tell(minigames.Miss, "wrong", kit.Sound("entity.villager.no", 1))
	default:
		g.record(guessedRight)
		g.solved++
		g.points += 10 * len(word)
		g.found = word
		if g.solved == g.target {
			g.win()
			return
		}
		g.tell(minigames.Perfect, "right", kit.Sound("block.enchantment_table.use", 1.2))
		g.deal(g.clock + minigames.Breather + 300)
	}
}

func (g *unscramble) record(outcome int) { g.env.Event(len(g.dealt)-1, len(g.scramble), outcome) }

func (g *unscramble) Tally() minigames.Tally { return g.tally(g.solved, g.target, g.points) }

func capital(letter byte) minigames.Label {
	return minigames.Literal("ABCDEFGHIJKLMNOPQRSTUVWXYZ"[letter-'a':][:1])
}

func (g *unscramble) Draw(now minigames.Millis, scene *minigames.Scene) {
	const slotsY = 214
	scene.Status = progress(g.solved, g.target)
	drawWall(scene, 0x4a2f3a)
	scene.Icon("book", 0, kit.Box(160, 80, 48, 48), "name_tag")
	drawMeter(scene, kit.Box(220, 88, 360, 32), g.solved, g.target, "emerald")
	scene.Rect("page", 0, kit.Box(50, 146, 700, 136), paper).On(panelLayer)
	scene.Rect("shelf", 0, kit.Box(50, 406, 700, 18), kit.Brown).On(panelLayer)
	drawButton(scene, "back", 0, backButton(), kit.Orange, minigames.Say("back"))
	drawButton(scene, "skip", 0, skipButton(), kit.Sky, minigames.Say("skip"))

	if now < g.start || g.won {
		for i := range len(g.found) {
			at := letterRow(slotsY, len(g.found)).Cell(i)
			scene.Rect("slot", i, at, kit.Green).On(edgeLayer)
			scene.Text("slot-label", i, kit.Middle(at, 80, 60), kit.Black, capital(g.found[i]))
		}
		return
	}
	for i := range len(g.scramble) {
		at, color := letterRow(slotsY, len(g.scramble)).Cell(i), minigames.Color(0xd8cba6)
		if i < len(g.picked) {
			color = kit.Gold
			scene.Text("slot-label", i, kit.Middle(at, 80, 60), kit.Black, capital(g.scramble[g.picked[i]]))
		}
		scene.Rect("slot", i, at, color).On(edgeLayer)
		if !slices.Contains(g.picked, i) {
			drawButton(scene, "letter", i, g.tray().Cell(i), oak, capital(g.scramble[i]))
		}
	}
}

func (g *unscramble) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if g.givesUp(grade) {
		return minigames.Attempt{}
	}
	at := g.start + thinkTimes{9000, 10_000, 7000, 2000}.think(grade, jitter)
	if grade == minigames.Miss {
		return clicks(at, jitter, skipButton())
	}
	letters, left := lettersOf(g.scramble), []byte(g.scramble)
	answer := slices.IndexFunc(g.env.Words, func(word string) bool {
		return len(word) == len(left) && lettersOf(word) == letters
	})
	var aims []minigames.Box
	for _, letter := range []byte(g.env.Words[answer]) {
		index := slices.Index(left, letter)
		left[index] = 0
		aims = append(aims, g.tray().Cell(index))
	}
	return clicks(at, jitter, aims...)
}
