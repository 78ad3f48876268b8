package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	fishingBites = 5

	hookTime    millis = 1000
	longestReel millis = 1400
	// tensionScale is the hold that fills the tension bar.
	tensionScale millis = 1800
	// castPause is how long the rod rests after a bite, before it is cast again. A pull then is harmless.
	castPause millis = 1800
	// scareTime is how long a pull with no bite keeps fish away. One that was to bite meanwhile is lost.
	scareTime millis = 2000
)

// The bobber floats here.
const bobberX, waterLine = 470.0, 330.0

func fishingGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "fishing", Name: "Gone Fishing", Family: minigames.Catalog, Icon: "fishing_rod", Rules: 2,
		Trains:     "cute",
		Activities: []string{"fishing"},
		Events:     []string{"catch_index", "held_ms"},
		TieBreak:   minigames.ByPrecision,
		Texts: map[string]string{
			"goal":     "Wait for the bobber to dip, then reel the fish in!",
			"controls": "Hold SPACE when it dips. Let go in the green zone.",
			"scoring":  "Five bites. Pull before the bite and the fish flees!",
			"hint":     "Bite? Hold SPACE, and let go in the green",
			"wait":     "Wait for a bite...",
			"hold":     "BITE! Hold SPACE!",
			"reel":     "Let go in the green!",
			"caught":   "Caught it!",
			"early":    "Let go too soon!",
			"snapped":  "The line snapped!",
			"gone":     "It swam away!",
			"scare":    "Not yet! Keep still...",
			"scared":   "You scared it away!",

			"arena-hint":  "Click at the bite, then again in the green",
			"arena-hold":  "BITE! Click!",
			"arena-reel":  "Click in the green!",
			"arena-early": "Pulled too soon!",
		},
		Arena: fishingArena(), Start: startFishing,
	}
}

type fishing struct {
	turns
	// reels is the hold that lands each fish, give or take slack.
	reels [fishingBites]millis
	slack millis

	holding      bool
	heldAt, held millis
	// calmAt is when the fish get over the last pull that had no bite.
	calmAt millis
	// outcome is the text that tells how the last bite went.
	outcome string
}

func startFishing(env *minigames.Env) minigames.Game {
	f := &fishing{slack: millis(150 + 15*env.Band)}
	plan := make([]turn, fishingBites)
	for i := range plan {
		plan[i] = turn{pause: env.Rand.Wait(3000, 8000), span: hookTime}
		f.reels[i] = env.Rand.Wait(600, longestReel)
	}
	f.turns = newTurns(env, plan, 1)
	return f
}

func (f *fishing) Controls() minigames.Controls { return minigames.Controls{Hold: true} }

// Length is the same for every seed, or the clock would tell when the last fish bites.
func (f *fishing) Length() (shortest, longest millis) {
	return fishingBites * 3000, fishingBites * (8000 + hookTime + longestReel + f.slack)
}

func (f *fishing) Advance(to millis) {
	for f.overdue(to) {
		switch {
		case f.holding:
			sound := kit.Sound("entity.item.break", 1)
			f.finishBite(f.deadline, "snapped", minigames.Feedback{Sound: sound, Error: f.slack})
		case f.scared():
			f.finishBite(f.deadline, "scared", minigames.Feedback{Sound: kit.Sound("entity.fish.swim", 1.4)})
		default:
			f.finishBite(f.deadline, "gone", minigames.Feedback{Sound: kit.Sound("entity.fish.swim", 1)})
		}
	}
}

// scared reports whether the coming fish is lost, which the player learns when it would have bitten.
func (f *fishing) scared() bool { return f.calmAt >= f.start }

// biting reports whether a fish is on the line, in a turn that is not settled.
func (f *fishing) biting(now millis) bool { return now >= f.start && !f.scared() }

