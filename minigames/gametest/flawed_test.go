package gametest

import (
	"strings"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	bellRounds                  = 4
	bellEvery  minigames.Millis = 2000
	bellWindow minigames.Millis = 300
)

// bell takes one press a round, which hits if it is in the round's last 300 ms. It has the flaw that it is given.
type bell struct {
	env           *minigames.Env
	flaw          string
	round, hits   int
	presses, runs int
	pressed       bool
}

// scenicBell is bell as a [minigames.Scenic] game.
type scenicBell struct {
	*bell
	clock minigames.Millis
}

func bellGame(flaw string) *minigames.Definition {
	runs := 0
	game := &minigames.Definition{
		ID: "bell", Name: "Bell", Family: minigames.Catalog, Icon: "bell", Rules: 1, Events: []string{"round", "hit"},
		Settings: []minigames.Setting{{Key: "size", Default: "50", Min: 10, Max: 100}},
		Texts: map[string]string{
			"goal": "Ring it.", "controls": "Press.", "scoring": "Four rings.", "hint": "Press", "count": "Rung {n}",
		},
		Start: func(env *minigames.Env) minigames.Game {
			runs++
			g := &bell{env: env, flaw: flaw, runs: runs}
			g.panicIn("Start")
			if strings.HasPrefix(flaw, "scenic") {
				return &scenicBell{bell: g}
			}
			return g
		},
	}
	switch flaw {
	case "bad id":
		game.ID = "Bell!"
	case "new icon":
		game.Icon = "pale_oak_log"
	case "no hint":
		delete(game.Texts, "hint")
	case "long goal":
		game.Texts["goal"] = strings.Repeat("Ring the bell. ", 60)
	case "charted":
		game.Charted = true
	case "arcade":
		game.Family = minigames.Arcade
	case "panic in Validate":
		game.Validate = func(settings minigames.Settings) error {
			if settings.Int("size") == 100 {
				panic("in Validate")
			}
			return nil
		}
	}
	return game
}

func (g *bell) panicIn(function string) {
	if g.flaw == "panic in "+function {
		panic("in " + function)
	}
}

func (g *bell) deadline() minigames.Millis { return minigames.Millis(g.round+1) * bellEvery }

func (g *bell) Controls() minigames.Controls {
	switch g.flaw {
	case "no controls":
		return minigames.Controls{}
	case "unknown button":
		return minigames.Controls{Lanes: []minigames.Button{9}}
	case "too few areas":
		return minigames.Controls{Lanes: kit.DirectionKeys(), LaneAreas: []minigames.Box{minigames.Field()}}
	}
	return minigames.Controls{Press: true}
}

func (g *bell) Length() (shortest, longest minigames.Millis) {
	switch g.flaw {
	case "endless":
		return 0, minigames.Never
	case "ends early":
		return 9000, 9000
	}
	return 0, bellRounds * bellEvery
}

func (g *bell) Advance(to minigames.Millis) {
	for !g.env.Over() && g.deadline() < to {
		if !g.pressed {
			g.panicIn("a time-out")
			g.judge(false)
		}
		if g.round == bellRounds-1 {
			g.env.End(g.deadline())
		}
		g.round, g.pressed = g.round+1, false
		if g.flaw == "one deadline a call" {
			return
		}
	}
}

func (g *bell) Input(in minigames.Input) {
	hit := in.At > g.deadline()-bellWindow
	if g.presses++; g.presses > bellRounds {
		g.panicIn("a spare press")
	}
	if !g.pressed && (hit || g.flaw != "free misses") {
		g.pressed = true
		g.judge(hit)
	}
}

func (g *bell) judge(hit bool) {
	grade := minigames.Miss
	if hit && (g.flaw != "big size" || g.env.Settings.Int("size") < 100) {
		grade = minigames.Perfect
		g.hits++
	}
	switch g.flaw {
	case "no events":
	case "short events":
		g.env.Event(g.round)
	case "shared state":
		g.env.Event(g.round, g.runs)
	default:
		g.env.Event(g.round, int(grade))
	}
	if g.flaw != "no feedback" {
		g.env.Tell(minigames.Feedback{Grade: grade})
	}
}

