package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func waveGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "wave", Name: "Audience Wave", Family: minigames.Stage, Icon: "player_head", Rules: 1,
		Aliases: []string{"audience_wave"},
		Settings: []minigames.Setting{
			roundsSetting("waves"),
			speedSetting("wave-speed", "how fast a wave crosses the crowd; narrow the window with it, or guessing pays",
				[3]string{"1.15", "1.3", "1.5"}),
			{
				Key: "reaction-window", Kind: minigames.MillisSetting, Default: "500", Min: 40, Max: 1000,
				Help:   "how early or late a press may be; Good needs half, Perfect a quarter",
				Harder: [3]string{"420", "340", "260"},
			},
		},
		Events: turnEvents(), TieBreak: minigames.ByPrecision,
		Texts: map[string]string{
			"goal":     "Jump up just as the wave reaches your seat!",
			"controls": "Press once for each wave.",
			"scoring":  "Catch every wave to double your points!",
			"hint":     "Press when the ball is in the gold light",
			"you":      "YOU",
			"doubling": "No misses: x2",
			"doubled":  "Every wave! Points x2!",

			"arena-hint": "Jump as the wave reaches the gold line",
		},
		Arena: waveArena(), Start: startWave,
	}
}

const (
	// A wave crosses this many seats, from the middle of the first to that of the last.
	seats = 11
	// The player sits in one of these, so that they see the wave coming.
	firstSeat, lastSeat = 4, 8

	crossingTime                        minigames.Millis = 3000
	shortestWavePause, longestWavePause minigames.Millis = 600, 900
)

type wave struct {
	turns
	crossing minigames.Millis
	windows  kit.HitWindows
}

func startWave(env *minigames.Env) minigames.Game {
	window := env.Settings.Millis("reaction-window")
	g := &wave{
		crossing: atSpeed(crossingTime, env.Settings.Float("wave-speed")),
		windows:  kit.HitWindows{Perfect: window / 4, Good: window / 2, OK: window},
	}
	g.begin(env, g, env.Settings.Int("waves"), gradePoints{0, 15, 30, 50})
	return g
}

func (g *wave) Length() (shortest, longest minigames.Millis) {
	waves := minigames.Millis(g.rounds)
	shortest = waves*(shortestWavePause+g.crossing) - g.crossing
	return shortest, waves * (longestWavePause + g.crossing + g.windows.OK + minigames.Breather)
}

// crestAt is when a round's wave is highest at a seat.
func (g *wave) crestAt(t *turn, seat int) minigames.Millis {
	return t.opens + g.crossing*minigames.Millis(seat)/(seats-1)
}

func (g *wave) plan(previous *turn) turn {
	var t turn
	if previous != nil {
		t.shown = max(previous.at, previous.opens+g.crossing) + minigames.Breather
	}
	t.opens = t.shown + g.env.Rand.Wait(shortestWavePause, longestWavePause)
	t.place = g.env.Rand.Between(firstSeat, lastSeat)
	t.closes = g.crestAt(&t, t.place) + g.windows.OK
	return t
}

func (g *wave) judge(t *turn) minigames.Feedback {
	var feedback minigames.Feedback
	if t.pressed {
		feedback.Error = t.at - g.crestAt(t, t.place)
		feedback.Grade = g.windows.Grade(feedback.Error)
	}
	switch {
	case feedback.Grade == minigames.Miss:
		feedback.Sound = kit.Sound("entity.villager.no", 1.2)
	case len(g.played) == g.rounds && g.noMissIn(g.rounds-1):
		feedback.Label, feedback.Sound = minigames.Say("doubled"), kit.Sound("entity.player.levelup", 1.2)
	case feedback.Grade == minigames.Perfect:
		feedback.Sound = kit.Sound("entity.villager.celebrate", 1.3)
	}
	return explainMiss(feedback)
}

// noMissIn reports whether no wave has been missed among this many from the first.
func (g *wave) noMissIn(waves int) bool {
	for _, t := range g.played[:waves] {
		if t.settled && t.grade == minigames.Miss {
			return false
		}
	}
	return true
}

func (g *wave) Tally() minigames.Tally {
	points := g.points
	if g.current().settled && g.noMissIn(g.rounds) {
		points *= 2
	}
	return tally(points, 2*g.rounds*g.gradePoints[minigames.Perfect])
}

func (g *wave) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	t := g.current()
	at := g.crestAt(t, t.place) + g.windows.RandomOffset(grade, jitter)
	if grade == minigames.Miss && (at < t.opens || at > t.closes) {
		return minigames.Attempt{Until: t.closes + 1}
	}
	return g.pressAt(at)
}

const (
	seatWidth = 68.0
	railY     = 190.0
)

