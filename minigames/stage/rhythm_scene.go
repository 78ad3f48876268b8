package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// From the top: a rig with the title, which hides new notes, the lanes, the line, and a deck of keys that hides old
// ones.
const (
	fieldTop, laneTop, lineY, deckTop, fieldBottom = 60.0, 100.0, 440.0, 484.0, 540.0

	padLit minigames.Millis = 160
	// shownErrors is how many of the latest hits the early-late bar marks.
	shownErrors = 6

	// Whatever is written on the lanes lies under the notes.
	writingLayer = 3
	noteLayer    = 7
	coverLayer   = 9
)

func laneColor(lane int) minigames.Color {
	return [maxLanes]minigames.Color{kit.Pink, kit.Sky, kit.Green, kit.Orange, kit.Purple}[lane]
}

// lane is the box for part of one lane.
func (g *rhythm) lane(lane int, top, height float64) minigames.Box {
	width := [maxLanes]float64{380, 250, 192, 144, 116}[len(g.keys)-1]
	return kit.Box((minigames.Width+width*float64(2*lane-len(g.keys)))/2, top, width, height)
}

// wordBox is where a grade shows: under the crosshair, and over the line.
func wordBox() minigames.Box { return minigames.Around(minigames.Width/2, 350, 360, 40) }

// shortTitle cuts a title to what can be read across the board.
func shortTitle(title string) string {
	const most = 56
	if letters := []rune(title); len(letters) > most {
		return string(letters[:most-3]) + "..."
	}
	return title
}

func (g *rhythm) DrawScenery(scene *minigames.Scene) {
	scene.Status = minigames.Say("notes").With("hits", g.hits).With("notes", len(g.notes.Chart()))
	g.drawBackdrop(scene)
	g.drawLaneMarks(scene)
	g.drawStreak(scene)
	g.drawErrorBar(scene)
}

func (g *rhythm) Draw(now minigames.Millis, scene *minigames.Scene) {
	g.drawLanes(scene)
	played := kit.Path{From: sideGauge(0, 0), To: sideGauge(0, 1), End: g.length}
	played.Move(scene.Rect("progress", 0, played.From, kit.Sky).On(3), now)
	g.drawNotes(now, scene)
}

// sideGauge is the filled part of the gauge on the left, 0, or the right, 1.
func sideGauge(side int, full float64) minigames.Box {
	const bottom, height = 400, 240
	return kit.Box(44+690*float64(side), bottom-height*full, 22, height*full)
}

func (g *rhythm) drawBackdrop(scene *minigames.Scene) {
	glow := [...]minigames.Color{0x221a3d, 0x35205c, 0x55215f}[bonusLevel(g.streak)]
	scene.Rect("hall", 0, minigames.Field(), glow)
	scene.Rect("rig", 0, kit.Box(0, fieldTop, minigames.Width, laneTop-fieldTop), 0x181428).On(coverLayer)
	scene.Rect("deck", 0, kit.Box(0, deckTop, minigames.Width, fieldBottom-deckTop), 0x3b2a22).On(coverLayer)
	if g.title != "" {
		scene.Text("title", 0, kit.Box(12, fieldTop+7, minigames.Width-24, 28), kit.White, minigames.Literal(g.title))
	}
	for side, caption := range [...]string{"song", "bonus"} {
		gauge := sideGauge(side, 1)
		x, _ := gauge.Centre()
		scene.Text("caption", side, minigames.Around(x, 134, 96, 22), kit.Grey, minigames.Say(caption))
		scene.Rect("gauge", side, gauge.Inset(-3), kit.Black).On(2)
	}
	scene.Icon("disc", 0, minigames.Around(55, lineY, 56, 56), "music_disc_cat")
}

func (g *rhythm) drawLaneMarks(scene *minigames.Scene) {
	for lane, key := range g.keys {
		scene.Text("key-name", lane, narrow(g.lane(lane, deckTop+10, 36), 9), kit.Black, kit.KeyName(key))
		// Chat can cover the deck for some seconds, but does not reach this high.
		scene.Text("lane-name", lane, narrow(g.lane(lane, laneTop+12, 36), 9), laneColor(lane), kit.KeyName(key)).
			On(writingLayer)
	}
	line := g.lane(0, lineY-2, 4)
	line.W *= float64(len(g.keys))
	scene.Rect("line", 0, narrow(line, -8), kit.White).On(4)
}

