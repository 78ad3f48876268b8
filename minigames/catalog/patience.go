package catalog

import (
	"math"
	"slices"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	patienceTime millis = 30_000
	// calmTrust is the trust that must be exceeded, for shortestPeak at least.
	calmTrust                     = 70
	shortestPeak           millis = 300
	fewestPeaks, mostPeaks        = 8, 14
	// steepest bounds how much trust can change in a millisecond.
	steepest = 40*0.0015 + 20*0.0037 + 10*0.0071
)

func patienceGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "patience", Name: "Wolf Whisperer", Family: minigames.Catalog, Icon: "bone", Rules: 1,
		Trains:     "cute",
		Activities: []string{"animal-handling", "beastbonding", "taming", "mount-husbandry"},
		Events:     []string{"click_index", "trust_value_at_click"},
		Settings: []minigames.Setting{
			speedSetting("how fast the wolf comes and goes", [3]string{"1.15", "1.3", "1.5"}),
		},
		TieBreak: minigames.ByReaction,
		Quickest: 20, // A visit is seen coming.
		Texts: map[string]string{
			"goal":     "Tame the wolf! Offer a bone each time it comes close.",
			"controls": "Press SPACE or click when the meter is in the green.",
			"scoring":  "One bone a visit. Too soon, and it refuses the next.",
			"hint":     "SPACE once each time the meter is in the green",
			"progress": "Bones {count}/{total}",
			"wait":     "Keep still...",
			"offer":    "Now! Offer a bone!",
			"full":     "Munch, munch...",
			"scared":   "Scared! Wait it out.",
			"fed":      "Good dog!",
			"startled": "You startled it!",
			"unfed":    "It wandered off",

			"arena-hint":  "Click once each time the wolf sits on the green mat",
			"arena-wait":  "Wait until it sits...",
			"arena-offer": "Now! Click!",
		},
		Arena: patienceArena(), Start: startPatience,
	}
}

// peak is a span of time in which the trust is above calmTrust, with both ends included.
type peak struct {
	from, until  millis
	fed, forfeit bool
}

type patience struct {
	env    *minigames.Env
	offset millis
	speed  float64
	peaks  []peak
	// next is the first peak that has not passed.
	next, fed, presses int
	// The rest only changes what is shown. The wolf's last fright lasts from scaredAt to scaredUntil.
	streak                int
	fedAt, pressedAt      millis
	scaredAt, scaredUntil millis
}

func startPatience(env *minigames.Env) minigames.Game {
	p := &patience{env: env, speed: env.Settings.Float("speed")}
	for len(p.peaks) < fewestPeaks || float64(len(p.peaks)) > mostPeaks*p.speed {
		p.offset = env.Rand.Wait(0, 200_000)
		p.findPeaks()
	}
	return p
}

// rawTrust is the trust before it is clamped to 0..100.
func (p *patience) rawTrust(at millis) float64 {
	u := float64(float64(at)*p.speed) + float64(p.offset)
	return 50 + float64(40*kit.Sin(float64(0.0015*u))) + float64(20*kit.Sin(float64(0.0037*u))) +
		float64(10*kit.Sin(float64(0.0071*u)))
}

func (p *patience) trust(at millis) float64 { return min(max(p.rawTrust(at), 0), 100) }

// findPeaks is exact to the millisecond. It skips only the time in which the curve cannot reach calmTrust.
func (p *patience) findPeaks() {
	p.peaks = nil
	from := millis(-1)
	for at := millis(0); at <= patienceTime+1; {
		excess := p.rawTrust(at) - calmTrust
		if above := excess > 0 && at <= patienceTime; above && from < 0 {
			from = at
		} else if !above && from >= 0 {
			if at-from >= atSpeed(p.env, shortestPeak) {
				p.peaks = append(p.peaks, peak{from: from, until: at - 1})
			}
			from = -1
		}
		at += max(min(millis(math.Abs(excess)/steepest/p.speed), patienceTime-at), 1)
	}
}

