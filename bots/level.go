// Package bots simulates contestants: their moves, their cheers and the inputs that they give a game.
//
// [Play] plays any minigame at a [Level]. A [Driver] makes the bots of a contest act, and [Simulate] runs a contest of
// bots alone. Everything follows from the seeds given.
package bots

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// Level is a way to play a minigame. Every [contest.Difficulty] converts to one.
type Level string

// The levels. The last three are for checking games, and never enter a contest.
const (
	Easy    = Level(contest.Easy)
	Medium  = Level(contest.Medium)
	Hard    = Level(contest.Hard)
	Expert  = Level(contest.Expert)
	Perfect = Level("perfect")
	Masher  = Level("masher") // ten random inputs a second
	Idle    = Level("idle")
)

// Levels returns every level.
func Levels() []Level { return []Level{Easy, Medium, Hard, Expert, Perfect, Masher, Idle} }

// Skill is how a bot of one difficulty plays. All its values run from 0 to 1.
type Skill struct {
	Low, High     float64 // the range of its minigame scores
	Perfect, Miss float64 // the chances of each input's grade, before the range is applied
	BestMove      float64 // the chance that it picks the move it thinks best
	Combo, Jam    float64 // the chances, each round, that it thinks of later rounds and of its rivals' picks
}

// Skill returns the level's skill, or false if it is not one of the four difficulties.
func (l Level) Skill() (Skill, bool) {
	switch l {
	case Easy:
		return Skill{0.40, 0.60, 0.10, 0.20, 0.50, 0.20, 0.10}, true
	case Medium:
		return Skill{0.55, 0.75, 0.20, 0.15, 0.70, 0.40, 0.30}, true
	case Hard:
		return Skill{0.70, 0.90, 0.30, 0.10, 0.85, 0.60, 0.50}, true
	case Expert:
		return Skill{0.85, 0.98, 0.50, 0.05, 0.98, 1, 1}, true
	}
	return Skill{}, false
}

// drawGrade splits the inputs that are neither perfect nor missed three to one between Good and OK.
func (s Skill) drawGrade(rand *minigames.Rand) minigames.Grade {
	switch roll := rand.Float(); {
	case roll < s.Perfect:
		return minigames.Perfect
	case roll < s.Perfect+s.Miss:
		return minigames.Miss
	case rand.Below(4) == 0:
		return minigames.OK
	}
	return minigames.Good
}

// botRand returns a random generator for a bot that is unrelated to that of a game or a contest with the same seed.
func botRand(seed uint32) *minigames.Rand {
	return minigames.NewRand(minigames.NewRand(^seed).Uint32())
}
