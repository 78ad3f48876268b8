package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// From the top: a lighting rig that hides new notes, the lanes, the line, and a deck of keys that hides old ones.
const (
	fieldTop, laneTop, lineY, deckTop, fieldBottom = 60.0, 124.0, 440.0, 484.0, 540.0

	noteHeight = 24.0
	// onLine is the top of a note at its time.
	onLine    = lineY - noteHeight/2
	fallSpeed = 0.24
	// hiddenFor is how long a note is behind the rig at least, since a client shows a new shape standing still.
	hiddenFor minigames.Millis = 160
	padLit    minigames.Millis = 160
	// maxFalling bounds the shapes of a crowded chart at a slow speed.
	maxFalling = 60

	noteLayer  = 5
	coverLayer = 7
)

func laneColor(lane int) minigames.Color {
	return [maxLanes]minigames.Color{kit.Pink, kit.Sky, kit.Green, kit.Orange, kit.Purple}[lane]
}

// lane is the box for part of one lane.
func (g *rhythm) lane(lane int, top, height float64) minigames.Box {
	width := [maxLanes]float64{180, 140, 120, 105, 92}[len(g.keys)-1]
	return kit.Box((minigames.Width+width*float64(2*lane-len(g.keys)))/2, top, width, height)
}

func (g *rhythm) DrawScenery(scene *minigames.Scene) {
	scene.Status = minigames.Say("notes").With("hits", g.hits).With("notes", len(g.notes.Chart()))
	g.drawBackdrop(scene)
	g.drawLaneMarks(scene)
	g.drawStreak(scene)
}

func (g *rhythm) Draw(now minigames.Millis, scene *minigames.Scene) {
	g.drawLanes(scene)
	g.drawNotes(now, scene)
}

func (g *rhythm) NextChange(now minigames.Millis) (scene, rules minigames.Millis) {
	scene, rules = minigames.Never, minigames.Never
	for _, press := range g.presses {
		if press.litUntil > g.clock {
			rules = min(rules, press.litUntil)
		}
	}
	lead, before, after := g.fallTimes()
	for _, note := range g.notes.Chart()[g.notes.First():] {
		if note.At-lead >= scene {
			break
		}
		changes := [...]minigames.Millis{note.At - lead, note.At - before, note.At + after, note.At + after + 1}
		for _, at := range changes {
			if at > now {
				scene = min(scene, at)
			}
		}
	}
	return scene, rules
}

func (g *rhythm) drawBackdrop(scene *minigames.Scene) {
	glow := [...]minigames.Color{0x221a3d, 0x35205c, 0x55215f}[bonusLevel(g.streak)]
	scene.Rect("hall", 0, minigames.Field(), glow)
	scene.Rect("rig", 0, kit.Box(0, fieldTop, minigames.Width, laneTop-fieldTop), 0x181428).On(coverLayer)
	scene.Rect("truss", 0, kit.Box(0, laneTop-8, minigames.Width, 8), kit.Slate).On(coverLayer + 1)
	scene.Rect("deck", 0, kit.Box(0, deckTop, minigames.Width, fieldBottom-deckTop), 0x3b2a22).On(coverLayer)
	for side, x := range [...]float64{85, 715} {
		scene.Icon("disc", side, minigames.Around(x, 88, 48, 48), "music_disc_cat").On(coverLayer + 2)
		scene.Rect("speaker", side, minigames.Around(x, deckTop-80, 104, 160), 0x100e18).On(2)
		scene.Icon("tweeter", side, minigames.Around(x, 362, 56, 56), "note_block")
		scene.Icon("woofer", side, minigames.Around(x, 438, 80, 80), "jukebox")
	}
}

func (g *rhythm) drawLaneMarks(scene *minigames.Scene) {
	for lane, key := range g.keys {
		scene.Rect("lamp", lane, narrow(g.lane(lane, 84, 32), 26), laneColor(lane)).On(coverLayer + 1)
		scene.Text("key-name", lane, narrow(g.lane(lane, deckTop+10, 36), 9), kit.Black, kit.KeyName(key))
	}
	line := g.lane(0, lineY-2, 4)
	line.W *= float64(len(g.keys))
	scene.Rect("line", 0, narrow(line, -8), kit.White).On(4)
}