func (p *patience) Controls() minigames.Controls { return minigames.Controls{Press: true} }

func (p *patience) Length() (shortest, longest millis) { return patienceTime, patienceTime }

func (p *patience) Tally() minigames.Tally { return tallyOf(p.fed, len(p.peaks)) }

func (p *patience) Advance(to millis) {
	for ; p.next < len(p.peaks) && p.peaks[p.next].until < to; p.next++ {
		if passed := p.peaks[p.next]; !passed.fed && !passed.forfeit {
			p.streak = 0
			p.env.Tell(minigames.Feedback{Label: minigames.Say("unfed"), Sound: kit.Sound("entity.wolf.step", 0.7)})
		}
	}
}

func (p *patience) Input(in minigames.Input) {
	// Rounded up, so that a value over 70 in an event always means a calm wolf.
	trust := int(math.Ceil(p.trust(in.At)))
	p.env.Event(p.presses, trust)
	p.presses, p.pressedAt = p.presses+1, in.At
	if trust <= calmTrust {
		p.startle(in.At)
		return
	}
	visit := p.peakAt(in.At)
	if visit == nil || visit.fed || visit.forfeit {
		p.env.Sound(kit.Sound("entity.fox.sniff", 0.8))
		return
	}
	visit.fed, p.fedAt = true, in.At
	p.fed, p.streak = p.fed+1, p.streak+1
	p.env.Tell(minigames.Feedback{
		Grade: minigames.Perfect, Label: minigames.Say("fed"), Error: in.At - visit.from,
		Sound: kit.Sound("entity.wolf.ambient", 1+float64(p.fed)/30),
	})
}

func (p *patience) startle(at millis) {
	if at > p.scaredUntil {
		p.scaredAt = at
	}
	p.streak, p.scaredUntil = 0, at+effectTime
	if p.next < len(p.peaks) {
		p.peaks[p.next].forfeit, p.scaredUntil = true, p.peaks[p.next].until
	}
	p.env.Tell(minigames.Feedback{Label: minigames.Say("startled"), Sound: kit.Sound("entity.wolf.growl", 1.2)})
}

// tamed reports whether the wolf has earned its collar.
func (p *patience) tamed() bool { return 2*p.fed >= len(p.peaks) }

// nextPeak is the peak that is on at a time or else the next, or nil after the last.
func (p *patience) nextPeak(at millis) *peak {
	if i := slices.IndexFunc(p.peaks, func(visit peak) bool { return visit.until >= at }); i >= 0 {
		return &p.peaks[i]
	}
	return nil
}

func (p *patience) peakAt(at millis) *peak {
	if visit := p.nextPeak(at); visit != nil && visit.from <= at {
		return visit
	}
	return nil
}

func (p *patience) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if step >= len(p.peaks) {
		return minigames.Attempt{}
	}
	visit := p.peaks[step]
	if grade != minigames.Miss {
		at := min(visit.from+jitter.Wait(170, 280)+70*millis(minigames.Perfect-grade), visit.until)
		return kit.Attempt(kit.PressAt(at))
	}
	hasty := visit.from - jitter.Wait(30, 120)
	if step > 0 && hasty > p.peaks[step-1].until+150 && jitter.Below(2) == 0 {
		return kit.Attempt(kit.PressAt(hasty))
	}
	return minigames.Attempt{Until: visit.until}
}

// advice names the text that says what to do now, and cues the sound of a visit.
func (p *patience) advice(now millis, cue func(millis, minigames.Sound)) (color minigames.Color, words string) {
	switch visit := p.nextPeak(now); {
	case visit != nil && visit.forfeit:
		return kit.Red, "scared"
	case visit == nil || now < visit.from:
		return kit.White, "wait"
	case visit.fed:
		return kit.Pink, "full"
	default:
		cue(visit.from, kit.Sound("entity.wolf.pant", 1.2))
		return kit.Green, "offer"
	}
}

