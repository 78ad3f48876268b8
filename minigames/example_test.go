package minigames_test

import (
	"fmt"

	"github.com/contesthall/contesthall/minigames"
)

const (
	apples                    = 5
	fallTime minigames.Millis = 1500
	// Each apple has a time of its own, so that none depends on when the last was caught.
	appleEvery minigames.Millis = 2000
)

func orchardGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "orchard", Name: "Apple Catch", Family: minigames.Catalog, Icon: "apple", Rules: 1,
		Events: []string{"apple_index", "caught"},
		Texts: map[string]string{
			"goal":     "Catch the apples before they land!",
			"controls": "Aim at an apple and click.",
			"scoring":  "Five apples, one try each.",
			"hint":     "Click the falling apple",
		},
		Start: func(env *minigames.Env) minigames.Game {
			game := &orchard{env: env}
			for i := range game.columns {
				game.columns[i] = float64(env.Rand.Between(100, 700))
			}
			return game
		},
	}
}

type orchard struct {
	env          *minigames.Env
	columns      [apples]float64
	next, caught int
}

func drops(apple int) minigames.Millis { return 500 + minigames.Millis(apple)*appleEvery }

func lands(apple int) minigames.Millis { return drops(apple) + fallTime }

// place is where an apple is at a time. The rules and the scene both use it.
func (o *orchard) place(apple int, at minigames.Millis) minigames.Box {
	size := float64(60 + 5*o.env.Band)
	top, ground := minigames.Around(o.columns[apple], 110, size, size), minigames.Around(o.columns[apple], 470, size, size)
	return top.Toward(ground, float64(at-drops(apple))/float64(fallTime))
}

func (o *orchard) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (o *orchard) Length() (shortest, longest minigames.Millis) {
	return drops(apples - 1), lands(apples - 1)
}

func (o *orchard) Tally() minigames.Tally {
	return minigames.Tally{Score: float64(o.caught) / apples, Points: 100 * o.caught}
}

func (o *orchard) Advance(to minigames.Millis) {
	for o.next < apples && lands(o.next) < to {
		o.settle(lands(o.next), false)
	}
}

func (o *orchard) Input(in minigames.Input) {
	if in.At >= drops(o.next) {
		o.settle(in.At, o.place(o.next, in.At).Contains(in.X, in.Y))
	}
}

func (o *orchard) settle(at minigames.Millis, caught bool) {
	if caught {
		o.caught++
		o.env.Event(o.next, 1)
		o.env.Tell(minigames.Feedback{Grade: minigames.Perfect, Sound: minigames.Sound{Name: "entity.item.pickup", Pitch: 1}})
	} else {
		o.env.Event(o.next, 0)
		o.env.Tell(minigames.Feedback{Grade: minigames.Miss})
	}
	if o.next++; o.next == apples {
		o.env.End(at)
	}
}

func (o *orchard) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Status = minigames.Say("round").With("round", min(o.next+1, apples)).With("rounds", apples)
	scene.Rect("sky", 0, minigames.Field(), 0x8fd0f5)
	scene.Rect("leaves", 0, minigames.Box{Y: 60, W: minigames.Width, H: 70}, 0x3f8434).On(2)
	scene.Rect("grass", 0, minigames.Box{Y: 500, W: minigames.Width, H: 40}, 0x5aa845).On(2)
	// The scene runs ahead of the rules, so it may have reached an apple after o.next.
	for i := o.next; i < apples; i++ {
		if now >= drops(i) && now < lands(i) {
			scene.Icon("apple", i, o.place(i, now), "apple").Glide(o.place(i, lands(i)), lands(i)).AsTarget()
		}
	}
}

func (o *orchard) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if grade == minigames.Miss {
		return minigames.Attempt{Until: lands(o.next) + 1}
	}
	at := drops(o.next) + jitter.Wait(400, 1000)
	x, y := o.place(o.next, at).Centre()
	return minigames.Attempt{Inputs: []minigames.Input{{At: at, Kind: minigames.Point, X: int(x), Y: int(y)}}}
}

// A whole game, played by a simulated player who misses the third apple, and then checked from its replay.
func Example() {
	game := orchardGame()
	run, err := minigames.Autoplay(game, minigames.Setup{Seed: 42, Band: minigames.DefaultBand}, 1, func(step int) minigames.Grade {
		if step == 2 {
			return minigames.Miss
		}
		return minigames.Perfect
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	playback, err := run.Replay().Play(minigames.List{game})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(run.Result().Score, run.Events(), playback.Finish().Hash() == run.Hash())
	// Output: 0.8 [[0 1] [1 1] [2 0] [3 1] [4 1]] true
}
