package stage

import (
	"errors"
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/internal/recall"
	"github.com/contesthall/contesthall/minigames/kit"
)

func timingGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "timing", Name: "Appeal Timing", Family: minigames.Stage, Icon: "beacon", Rules: 2,
		Aliases: []string{"appeal_timing"},
		Settings: []minigames.Setting{
			roundsSetting("rounds"),
			{
				Key: "fill-speed", Kind: minigames.DecimalSetting, Default: "50", Min: 10, Max: 200,
				Help: "percent of the meter filled each second", Harder: [3]string{"60", "70", "80"},
			},
			{
				Key: "perfect-window.start", Kind: minigames.DecimalSetting, Default: "8", Max: meterTop,
				Help: "where Perfect starts, on the meter of 0 to 10", Harder: [3]string{"8.3", "8.5", "8.7"},
			},
			{
				Key: "perfect-window.end", Kind: minigames.DecimalSetting, Default: "10", Max: meterTop,
				Help: "where Perfect ends",
			},
		},
		Validate: func(settings minigames.Settings) error {
			if settings.Float("perfect-window.start") >= settings.Float("perfect-window.end") {
				return errors.New("perfect-window.start must be lower than perfect-window.end")
			}
			return nil
		},
		Events: turnEvents(), TieBreak: minigames.ByPrecision,
		Texts: map[string]string{
			"goal":     "Stop the rising beam in the gold zone!",
			"controls": "Press once each round.",
			"scoring":  "Gold pays 150. An overflow pays nothing!",
			"hint":     "Press when the beam is beside the star",
			"wait":     "Wait for it...",
			"overflow": "Overflow!",
		},
		Start: startTiming,
	}
}

const (
	meterTop = 10

	// A round opens timingRest after the last, or firstRest after GO. Its beam then waits for up to longestWait, and a
	// press meanwhile is a miss, so that counting time does not pay.
	firstRest, timingRest, longestWait minigames.Millis = 200, 800, 2200
	// Under rules 1 the beam rose as the round opened, which was a seeded pause after oldRest.
	oldRest, shortestPause, longestPause minigames.Millis = 900, 500, 1100
)

// timing measures its meter in time: a level is how long the beam takes to get there. It stores the beam's wait in
// turn.place.
type timing struct {
	turns
	full, from, to minigames.Millis
	// outside grades a press by its distance from the perfect window.
	outside kit.HitWindows
	// waitOrder gives each round its own part of the range of waits, so that every run has short ones and long ones.
	waitOrder []int
}

func startTiming(env *minigames.Env) minigames.Game {
	timeTo := func(level float64) minigames.Millis {
		return minigames.Millis(math.Round(level * 10_000 / env.Settings.Float("fill-speed")))
	}
	g := &timing{
		full: timeTo(meterTop), outside: kit.HitWindows{Good: timeTo(2), OK: timeTo(4)},
		from: timeTo(env.Settings.Float("perfect-window.start")), to: timeTo(env.Settings.Float("perfect-window.end")),
	}
	rounds := env.Settings.Int("rounds")
	if env.Rules >= 2 {
		g.waitOrder = kit.Shuffled(rounds, env.Rand)
	}
	g.begin(env, g, rounds, gradePoints{0, 40, 80, 150})
	return g
}

func (g *timing) Length() (shortest, longest minigames.Millis) {
	rounds := minigames.Millis(g.rounds)
	if g.env.Rules == 1 {
		return rounds*(shortestPause+oldRest) - oldRest, rounds * (longestPause + g.full + oldRest)
	}
	shortest = firstRest + (rounds-1)*timingRest
	return shortest, shortest + rounds*g.full + (rounds+1)*longestWait/2
}

func (g *timing) plan(previous *turn) turn {
	if g.env.Rules == 1 {
		return g.planWithoutWait(previous)
	}
	t, round := turn{opens: firstRest}, 0
	if previous != nil {
		t.shown, t.opens, round = previous.at+timingRest, previous.at+timingRest, len(g.played)
	}
	t.place = (g.waitOrder[round]*int(longestWait) + g.env.Rand.Below(int(longestWait))) / g.rounds
	t.closes = beamRises(&t) + g.full
	return t
}

func beamRises(t *turn) minigames.Millis { return t.opens + minigames.Millis(t.place) }

func (g *timing) planWithoutWait(previous *turn) turn {
	var t turn
	if previous != nil {
		t.shown = previous.at + oldRest
	}
	t.opens = t.shown + g.env.Rand.Wait(shortestPause, longestPause)
	t.closes = t.opens + g.full
	return t
}

func (g *timing) gradeAt(level minigames.Millis) minigames.Grade {
	if level < 0 {
		return minigames.Miss
	}
	return g.outside.Grade(max(g.from-level, level-g.to, 0))
}

func (g *timing) judge(t *turn) minigames.Feedback {
	if !t.pressed {
		return minigames.Feedback{Label: minigames.Say("overflow"), Sound: kit.Sound("block.beacon.deactivate", 1.4)}
	}
	level := t.at - beamRises(t)
	feedback := minigames.Feedback{Grade: g.gradeAt(level), Error: level - (g.from+g.to)/2}
	if feedback.Grade == minigames.Perfect {
		feedback.Sound = kit.Sound("entity.player.levelup", 1.8)
	}
	return explainMiss(feedback)
}