func (f *fishing) Input(in minigames.Input) {
	reel := f.reels[f.current()]
	switch {
	case in.Kind == minigames.Press && !f.holding && f.biting(in.At):
		f.holding, f.heldAt, f.deadline = true, in.At, in.At+reel+f.slack
		f.env.Sound(kit.Sound("entity.fishing_bobber.retrieve", 0.8))
	case in.Kind == minigames.Press && !f.holding && f.env.Rules >= 2 && in.At >= f.ended+castPause:
		if f.calmAt = in.At + scareTime; f.scared() {
			f.deadline = f.start
		}
		f.env.Sound(kit.Sound("entity.generic.splash", 1.6))
	case in.Kind == minigames.Release && f.holding:
		late := in.At - f.heldAt - reel
		if late < -f.slack {
			f.finishBite(in.At, "early", minigames.Feedback{Sound: kit.Sound("entity.cod.flop", 1), Error: late})
			return
		}
		grade := kit.HitWindows{Perfect: f.slack / 2, Good: f.slack}.Grade(late)
		sound := kit.Sound("entity.player.levelup", 1.5)
		f.finishBite(in.At, "caught", minigames.Feedback{Grade: grade, Sound: sound, Error: late})
	}
}

func (f *fishing) finishBite(at millis, outcome string, feedback minigames.Feedback) {
	f.held = 0
	if f.holding {
		f.held = at - f.heldAt
	}
	f.holding, f.outcome, f.calmAt = false, outcome, 0
	f.env.Event(f.current(), int(f.held))
	f.env.Tell(feedback)
	f.settle(at, min(int(feedback.Grade), 1))
}

func (f *fishing) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	press := f.start + jitter.Wait(280, 600)
	late := kit.HitWindows{Perfect: f.slack / 2, Good: f.slack * 3 / 4, OK: f.slack}.RandomOffset(grade, jitter)
	release := minigames.Input{At: press + f.reels[f.current()] + late, Kind: minigames.Release}
	return kit.Attempt(kit.PressAt(press), release)
}

func (f *fishing) Draw(now millis, scene *minigames.Scene) {
	bite, settled := f.shown(now, castPause)
	scene.Status = kit.RoundStatus(bite, fishingBites)
	drawLake(now, scene)
	fish := fishKinds()
	for i, item := range fish {
		slot := kit.Box(float64(14+50*i), 70, 44, 44)
		drawSlot(scene, i, slot, i < f.current(), i < f.current() && f.credits[i] > 0, item)
	}
	biting := !settled && f.biting(now)
	color, words := kit.White, "wait"
	switch {
	case settled && f.credits[bite] > 0:
		color, words = kit.Green, f.outcome
		leap := kit.Path{
			From: minigames.Around(bobberX, waterLine, 50, 50), To: minigames.Around(300, 210, 110, 110),
			Start: f.ended, End: f.ended + effectTime,
		}
		leap.Move(scene.Icon("catch", bite, leap.From, fish[bite]).On(9), now)
		drawSparks(scene, bite, bobberX, waterLine, kit.White, f.ended, now)
	case settled:
		color, words = kit.Red, f.outcome
	case f.holding:
		color, words = kit.Green, "reel"
	case biting:
		color, words = kit.Gold, "hold"
		drawSparks(scene, bite, bobberX, waterLine, kit.White, f.start, now)
		scene.Text("bite", 0, kit.Box(bobberX+16, 220, 50, 90), kit.Red, minigames.Literal("!"))
	case now < f.calmAt:
		color, words = kit.Orange, "scare"
	}
	if !settled && !f.scared() {
		scene.Cue(f.start, kit.Sound("entity.fishing_bobber.splash", 1))
	}
	drawBanner(scene, kit.Box(330, 70, 400, 46), color, minigames.Say(words))
	drawTackle(now, scene, biting, settled && f.outcome == "snapped")
	f.drawTension(now, scene, bite, settled)
}