func (g *rhythm) drawLanes(scene *minigames.Scene) {
	for lane := range g.keys {
		color, press := laneColor(lane), g.presses[lane]
		track, pad, keycap := kit.Mix(0x07070c, color, 10), kit.Mix(kit.Black, color, 42), minigames.Color(0xe8eaf2)
		if (g.clock < press.litUntil || g.holds[lane].points > 0) && !g.env.Over() {
			pad, keycap = kit.Slate, kit.Grey
			if press.grade != minigames.Miss {
				pad, keycap = kit.Mix(color, kit.White, 25*int(press.grade)), color
				size := 22 + 10*float64(press.grade)
				spark := kit.Middle(g.lane(lane, lineY-26, 52), size, size)
				scene.Icon("spark", lane, spark, "nether_star").On(coverLayer)
			}
		}
		scene.Rect("track", lane, narrow(g.lane(lane, laneTop, deckTop-laneTop), 2), track).On(2).AsTarget()
		scene.Rect("pad", lane, narrow(g.lane(lane, lineY-22, 44), 2), pad).On(3)
		scene.Rect("key", lane, narrow(g.lane(lane, deckTop+6, 44), 5), keycap).On(coverLayer + 1)
	}
}

func (g *rhythm) drawStreak(scene *minigames.Scene) {
	const middle = minigames.Width / 2
	level := bonusLevel(g.streak)
	color := [...]minigames.Color{kit.White, kit.Orange, kit.Gold}[level]
	if g.streak > 1 {
		scene.Text("caption", 2, minigames.Around(middle, 204, 160, 20), kit.Grey, minigames.Say("streak")).
			On(writingLayer)
		scene.Text("streak", 0, minigames.Around(middle, 250, 240, 68), color, minigames.Number(g.streak)).
			On(writingLayer)
	}
	multiplier := minigames.Literal([...]string{"x1", "x1.5", "x2"}[level])
	scene.Text("multiplier", 0, minigames.Around(745, lineY, 92, 44), color, multiplier)
	scene.Rect("charge", 0, sideGauge(1, float64(min(g.streak, doubleStreak))/doubleStreak), color).On(3)
}

// drawErrorBar marks the latest hits on a scale of the windows, with the newest tallest.
func (g *rhythm) drawErrorBar(scene *minigames.Scene) {
	const middle, y, reach = minigames.Width / 2, 394, 100
	windows := g.notes.Windows()
	scale := reach / float64(windows.OK)
	scene.Text("caption", 3, minigames.Around(middle-reach-45, y, 78, 18), kit.Grey, minigames.Say("early")).
		Aligned(minigames.Right).On(writingLayer)
	scene.Text("caption", 4, minigames.Around(middle+reach+45, y, 78, 18), kit.Grey, minigames.Say("late")).
		Aligned(minigames.Left).On(writingLayer)
	edges := [...]minigames.Millis{
		-windows.OK, -windows.Good, -windows.Perfect, windows.Perfect, windows.Good, windows.OK,
	}
	for i, edge := range edges[:len(edges)-1] {
		band := kit.Box(middle+float64(edge)*scale, y-3, float64(edges[i+1]-edge)*scale, 6)
		color := gradeColor(minigames.Perfect - minigames.Grade(kit.Abs(i-2)))
		scene.Rect("window", i, band, kit.Mix(kit.Black, color, 65)).On(writingLayer)
	}
	for hit := max(g.hits-shownErrors, 0); hit < g.hits; hit++ {
		height := 14.0
		if hit == g.hits-1 {
			height = 30
		}
		mark := minigames.Around(middle+float64(g.errors[hit%shownErrors])*scale, y, 3, height)
		scene.Rect("error", hit%shownErrors, mark, kit.White).On(writingLayer + 1)
	}
}

// narrow narrows a box by a margin on its left and right.
func narrow(b minigames.Box, margin float64) minigames.Box {
	return kit.Box(b.X+margin, b.Y, b.W-2*margin, b.H)
}