func (g *timing) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	t := g.current()
	switch grade {
	case minigames.Miss:
		return minigames.Attempt{Until: t.closes + 1}
	case minigames.Perfect:
		quarter := (g.to - g.from) / 4
		return g.pressAt(beamRises(t) + jitter.Wait(g.from+quarter, g.to-quarter))
	default:
		off := kit.Abs(g.outside.RandomOffset(grade, jitter))
		if g.from < off {
			return g.pressAt(beamRises(t) + g.to + off)
		}
		return g.pressAt(beamRises(t) + g.from - off)
	}
}

const meterBase, meterHeight = 470.0, 340.0

// meterBox is the part of the meter between two levels, at this width.
func (g *timing) meterBox(low, high minigames.Millis, width float64) minigames.Box {
	height := func(level minigames.Millis) float64 {
		return meterHeight * float64(min(max(level, 0), g.full)) / float64(g.full)
	}
	return kit.Box((minigames.Width-width)/2, meterBase-height(high), width, height(high)-height(low))
}

func (g *timing) Draw(now minigames.Millis, scene *minigames.Scene) {
	round, t := g.drawProgress(now, scene)
	drawGarden(scene)
	g.drawMeter(scene)

	beam := scene.Rect("beam", round, g.meterBox(0, t.motionTime(now)-beamRises(t), 64), kit.White).On(5)
	if !t.settled && now >= beamRises(t) && now < t.closes {
		beam.Glide(g.meterBox(0, g.full, 64), t.closes)
	}
	banner := kit.Box(40, 250, 240, 60)
	switch {
	case t.settled:
		scene.Icon("prize", 0, kit.Box(115, 150, 90, 90), medal(t.grade))
		scene.Text("banner", 0, banner, gradeColor(t.grade), gain(g.gradePoints[t.grade]))
	case now < beamRises(t):
		scene.Text("banner", 0, banner, kit.Grey, minigames.Say("wait"))
	}
	// The beam is heard rising too: a note for each fifth of the meter.
	for step := range 5 {
		if at := beamRises(t) + g.full*minigames.Millis(step)/5; !t.settled {
			scene.Cue(at, recall.Chime(step+1))
		}
	}
}

func (g *timing) drawMeter(scene *minigames.Scene) {
	const width = 128
	scene.Rect("frame", 0, g.meterBox(0, g.full, width).Inset(-6), 0xcfe6ee).On(2)
	scene.Rect("glass", 0, g.meterBox(0, g.full, width), kit.Black).On(3)
	edges := [...]minigames.Millis{
		minigames.Miss: 0, minigames.OK: g.outside.OK, minigames.Good: g.outside.Good, minigames.Perfect: 0,
	}
	for grade := minigames.OK; grade <= minigames.Perfect; grade++ {
		below := g.meterBox(g.from-edges[grade], g.to, width)
		if grade < minigames.Perfect {
			below = g.meterBox(g.from-edges[grade], g.from-edges[grade+1], width)
			above := g.meterBox(g.to+edges[grade+1], g.to+edges[grade], width)
			scene.Rect("zone-above", int(grade), above, kit.Mix(kit.Black, gradeColor(grade), 55)).On(4)
		}
		color := kit.Mix(kit.Black, gradeColor(grade), [...]int{0, 55, 55, 90}[grade])
		scene.Rect("zone", int(grade), below, color).On(4)
		if _, y := below.Centre(); below.H >= 48 || grade == minigames.Perfect {
			scene.Icon("zone-medal", int(grade), minigames.Around(502, y, 44, 44), medal(grade))
			box, label := kit.Box(532, y-15, 120, 30), gain(g.gradePoints[grade])
			scene.Text("zone-points", int(grade), box, gradeColor(grade), label).Aligned(minigames.Left)
		}
	}
	for level := 0; level <= meterTop; level += 2 {
		y := meterBase - meterHeight*float64(level)/meterTop
		box := kit.Box(284, y-11, 38, 22)
		scene.Text("level", level, box, kit.Grey, minigames.Number(level)).Aligned(minigames.Right)
	}
	scene.Icon("beacon", 0, minigames.Around(minigames.Width/2, 506, 64, 64), "beacon")
}

// drawGarden is a flower bed under the night sky.
func drawGarden(scene *minigames.Scene) {
	scene.Rect("sky", 0, kit.Box(0, fieldTop, minigames.Width, 240), 0x151c42)
	scene.Rect("sky", 1, kit.Box(0, 300, minigames.Width, 120), 0x1f2554)
	scene.Rect("sky", 2, kit.Box(0, 420, minigames.Width, 70), 0x34306b)
	scene.Rect("lawn", 0, kit.Box(0, 490, minigames.Width, 14), 0x4f9a3f)
	scene.Rect("soil", 0, kit.Box(0, 504, minigames.Width, 36), 0x5a3d28)
	scene.Rect("moon", 0, kit.Box(690, 130, 56, 56), 0xf3f1d8).On(2)
	scene.Rect("crater", 0, kit.Box(702, 142, 16, 16), 0xcfcdb4).On(3)
	for i, at := range [...][2]float64{
		{36, 130}, {250, 170}, {70, 350}, {225, 385}, {640, 235}, {755, 290}, {665, 375},
	} {
		scene.Rect("star", i, kit.Box(at[0], at[1], 5, 5), 0xdfe4ff).On(2)
	}
	for i, x := range [...]float64{50, 135, 220, 580, 665, 750} {
		item := [...]string{"pink_tulip", "allium", "blue_orchid"}[i%3]
		scene.Icon("flower", i, minigames.Around(x, 462, 56, 56), item)
	}
}
