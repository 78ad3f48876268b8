package main

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	apples                    = 5
	fallTime minigames.Millis = 1500
	// Each apple has a time of its own, so that none depends on when the last was caught.
	appleEvery minigames.Millis = 2000
)

func orchard() *minigames.Definition {
	return &minigames.Definition{
		ID: "orchard", Name: "Apple Catch", Family: minigames.Catalog, Icon: "apple", Rules: 1,
		Events: []string{"apple_index", "caught"},
		Texts: map[string]string{
			"goal":     "Catch the apples before they land!",
			"controls": "Aim at an apple and click.",
			"scoring":  "Five apples, one try each.",
			"hint":     "Click the falling apple",

			"arena-hint": "Hit each apple before it lands",
		},
		Start: start, Arena: arena(),
	}
}

// game is one run.
type game struct {
	env   *minigames.Env
	falls [apples]kit.Path
	// next is the first apple that has not been caught or missed.
	next, caught int
}

// start lays out every apple's fall. The rules, the scene and the bots all use these paths.
func start(env *minigames.Env) minigames.Game {
	g := &game{env: env}
	size := float64(60 + 5*env.Band) // A higher band is easier.
	for i := range g.falls {
		x, drops := float64(env.Rand.Between(100, 700)), 500+minigames.Millis(i)*appleEvery
		g.falls[i] = kit.Path{
			From: minigames.Around(x, 110, size, size), To: minigames.Around(x, 470, size, size),
			Start: drops, End: drops + fallTime,
		}
	}
	return g
}

func (g *game) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (g *game) Length() (shortest, longest minigames.Millis) {
	last := g.falls[apples-1]
	return last.Start, last.End
}

func (g *game) Tally() minigames.Tally {
	return minigames.Tally{Score: float64(g.caught) / apples, Points: 100 * g.caught}
}

func (g *game) Advance(to minigames.Millis) {
	for g.next < apples && g.falls[g.next].End < to {
		g.judge(g.falls[g.next].End, false)
	}
}

func (g *game) Input(in minigames.Input) {
	if fall := g.falls[g.next]; in.At >= fall.Start {
		g.judge(in.At, fall.At(in.At).Contains(in.X, in.Y))
	}
}

// judge records the next apple as caught or missed, and ends the run after the last.
func (g *game) judge(at minigames.Millis, caught bool) {
	if caught {
		g.caught++
		g.env.Event(g.next, 1)
		g.env.Tell(minigames.Feedback{Grade: minigames.Perfect, Sound: kit.Sound("entity.item.pickup", 1)})
	} else {
		g.env.Event(g.next, 0)
		g.env.Tell(minigames.Feedback{Grade: minigames.Miss})
	}
	if g.next++; g.next == apples {
		g.env.End(at)
	}
}

func (g *game) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Status = kit.RoundStatus(g.next, apples)
	scene.Rect("sky", 0, minigames.Field(), 0x8fd0f5)
	scene.Rect("leaves", 0, kit.Box(0, 60, minigames.Width, 70), 0x3f8434).On(2)
	scene.Rect("grass", 0, kit.Box(0, 500, minigames.Width, 40), 0x5aa845).On(2)
	// The scene runs ahead of the rules, so it may have reached an apple after g.next.
	for i := g.next; i < apples; i++ {
		if fall := g.falls[i]; now >= fall.Start && now < fall.End {
			fall.Move(scene.Icon("apple", i, fall.From, "apple"), now).AsTarget()
		}
	}
}

func (g *game) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	fall := g.falls[g.next]
	if grade == minigames.Miss {
		return minigames.Attempt{Until: fall.End + 1}
	}
	at := fall.Start + jitter.Wait(400, 1000)
	return kit.Attempt(kit.PointAt(fall.At(at), at))
}
