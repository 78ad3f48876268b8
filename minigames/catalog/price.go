package catalog

import (
	"math"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	priceSwings = 5
	// The needle swings this far to either side of the middle.
	priceMiddle, priceSwing = 400, 300
	// priceMaxError is the distance from the zone at which a press earns nothing.
	priceMaxError        = 150
	pricePause    millis = 1400
	// dealShown is how much of the pause the last deal stays up for.
	dealShown millis = 1000
)

func priceGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "price", Name: "Best Price", Family: minigames.Catalog, Icon: "emerald", Rules: 2,
		Trains:     "clever",
		Activities: []string{"trade", "appraisal", "negotiation", "market"},
		Events:     []string{"swing_index", "needle_x"},
		TieBreak:   minigames.ByPrecision,
		Texts: map[string]string{
			"goal":     "Haggle with the trader! Stop the needle on the emerald.",
			"controls": "Press SPACE or click to shake hands.",
			"scoring":  "Five deals. The green zone pays the most.",
			"hint":     "SPACE when the needle is in the green",
			"cheap":    "Too cheap",
			"dear":     "Too pricey",
			"deal":     "Great deal!",
			"slow":     "No deal!",

			"arena-goal": "Haggle with the trader! Stop the allay over the emerald.",
			"arena-hint": "Click when the allay is over the emerald block",
		},
		Arena: priceArena(), Start: startPrice,
	}
}

// price keeps its credits in half units, as the zone's width may be odd.
type price struct {
	turns
	zone int
	// sides is -1 for a swing that starts on the left, and 1 on the right.
	sides   [priceSwings]float64
	stopped int
}

func startPrice(env *minigames.Env) minigames.Game {
	p, plan := &price{zone: 80 + 15*env.Band}, make([]turn, priceSwings)
	for i := range plan {
		plan[i] = turn{pause: pricePause, span: 2 * env.Rand.Wait(1500, 3500)}
		p.sides[i] = float64(2*env.Rand.Below(2) - 1)
		if env.Rules >= 2 { // A rest of up to one pass makes every point of a pass as likely, at any moment.
			plan[i].rest = env.Rand.Wait(0, plan[i].span/2)
		}
	}
	p.turns = newTurns(env, plan, 2*priceMaxError)
	return p
}

// needle is its place so long after the current swing's rest.
func (p *price) needle(elapsed millis) float64 {
	span := p.plan[p.current()].span
	angle := float64(2*math.Pi*float64(min(max(elapsed, 0), span))) / float64(span)
	return priceMiddle + float64(p.sides[p.current()]*priceSwing*kit.Cos(angle))
}

// outside is how far a place is from the zone, in half units.
func (p *price) outside(x int) int { return max(2*kit.Abs(x-priceMiddle)-p.zone, 0) }

func (p *price) Controls() minigames.Controls { return minigames.Controls{Press: true} }

func (p *price) Advance(to millis) {
	for p.overdue(to) {
		p.stopped = int(math.Round(p.needle(0)))
		p.env.Event(p.current(), -1)
		p.finishSwing(p.deadline, 0, minigames.Feedback{Label: minigames.Say("slow")})
	}
}

func (p *price) Input(in minigames.Input) {
	if in.At < p.start {
		return
	}
	elapsed, pass := max(in.At-p.moves, 0), p.plan[p.current()].span/2
	p.stopped = int(math.Round(p.needle(elapsed)))
	off := p.outside(p.stopped)
	feedback := minigames.Feedback{Grade: gradeOf(off, 0, priceMaxError/2, priceMaxError), Error: elapsed%pass - pass/2}
	if off == 0 {
		feedback.Label = minigames.Say("deal")
	}
	p.env.Event(p.current(), p.stopped)
	p.finishSwing(in.At, max(p.full-off, 0), feedback)
}