// drawTension shows the green zone before the bite, since a distant player sees the bar move late.
func (f *fishing) drawTension(now millis, scene *minigames.Scene, bite int, settled bool) {
	const left, width, top = 130.0, 540.0, 474.0
	along := func(held millis) float64 { return width * float64(held) / float64(tensionScale) }
	from, to := along(f.reels[bite]-f.slack), along(f.reels[bite]+f.slack)
	drawRects(scene, "tension",
		rect{left - 6, top - 6, width + 12, 56, kit.Black, 4}, rect{left, top, from, 44, kit.Slate, 5},
		rect{left + from, top, to - from, 44, kit.Green, 5}, rect{left + to, top, width - to, 44, 0x9c3a3a, 5})
	scene.Text("zone", 0, kit.Box(left+from, top-36, to-from, 28), kit.White, minigames.Literal("▼"))
	fill := kit.Path{
		From: kit.Box(left, top+13, 0, 18), To: kit.Box(left, top+13, width, 18),
		Start: f.heldAt, End: f.heldAt + tensionScale,
	}
	bar := scene.Rect("pull", 0, fill.From, kit.White).On(6)
	if settled {
		bar.Box.W = along(f.held)
	} else if f.holding {
		fill.Move(bar, now)
	}
}

func drawTackle(now millis, scene *minigames.Scene, biting, snapped bool) {
	const tip = 168.0
	for i := range 8 {
		scene.Rect("rod", i, kit.Box(float64(152+40*i), tip+float64((7-i)*(7-i))*1.4, 41, float64(22-2*i)), bark).On(4)
	}
	if snapped {
		scene.Rect("snapped", 0, kit.Box(bobberX-1, tip+8, 3, 50), kit.White).On(3)
		return
	}
	depth, change, until := oscillate(now, 900, 7)
	if biting {
		depth, change, until = oscillate(now, 150, 8)
		depth += 34
	}
	top := waterLine - 26 + depth
	line := kit.Box(bobberX-1, tip+8, 3, top-tip-8)
	scene.Rect("line", 0, line, kit.White).On(3).Glide(kit.Box(line.X, line.Y, line.W, line.H+change), until)
	first := len(scene.Shapes)
	drawRectsAt(scene, "bobber", bobberX, top, 1, rect{-14, 0, 28, 16, kit.Red, 5}, rect{-14, 16, 28, 14, kit.White, 5})
	glideBy(scene.Shapes[first:], 0, change, until)
}

func drawLake(now millis, scene *minigames.Scene) {
	drawRects(scene, "lake",
		rect{0, 60, 800, waterLine - 60, daySky, 1}, rect{0, waterLine, 800, 80, 0x3f86e0, 1},
		rect{0, 410, 800, 130, 0x2c63b8, 1}, rect{580, 306, 220, 24, grass, 2},
		rect{0, 298, 220, 16, plank, 3}, rect{30, 314, 20, 226, bark, 3}, rect{180, 314, 20, 110, bark, 3})
	drawTree(scene, "tree", 710, 306)
	drawCloud(scene, "cloud", 500, 140)
	drawRectsAt(scene, "angler", 100, 170, 8,
		rect{-1, 1, 8, 1, kit.Gold, 4}, rect{1, -1, 4, 2, kit.Gold, 4},
		rect{0.5, 2, 5, 4, skin, 4}, rect{4, 3, 1, 1, kit.Black, 5},
		rect{0.5, 6, 5, 5.5, 0x27a5a8, 4}, rect{3, 8.5, 4.5, 2, skin, 5}, rect{1, 11.5, 4, 4.5, 0x4a42a8, 4})
	for i := range 3 {
		swum, change, until := oscillate(now, millis(5000+1500*i), 230)
		scene.Rect("shadow", i, kit.Box(float64(230+130*i)+swum, float64(372+22*i), 44, 12), 0x24519c).On(2)
		scene.Rect("ripple", i, kit.Box(float64(260+110*i)+swum/4, waterLine+float64(4+9*i), 70, 4), 0xa8d4ff).On(2)
		glideBy(scene.Shapes[len(scene.Shapes)-2:len(scene.Shapes)-1], change, 0, until)
		glideBy(scene.Shapes[len(scene.Shapes)-1:], change/4, 0, until)
	}
}