func (g *bell) Tally() minigames.Tally {
	tally := minigames.Tally{Score: float64(g.hits) / bellRounds, Points: g.hits}
	if g.env.Over() && g.presses == 0 {
		g.panicIn("an idle Tally")
	}
	switch g.flaw {
	case "low score":
		tally.Score *= 0.9
	case "free score":
		tally.Score = max(tally.Score, 0.1)
	case "negative score":
		tally.Score -= float64(max(g.presses-bellRounds, 0))
	case "refused":
		tally.Refused = "too fast"
	}
	return tally
}

func (g *bell) Draw(now minigames.Millis, scene *minigames.Scene) {
	g.panicIn("Draw")
	box := kit.Box(100, 100, 300, 40)
	scene.Text("count", 0, box, kit.White, minigames.Say("count").With("n", g.hits))
	scene.Rect("plate", 0, box, kit.Navy)
	free := kit.Box(100, 300, 300, 40)
	switch g.flaw {
	case "draw changes the game":
		g.hits = 0
	case "off the board":
		scene.Rect("extra", 0, kit.Box(790, 100, 20, 20), kit.Red)
	case "glides off":
		scene.Rect("extra", 0, free, kit.Red).Glide(kit.Box(-50, 300, 20, 20), now+100)
	case "high layer":
		scene.Rect("extra", 0, free, kit.Red).On(16)
	case "same key":
		scene.Rect("plate", 0, free, kit.Red)
	case "flicker":
		scene.Rect("extra", 0, box, kit.Red)
	case "texts overlap":
		scene.Text("extra", 0, box, kit.Red, minigames.Number(1)).On(13)
	case "new item":
		scene.Icon("extra", 0, free, "pale_oak_log")
	case "unknown text":
		scene.Text("extra", 0, free, kit.Red, minigames.Say("cheer"))
	case "unfilled":
		scene.Text("extra", 0, free, kit.Red, minigames.Say("count"))
	case "small in Spanish":
		scene.Text("extra", 0, kit.Box(100, 300, 48, 40), kit.Red, minigames.Say("space"))
	case "many rings":
		for i := range 14 {
			scene.Ring("extra", i, free, 2, kit.Red)
		}
	case "low pitch":
		scene.Cue(now, kit.Sound("block.bell.use", 0.1))
	case "sound name":
		scene.Cue(now, kit.Sound("BLOCK BELL", 1))
	case "scenic", "scenic and late":
		scene.Rect("blink", int(now/700), free, kit.Red)
	}
}

func (g *bell) Attempt(_ int, grade minigames.Grade, _ *minigames.Rand) minigames.Attempt {
	if grade == minigames.Miss {
		return minigames.Attempt{Until: g.deadline() + 1}
	}
	return minigames.Attempt{Inputs: []minigames.Input{kit.PressAt(g.deadline() - 100)}, Until: g.deadline() + 1}
}

func (g *scenicBell) Advance(to minigames.Millis) {
	g.clock = to
	g.bell.Advance(to)
}

func (g *scenicBell) DrawScenery(scene *minigames.Scene) {
	sun := kit.Box(600, 100, 50, 50)
	if g.flaw == "scenic and moving" {
		sun.Y += float64(g.clock / 100)
	}
	scene.Rect("sun", 0, sun, kit.Gold)
}

func (g *scenicBell) NextChange(now minigames.Millis) (scene, rules minigames.Millis) {
	switch g.flaw {
	case "scenic and late":
		return minigames.Never, minigames.Never
	case "scenic and moving":
		return now + 1, minigames.Never
	}
	return (now/700 + 1) * 700, minigames.Never
}