func (p *price) finishSwing(at millis, credit int, feedback minigames.Feedback) {
	voice := [...]string{
		"entity.villager.no", "entity.villager.trade", "entity.villager.trade", "entity.villager.yes",
	}[feedback.Grade]
	feedback.Box, feedback.Sound = kit.Box(470, 140, 310, 44), kit.Sound(voice, 1)
	p.env.Tell(feedback)
	p.settle(at, credit)
}

// Attempt presses at the first tick, before or after the middle of a pass, at which the needle is far enough out.
func (p *price) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	pass := p.plan[p.current()].span / 2
	away := [...][2]int{
		minigames.Miss: {90, 160}, minigames.OK: {40, 65}, minigames.Good: {5, 25}, minigames.Perfect: {-40, -20},
	}[grade]
	distance := float64(p.zone/2 + jitter.Between(away[0], away[1]))
	elapsed, step := pass/2+pass*millis(jitter.Below(4)/3), millis(40*jitter.Below(2)-20)
	for math.Abs(p.needle(elapsed)-priceMiddle) < distance {
		elapsed += step
	}
	return kit.Attempt(kit.PressAt(p.moves + elapsed))
}

func (p *price) Draw(now millis, scene *minigames.Scene) {
	swing, settled := p.shown(now, dealShown)
	scene.Status = kit.RoundStatus(swing, priceSwings)
	pleased := settled && p.won(swing)
	p.drawStall(scene, swing, pleased || !settled)
	p.drawResults(scene, 400, 510, "emerald")
	if pleased {
		drawSparks(scene, swing, 590, 270, kit.Green, p.ended, now)
	}

	x, change, until := float64(p.stopped), 0.0, millis(0)
	if !settled {
		x, change, until = followCurve(max(now-p.moves, 0), 100, p.needle)
		scene.Cue(p.start, kit.Sound("entity.villager.ambient", 1))
	}
	first := len(scene.Shapes)
	drawRectsAt(scene, "needle", x, 366, 1, rect{-4, 0, 8, 80, kit.White, 10}, rect{-13, -10, 26, 14, kit.White, 10})
	if !settled && now >= p.moves && now < p.deadline {
		glideBy(scene.Shapes[first:], change, 0, p.moves+until)
	}
}

func wares() [priceSwings]string {
	return [...]string{"bread", "lantern", "enchanted_book", "golden_apple", "diamond_sword"}
}

func (p *price) drawStall(scene *minigames.Scene, swing int, smiling bool) {
	zone := float64(p.zone)
	drawRects(scene, "stall",
		rect{0, 60, 800, 280, 0x3a2c22, 1}, rect{0, 340, 800, 200, kit.Brown, 1}, rect{0, 326, 800, 22, plank, 7},
		rect{10, 60, 26, 266, plank, 2}, rect{764, 60, 26, 266, plank, 2}, rect{84, 370, 632, 108, kit.Black, 2},
		rect{92, 378, 616, 60, 0x9c3a3a, 3},
		rect{priceMiddle - zone/2 - priceMaxError/2, 378, zone + priceMaxError, 60, 0xc98a2e, 4},
		rect{priceMiddle - zone/2, 378, zone, 60, 0x1f7a34, 5})
	drawAwning(scene, 0x2f9e4a)
	drawVillager(scene, 344, 134, 14, skin, smiling)
	scene.Icon("wares", 0, kit.Box(150, 220, 104, 104), wares()[swing])
	for i := range p.Tally().Points / 100 {
		scene.Icon("takings", i, kit.Box(float64(510+i%5*44), float64(282-i/5*44), 44, 44), "emerald")
	}
	scene.Icon("profit", 0, minigames.Around(priceMiddle, 408, 50, 50), "emerald")
	scene.Text("cheap", 0, kit.Box(96, 448, 220, 26), kit.Grey, minigames.Say("cheap")).Aligned(minigames.Left)
	scene.Text("dear", 0, kit.Box(484, 448, 220, 26), kit.Grey, minigames.Say("dear")).Aligned(minigames.Right)
}