func seatX(seat int) float64 { return minigames.Width/2 + seatWidth*float64(seat-seats/2) }

func (g *wave) Draw(now minigames.Millis, scene *minigames.Scene) {
	round, t := g.drawProgress(now, scene)
	scene.Rect("sky", 0, kit.Box(0, fieldTop, minigames.Width, 170), 0x3f86d1)
	scene.Rect("stand", 0, kit.Box(0, 230, minigames.Width, 310), 0x2c3147)
	scene.Rect("rail", 0, kit.Box(seatX(0), railY-2, seatWidth*(seats-1), 4), 0xcfe6ff).On(4)
	scene.Rect("light", round, kit.Box(seatX(t.place)-seatWidth/2, 120, seatWidth, 370), 0x9c8434).On(2)
	perfectWidth := seatWidth * (seats - 1) * float64(2*g.windows.Perfect) / float64(g.crossing)
	scene.Rect("marker", round, minigames.Around(seatX(t.place), railY, perfectWidth, 64), kit.Gold).On(3)
	scene.Text("you", 0, minigames.Around(seatX(t.place), 139, seatWidth-6, 28), kit.White, minigames.Say("you"))
	if g.noMissIn(len(g.played)) {
		banner := kit.Box(200, 501, 400, 30)
		scene.Text("doubling", 0, banner, kit.Gold, minigames.Say("doubling")).On(minigames.TopLayer - 1)
	}

	ball := kit.Path{
		From: minigames.Around(seatX(0), railY, 44, 44), To: minigames.Around(seatX(seats-1), railY, 44, 44),
		Start: t.opens, End: t.opens + g.crossing,
	}
	ball.Move(scene.Icon("ball", round, ball.From, "slime_ball"), now)
	if now >= ball.Start && now <= ball.End {
		scene.Waving, scene.Crest = true, float64(now-ball.Start)/float64(g.crossing)
	}
	if t.pressed {
		x, y := ball.At(t.at).Centre()
		scene.Rect("pressed", 0, minigames.Around(x, y, 6, 72), kit.Black).On(5)
	}
	for seat := range seats {
		g.drawSeat(now, scene, t, seat)
	}
	scene.Rect("barrier", 0, kit.Box(0, 348, minigames.Width, 24), kit.Slate).On(10)
	scene.Rect("barrier", 1, kit.Box(0, 490, minigames.Width, 50), 0x8c2f4a).On(10)
	scene.Cue(t.opens, kit.Sound("block.note_block.flute", 1.414))
}

// drawSeat draws a fan in the back row and one in the front, where the player sits too and jumps only when they hit.
func (g *wave) drawSeat(now minigames.Millis, scene *minigames.Scene, t *turn, seat int) {
	shirts := [...]minigames.Color{kit.Red, kit.Blue, kit.Green, kit.Pink, kit.Orange, kit.Purple, kit.Sky}
	heads := [...]string{"zombie_head", "creeper_head", "skeleton_skull", "piglin_head"}
	for row, floor := range [...]float64{348, 490} {
		fan := row*seats + seat
		shirt, head := shirts[fan*3%len(shirts)], heads[(seat+2*row+seat/4)%len(heads)]
		lift := g.hop(now, g.crestAt(t, seat))
		if row == 1 && seat == t.place {
			shirt, head, lift = kit.White, "player_head", kit.Path{}
			if t.grade != minigames.Miss {
				lift.To.Y = -hopHeight
			}
		}
		// The body stretches up from behind the barrier, and carries the head.
		body, face := lift, lift
		body.From, body.To = fanBody(seat, floor, lift.From.Y), fanBody(seat, floor, lift.To.Y)
		face.From = minigames.Around(seatX(seat), body.From.Y-18, 52, 52)
		face.To = minigames.Around(seatX(seat), body.To.Y-18, 52, 52)
		body.Move(scene.Rect("body", fan, body.From, shirt).On(6), now)
		face.Move(scene.Icon("head", fan, face.From, head), now)
	}
}

const hopHeight = 42

func fanBody(seat int, floor, offset float64) minigames.Box {
	return kit.Box(seatX(seat)-22, floor-26+offset, 44, 26-offset)
}

// riseTime is how long a fan takes to rise, and to fall. It lets a wave die down before the next is shown.
func (g *wave) riseTime() minigames.Millis { return min(g.crossing/6, minigames.Breather) }

// hop is the rise or the fall of a fan who is highest at crest, as offsets in Y.
func (g *wave) hop(now, crest minigames.Millis) kit.Path {
	up, span := minigames.Box{Y: -hopHeight}, g.riseTime()
	if now < crest {
		return kit.Path{To: up, Start: crest - span, End: crest}
	}
	return kit.Path{From: up, Start: crest, End: crest + span}
}
