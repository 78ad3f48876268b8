package bots_test

import (
	"github.com/contesthall/contesthall/minigames"
)

// drill is a game of one press a second, whose lane is its grade. Its scoring is given.
type drill struct {
	env    *minigames.Env
	rules  drillRules
	grades []minigames.Grade
}

type drillRules struct {
	steps       int
	suddenDeath bool // a miss ends the run
	score       func(grades []minigames.Grade) float64
	starts      *int // counts the runs, if set
}

func (r drillRules) definition() *minigames.Definition {
	return &minigames.Definition{ID: "drill", Rules: 1, Start: func(env *minigames.Env) minigames.Game {
		if r.starts != nil {
			*r.starts++
		}
		return &drill{env: env, rules: r}
	}}
}

func (d *drill) Controls() minigames.Controls {
	lanes := []minigames.Button{minigames.ButtonW, minigames.ButtonA, minigames.ButtonS, minigames.ButtonD}
	return minigames.Controls{Lanes: lanes}
}

func (d *drill) Length() (shortest, longest minigames.Millis) {
	return 0, minigames.Millis(d.rules.steps+1) * 1000
}

func (d *drill) Advance(minigames.Millis)                {}
func (d *drill) Draw(minigames.Millis, *minigames.Scene) {}
func (d *drill) Tally() minigames.Tally                  { return minigames.Tally{Score: d.rules.score(d.grades)} }

func (d *drill) Input(in minigames.Input) {
	d.grades = append(d.grades, minigames.Grade(in.Lane))
	if len(d.grades) == d.rules.steps || d.rules.suddenDeath && minigames.Grade(in.Lane) == minigames.Miss {
		d.env.End(in.At)
	}
}

func (d *drill) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	at := minigames.Millis(step)*1000 + jitter.Wait(100, 900)
	return minigames.Attempt{Inputs: []minigames.Input{{At: at, Kind: minigames.Lane, Lane: int(grade)}}}
}

// summed pays for each step by its grade, worst first.
func summed(steps int, points ...int) drillRules {
	return drillRules{steps: steps, score: func(grades []minigames.Grade) float64 {
		sum := 0
		for _, grade := range grades {
			sum += points[grade]
		}
		return float64(sum) / float64(steps*points[minigames.Perfect])
	}}
}

func fiveRounds() drillRules { return summed(5, 0, 40, 80, 150) }

// doubled pays twice for a run with no miss.
func doubled() drillRules {
	plain := summed(5, 0, 15, 30, 50)
	return drillRules{steps: 5, score: func(grades []minigames.Grade) float64 {
		if count(grades, minigames.Miss) > 0 {
			return plain.score(grades) / 2
		}
		return plain.score(grades)
	}}
}

// streaks is long, and pays double from the tenth hit in a row.
func streaks() drillRules {
	const steps = 170
	return drillRules{steps: steps, score: func(grades []minigames.Grade) float64 {
		sum, streak := 0, 0
		for _, grade := range grades {
			if streak++; grade == minigames.Miss {
				streak = 0
			}
			sum += []int{0, 30, 60, 100}[grade] * (1 + min(streak/10, 1))
		}
		return float64(sum) / (steps*200 - 900)
	}}
}

// tower ends at the first miss, and scores the square of how far it got.
func tower(steps int) drillRules {
	return drillRules{steps: steps, suddenDeath: true, score: func(grades []minigames.Grade) float64 {
		height := len(grades) - count(grades, minigames.Miss)
		return float64(height*height) / float64(steps*steps)
	}}
}

// coarse has three scores: 0, 0.6 and 1.
func coarse(steps int) drillRules {
	return drillRules{steps: steps, score: func(grades []minigames.Grade) float64 {
		switch misses := count(grades, minigames.Miss); {
		case len(grades) < steps || misses > steps/2:
			return 0
		case misses > steps/10:
			return 0.6
		}
		return 1
	}}
}

func count(grades []minigames.Grade, grade minigames.Grade) (n int) {
	for _, g := range grades {
		if g == grade {
			n++
		}
	}
	return n
}
