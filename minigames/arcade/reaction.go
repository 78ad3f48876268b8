package arcade

import (
	"fmt"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func reactionGame() *minigames.Definition {
	settings := targetSetting("The mean reaction time to beat.", 650, 121, 10_000, [3]string{"600", "550", "500"})
	settings[0].Kind = minigames.MillisSetting
	return &minigames.Definition{
		ID: "reaction", Name: "Reaction", Family: minigames.Arcade, Icon: "target", Rules: 1, Reflex: true,
		Settings: settings,
		Events:   []string{"round", "reaction_ms", "slips"},
		Quickest: 170,
		Texts: map[string]string{
			"goal":     "Wait for the target, then hit it as fast as you can!",
			"controls": "Aim and click. Clicking early or wide adds time.",
			"scoring":  "Hit ten targets with an average under the goal to win.",
			"hint":     "Wait for the target, then click it",
			"wait":     "Wait...",
			"time":     "{ms} ms",
			"mean":     "Average {mean} ms - goal: under {target}",
			"target":   "Goal: average under {target} ms",
			"early":    "Too soon! +{ms} ms",
			"wide":     "Wide! +{ms} ms",
			"guessed":  "Too fast to be real! Try again",
			"slow":     "Not quick enough this time!",
		},
		Prize:    minigames.Prize{Points: 10, ShortestGame: 3000},
		TieBreak: minigames.ByReaction, Start: startReaction,
	}
}

const (
	reactionRounds = 10
	targetSize     = 130

	// humanLimit is the quickest that a person can answer something seen.
	humanLimit minigames.Millis = 120
	// penaltyTime is added to a round's time for each click that is early or wide.
	penaltyTime         minigames.Millis = 200
	leastWait, mostWait minigames.Millis = 1000, 3000
)

type reaction struct {
	base
	// A round is armed from armed, and its target is at spot from appears.
	armed, appears minigames.Millis
	spot           minigames.Box
	penalties      int
	times          []minigames.Millis
	total          minigames.Millis
	quick, points  int
	refused        string
}

func startReaction(env *minigames.Env) minigames.Game {
	g := &reaction{base: newBase(env)}
	g.arm()
	return g
}

// arm starts a wait. Clicks are ignored at first, so that a double click is no false start.
func (g *reaction) arm() {
	rand := g.env.Rand
	g.armed, g.appears = g.clock+minigames.Breather, g.clock+rand.Wait(leastWait, mostWait)
	g.spot = minigames.Around(float64(rand.Between(230, 570)), float64(rand.Between(220, 370)), targetSize, targetSize)
}

func (g *reaction) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (g *reaction) Length() (shortest, longest minigames.Millis) {
	return leastWait, g.limit(freePlayLimit)
}

func (g *reaction) Input(in minigames.Input) {
	switch took := in.At - g.appears; {
	case in.At < g.armed:
	case took < 0:
		// The wait starts again, so no target ever appears under a stream of clicks.
		g.penalize("early")
		g.arm()
	case took < humanLimit:
		g.refused = fmt.Sprintf("a click came %d ms after target %d appeared, under the limit of %d",
			took, len(g.times)+1, humanLimit)
		g.env.Event(len(g.times), int(took), g.penalties)
		g.lose("guessed")
	case !g.spot.Contains(in.X, in.Y):
		g.penalize("wide")
	default:
		g.hit(took)
	}
}

func (g *reaction) penalize(message string) {
	g.penalties++
	g.env.Tell(minigames.Feedback{
		Label: minigames.Say(message).With("ms", int(penaltyTime)), Sound: kit.Sound("item.shield.block", 1),
	})
}

func (g *reaction) hit(took minigames.Millis) {
	g.env.Event(len(g.times), int(took), g.penalties)
	took += penaltyTime * minigames.Millis(g.penalties)
	g.times, g.total, g.penalties = append(g.times, took), g.total+took, 0
	g.quick += oneIf(int(took) < g.target)
	g.points += max(1000-int(took), 0) / 10
	switch {
	case len(g.times) < reactionRounds:
		feedback := minigames.Feedback{
			Grade: minigames.OK, Label: minigames.Say("time").With("ms", int(took)),
			Sound: kit.Sound("entity.arrow.hit", 1), Error: took,
		}
		if int(took) < g.target {
			feedback.Grade, feedback.Sound = minigames.Perfect, kit.Sound("entity.arrow.hit_player", 1)
		}
		g.env.Tell(feedback)
		g.arm()
	case int(g.total) < g.target*reactionRounds:
		g.winWithError(took)
	default:
		g.lose("slow")
	}
}

func (g *reaction) Tally() minigames.Tally {
	tally := g.tally(g.quick, reactionRounds, g.points)
	tally.Refused = g.refused
	return tally
}

func (g *reaction) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Status = kit.RoundStatus(len(g.times), reactionRounds)
	scene.Rect("sky", 0, kit.Box(0, 60, minigames.Width, 240), 0x7dbcec)
	scene.Rect("grass", 0, kit.Box(0, 300, minigames.Width, 240), 0x4f9a3a)
	for i, x := range [...]float64{70, 730} {
		scene.Rect("trunk", i, kit.Box(x-14, 250, 28, 110), kit.Brown).On(trimLayer)
		scene.Rect("leaves", i, kit.Box(x-58, 160, 116, 100), 0x2f7030).On(panelLayer)
	}
	scene.Icon("bow", 0, kit.Box(36, 390, 68, 68), "bow")

	summary := minigames.Say("target").With("target", g.target)
	if len(g.times) > 0 {
		summary = minigames.Say("mean").With("mean", int(g.total)/len(g.times)).With("target", g.target)
	}
	scene.Rect("sign", 0, kit.Box(110, 72, 580, 46), kit.Navy).On(panelLayer)
	scene.Text("summary", 0, kit.Box(122, 81, 556, 28), kit.White, summary)
	lamps := kit.Grid{Area: kit.Box(10, 476, 780, 56), Columns: reactionRounds, Rows: 1, Gap: 6}
	for round := range reactionRounds {
		color := kit.Navy
		if round < len(g.times) {
			if color = kit.Orange; int(g.times[round]) < g.target {
				color = kit.Green
			}
			label := minigames.Number(min(int(g.times[round]), 99_999))
			scene.Text("time", round, kit.Middle(lamps.Cell(round), 66, 26), kit.Black, label)
		}
		scene.Rect("lamp", round, lamps.Cell(round), color).On(panelLayer)
	}

	switch {
	case g.env.Over():
	case now < g.appears:
		scene.Text("wait", 0, kit.Box(250, 240, 300, 50), kit.White, minigames.Say("wait"))
	default:
		for ring, color := range [...]minigames.Color{kit.Red, kit.White, kit.Red, kit.Gold} {
			scene.Rect("target", ring, g.spot.Inset(float64(17*ring)), color).On(panelLayer + ring).Target = ring == 0
		}
	}
}

func (g *reaction) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	// These times are in percent of the target.
	took := max(minigames.Millis(g.target)*thinkTimes{260, 79, 70, 52}.think(grade, jitter)/100, humanLimit)
	return clicks(g.appears+took, jitter, g.spot)
}