func (g *rhythm) drawLanes(scene *minigames.Scene) {
	for lane := range g.keys {
		color, press := laneColor(lane), g.presses[lane]
		track, pad, keycap := kit.Mix(0x07070c, color, 10), kit.Mix(kit.Black, color, 42), minigames.Color(0xe8eaf2)
		if g.clock < press.litUntil && !g.env.Over() {
			pad, keycap = kit.Slate, kit.Grey
			if press.grade != minigames.Miss {
				pad, keycap = kit.Mix(color, kit.White, 25*int(press.grade)), color
				size := 22 + 10*float64(press.grade)
				scene.Icon("spark", lane, kit.Middle(g.lane(lane, lineY-26, 52), size, size), "nether_star")
			}
		}
		scene.Rect("track", lane, narrow(g.lane(lane, laneTop, deckTop-laneTop), 2), track).On(2).AsTarget()
		scene.Rect("pad", lane, narrow(g.lane(lane, lineY-22, 44), 2), pad).On(3)
		scene.Rect("key", lane, narrow(g.lane(lane, deckTop+6, 44), 5), keycap).On(coverLayer + 1)
	}
}

func (g *rhythm) drawStreak(scene *minigames.Scene) {
	level := bonusLevel(g.streak)
	color := [...]minigames.Color{kit.White, kit.Orange, kit.Gold}[level]
	scene.Text("caption", 0, kit.Box(15, 150, 140, 26), kit.Grey, minigames.Say("streak"))
	scene.Text("streak", 0, kit.Box(15, 180, 140, 76), color, minigames.Number(g.streak))
	scene.Text("caption", 1, kit.Box(645, 150, 140, 26), kit.Grey, minigames.Say("bonus"))
	multiplier := minigames.Literal([...]string{"x1", "x1.5", "x2"}[level])
	scene.Text("multiplier", 0, kit.Box(645, 180, 140, 76), color, multiplier)
	gauge := kit.Box(655, 268, 120, 16)
	scene.Rect("gauge", 0, gauge.Inset(-3), kit.Black).On(2)
	scene.Rect("notch", 0, minigames.Around(715, 276, 4, 22), kit.Grey).On(4)
	gauge.W *= float64(min(g.streak, doubleStreak)) / doubleStreak
	scene.Rect("charge", 0, gauge, color).On(3)
}

// fallTimes is how long before its time a note appears and starts to move, and how long after it stops.
func (g *rhythm) fallTimes() (lead, before, after minigames.Millis) {
	takes := func(distance float64) minigames.Millis { return minigames.Millis(distance / g.speed) }
	before = takes(onLine - fieldTop)
	return max(before, takes(onLine+noteHeight-laneTop)+hiddenFor), before, takes(deckTop - onLine)
}

func (g *rhythm) drawNotes(now minigames.Millis, scene *minigames.Scene) {
	lead, before, after := g.fallTimes()
	// The ends are worked back from whole milliseconds, so that a note is on the line at its time exactly.
	from, to := onLine-float64(before)*g.speed, onLine+float64(after)*g.speed
	chart, falling := g.notes.Chart(), 0
	for i := g.notes.First(); i < len(chart) && chart[i].At-lead <= now && falling < maxFalling; i++ {
		note := chart[i]
		if g.notes.Judged(i) || now > note.At+after {
			continue
		}
		falling++
		path := kit.Path{
			From: narrow(g.lane(note.Lane, from, noteHeight), 8), To: narrow(g.lane(note.Lane, to, noteHeight), 8),
			Start: note.At - before, End: note.At + after,
		}
		path.Move(scene.Rect("note", i, path.From, laneColor(note.Lane)).On(noteLayer), now)
		path.From, path.To = path.From.Inset(9), path.To.Inset(9)
		path.Move(scene.Rect("shine", i, path.From, kit.White).On(noteLayer+1), now)
	}
}

// narrow narrows a box by a margin on its left and right.
func narrow(b minigames.Box, margin float64) minigames.Box {
	return kit.Box(b.X+margin, b.Y, b.W-2*margin, b.H)
}