func (p *patience) Draw(now millis, scene *minigames.Scene) {
	scene.Status = progress(p.fed, len(p.peaks))
	p.drawGlade(scene)
	color, words := p.advice(now, scene.Cue)
	drawBanner(scene, kit.Box(200, 70, 400, 46), color, minigames.Say(words))
	if p.fed > 0 {
		drawSparks(scene, p.fed, 610, 300, kit.Pink, p.fedAt, now)
	}

	held := func(at millis) float64 { return p.trust(min(at, patienceTime)) }
	trust, change, until := followCurve(now, 100, held)
	next := kit.Box(100, 489, 6*(trust+change), 18)
	scene.Rect("trust", 0, kit.Box(100, 489, 6*trust, 18), kit.White).On(6).Glide(next, until)
	trust, change, until = followCurve(now, 200, held)
	first := len(scene.Shapes)
	p.drawWolf(scene, 50+3.8*trust, words == "scared")
	glideBy(scene.Shapes[first:], 3.8*change, 0, until)
}

// drawWolf lifts its tail as it is fed, and gives it a collar half way.
func (p *patience) drawWolf(scene *minigames.Scene, x float64, scared bool) {
	const fur, shade = 0xe4e0dc, 0xb5aea8
	eye, collar, tail := kit.Black, minigames.Color(shade), 5.5-5*float64(p.fed)/float64(len(p.peaks))
	if scared {
		eye, tail = kit.Red, 6.5
	}
	if p.tamed() {
		collar = 0xd83a3a
	}
	drawRectsAt(scene, "wolf", x, 286, 9,
		rect{0, tail, 2, 5, shade, 3}, rect{1.5, 5, 10, 5, fur, 4},
		rect{2, 10, 2, 4.5, shade, 4}, rect{9, 10, 2, 4.5, shade, 4},
		rect{10.5, 1.5, 5.5, 6, fur, 4}, rect{9.5, 3.5, 1.5, 6, collar, 5}, rect{11, -0.5, 2, 2, shade, 4},
		rect{16, 4.5, 2.5, 3, 0xd0b8a0, 4}, rect{17.5, 4.5, 1, 1, kit.Black, 5}, rect{14, 3, 1.2, 1.2, eye, 5})
}

func (p *patience) drawGlade(scene *minigames.Scene) {
	drawRects(scene, "glade",
		rect{0, 60, 800, 290, daySky, 1}, rect{0, 350, 800, 190, grass, 1}, rect{482, 400, 300, 30, 0x86cc66, 2},
		rect{94, 470, 612, 56, kit.Black, 2}, rect{100, 476, 6 * calmTrust, 44, kit.Slate, 3},
		rect{100 + 6*calmTrust, 476, 6 * (100 - calmTrust), 44, kit.Green, 3})
	drawTree(scene, "tree", 80, 350)
	drawTree(scene, "far-tree", 290, 350)
	drawCloud(scene, "cloud", 640, 130)
	scene.Text("calm", 0, kit.Box(520, 436, 180, 32), kit.White, minigames.Literal("♥"))
	drawRectsAt(scene, "tamer", 690, 256, 10,
		rect{0, 0, 6, 2, bark, 4}, rect{0, 2, 6, 4, skin, 4}, rect{0.7, 3, 1, 1, kit.Black, 5},
		rect{0.5, 6, 5, 5.5, 0x27a5a8, 4}, rect{-3, 7.5, 6, 2, skin, 5}, rect{1, 11.5, 4, 4.5, 0x4a42a8, 4})
	scene.Icon("bone", 0, kit.Box(612, 308, 60, 60), "bone")
	pitch := min(40, 780/float64(len(p.peaks)))
	for i, visit := range p.peaks {
		slot := minigames.Around(400+pitch*(float64(i)-float64(len(p.peaks)-1)/2), 144, pitch-4, pitch-4)
		drawSlot(scene, i, slot, i < p.next || visit.forfeit, visit.fed, "bone")
	}
}
