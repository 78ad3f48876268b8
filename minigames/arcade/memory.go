package arcade

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func memoryGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "memory", Name: "Memory", Family: minigames.Arcade, Icon: "bookshelf", Rules: 1, Secret: true,
		Settings: targetSetting("The tries allowed for finding every pair.", 20, 8, 100, [3]string{"18", "16", "15"}),
		Events:   []string{"first_card", "second_card", "matched"},
		Quickest: 450,
		Texts: map[string]string{
			"goal":     "Turn over two cards at a time and find the pairs!",
			"controls": "Aim at a card and click to turn it over.",
			"scoring":  "Find all eight pairs before your tries run out.",
			"hint":     "Click two cards. Remember what you see!",
			"progress": "Pairs {done}/{of}",
			"tries":    "Tries left",
			"pair":     "A pair!",
			"differ":   "No match",
			"spent":    "Out of tries!",
		},
		Prize: minigames.Prize{Points: 10, ShortestGame: 10_000},
		Start: startMemory,
	}
}

const (
	pairCount = 8
	cardCount = 2 * pairCount
	noCard    = -1

	// mismatchTime is how long two unlike cards stay up, unless another is turned first.
	mismatchTime minigames.Millis = 1200
	cardFlip     minigames.Millis = 150
)

type card struct {
	kind        int
	seen, found bool
}

type memory struct {
	base
	cards [cardCount]card
	// first and second are the cards of the latest try; the last of them was turned at turnedAt.
	first, second int
	turnedAt      minigames.Millis
	tries, pairs  int
}

func startMemory(env *minigames.Env) minigames.Game {
	g := &memory{base: newBase(env), first: noCard, second: noCard}
	for i := range g.cards {
		g.cards[i].kind = i / 2
	}
	env.Rand.Shuffle(cardCount, func(i, j int) { g.cards[i], g.cards[j] = g.cards[j], g.cards[i] })
	return g
}

func cardGrid() kit.Grid {
	return kit.Grid{Area: kit.Box(50, 76, 500, 448), Columns: 4, Rows: 4, Gap: 12}
}

func (g *memory) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (g *memory) Input(in minigames.Input) {
	index, ok := cardGrid().At(in)
	// The card turned last ignores a click while it is up, so that a double click wastes no try.
	justTurned := index == g.first && g.second == noCard || index == g.second && in.At < g.turnedAt+mismatchTime
	if !ok || g.cards[index].found || justTurned {
		return
	}
	g.cards[index].seen, g.turnedAt = true, in.At
	if g.first == noCard || g.second != noCard {
		g.first, g.second = index, noCard
		g.env.Sound(kit.Sound("item.book.page_turn", 1.2))
		return
	}
	g.second = index
	g.tries++
	matched := g.cards[g.first].kind == g.cards[index].kind
	g.cards[g.first].found, g.cards[index].found = matched, matched
	g.pairs += oneIf(matched)
	g.env.Event(g.first, index, oneIf(matched))
	switch {
	case g.pairs == pairCount:
		g.win()
	case g.tries == g.target:
		g.lose("spent")
	case matched:
		g.tell(minigames.Perfect, "pair", kit.Sound("block.note_block.chime", 0.8+float64(g.pairs)/8))
	default:
		g.tell(minigames.Miss, "differ", kit.Sound("item.book.put", 0.8))
	}
}

func (g *memory) Tally() minigames.Tally {
	return g.tally(g.pairs, pairCount, 50*g.pairs+10*(g.target-g.tries)*oneIf(g.won))
}

func (g *memory) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Status = progress(g.pairs, pairCount)
	drawWall(scene, 0x1f4d3c)
	items := [pairCount]string{
		"diamond", "apple", "gold_ingot", "ender_eye", "bow", "emerald", "writable_book", "nether_star",
	}
	turned, latest := g.animationStart(g.turnedAt, now), g.second
	if latest == noCard {
		latest = g.first
	}
	trying := g.second == noCard || now < turned+mismatchTime
	for index, c := range g.cards {
		at := cardGrid().Cell(index)
		if !c.found && (!trying || index != g.first && index != g.second) {
			drawButton(scene, "back", index, at, kit.Purple, minigames.Literal("?"))
			continue
		}
		edge, face := kit.Gold, kit.Slate
		if c.found {
			edge, face = kit.Green, 0x2c6b52
		}
		scene.Rect("card", index, at, edge).On(edgeLayer)
		front := scene.Rect("front", index, at.Inset(5), face).On(faceLayer)
		if index == latest {
			flip := kit.Path{
				From: kit.Middle(at, 20, front.Box.H), To: front.Box, Start: turned, End: turned + cardFlip,
			}
			flip.Move(front, now)
		}
		scene.Icon("picture", index, kit.Middle(at, 72, 72), items[c.kind])
	}

	left := g.target - g.tries
	scene.Rect("sign", 0, kit.Box(586, 170, 186, 250), oak).On(panelLayer)
	scene.Rect("sign", 1, kit.Box(594, 178, 170, 234), kit.Black).On(edgeLayer)
	scene.Icon("eye", 0, kit.Box(647, 192, 64, 64), "ender_eye")
	scene.Text("tries", 0, kit.Box(602, 270, 154, 28), kit.White, minigames.Say("tries"))
	color := kit.Gold
	if left <= pairCount-g.pairs && !g.won {
		color = kit.Red
	}
	scene.Text("left", 0, kit.Box(602, 312, 154, 84), color, minigames.Number(left))
}

// Attempt plays with a flawless memory of the cards that it has seen; a miss forgets.
func (g *memory) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	// choose is a card still in play, other than skip, that fits; or noCard.
	from := jitter.Below(cardCount)
	choose := func(skip int, fits func(index int, c card) bool) int {
		for i := range cardCount {
			if index := (from + i) % cardCount; index != skip && !g.cards[index].found && fits(index, g.cards[index]) {
				return index
			}
		}
		return noCard
	}
	knownTwin := func(of int) int {
		return choose(of, func(_ int, c card) bool { return c.seen && c.kind == g.cards[of].kind })
	}
	unseen := func(_ int, c card) bool { return !c.seen }

	first := choose(g.second, func(index int, c card) bool { return c.seen && knownTwin(index) != noCard })
	if first == noCard {
		first = choose(noCard, unseen)
	}
	second := noCard
	if grade == minigames.Miss {
		second = choose(first, func(_ int, c card) bool { return c.kind != g.cards[first].kind })
	}
	if second == noCard {
		second = knownTwin(first)
	}
	if second == noCard {
		second = choose(first, unseen)
	}
	at := g.clock + thinkTimes{1900, 1900, 1500, 1000}.think(grade, jitter)
	return clicks(at, jitter, cardGrid().Cell(first), cardGrid().Cell(second))
}
