package bots

import (
	"math"
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

// A search stops trying single changes at either limit.
const (
	maxTrials    = 100
	maxDecisions = 4000 // summed over its trials
	// maxBisections covers the longest game, and leaves most trials for what follows.
	maxBisections = 20
	// singleTries is how many different last changes are tried before changes are piled up.
	singleTries = 12
)

// search changes the grades that were drawn until their score lies in a skill's range.
type search struct {
	game   *minigames.Definition
	setup  minigames.Setup
	skill  Skill
	rand   *minigames.Rand
	jitter uint32

	// draws grows on demand, since a game has more or fewer steps as it is played better or worse.
	draws    []draw
	drawRand *minigames.Rand

	played            []*trial
	trials, decisions int
	below, above      *trial // the nearest to the range on each side
	err               error
}

type draw struct {
	grade    minigames.Grade
	tieBreak float64 // orders steps of one grade
}

type trial struct {
	Performance
	score float64
	side  int // -1 below the range, 0 in it, 1 above
}

func newSearch(game *minigames.Definition, setup minigames.Setup, skill Skill, rand *minigames.Rand) *search {
	return &search{
		game: game, setup: setup, skill: skill, rand: rand, jitter: rand.Uint32(), drawRand: botRand(rand.Uint32()),
	}
}

// run tries the methods that change the fewest grades first, until it has a score in the range.
func (s *search) run() (Performance, error) {
	found := s.tryGrades(nil)
	if found.side != 0 {
		found = s.bisect(found)
	}
	for range singleTries {
		if found.side != 0 && s.hasBudget() {
			found = inRangeOr(s.nudge(found), found)
		}
	}
	if found.side != 0 && s.above != nil {
		found = inRangeOr(s.missFromStep(s.above), found)
	}
	for range maxTrials {
		if found.side != 0 && s.hasBudget() {
			found = s.nudge(found)
		}
	}
	if found.side != 0 {
		found = s.pickNearest()
	} else {
		found = s.spread(found)
	}
	if s.err != nil {
		return Performance{}, s.err
	}
	return found.Performance, nil
}

// bisect finds how many steps must turn Perfect to reach the range from below, or Miss from above, taking first those
// that gain most. If one more change jumps over the range, it returns the trial just short of it.
func (s *search) bisect(short *trial) *trial {
	extreme := minigames.Perfect
	if short.side > 0 {
		extreme = minigames.Miss
	}
	// A step is changed when its turn is at or under the threshold tried.
	turn := func(d draw) float64 {
		return float64(minigames.Perfect-max(extreme-d.grade, d.grade-extreme)) + d.tieBreak
	}
	best, tooFew, enough := short, -1.0, float64(minigames.Perfect)
	for range maxBisections {
		var open []float64
		for _, d := range s.draws {
			if t := turn(d); t > tooFew && t < enough {
				open = append(open, t)
			}
		}
		if len(open) == 0 {
			break
		}
		slices.Sort(open)
		threshold := open[(len(open)-1)/2]
		tried := s.try(func(step int) minigames.Grade {
			if turn(s.draw(step)) <= threshold {
				return extreme
			}
			return s.draw(step).grade
		})
		if tried.side == short.side {
			tooFew = threshold
		} else {
			enough = threshold
		}
		if tried.side == 0 || tried.side == short.side && best.side != 0 {
			best = tried
		}
	}
	return best
}

// missFromStep finds the step from which a trial above the range must miss in order to land in it. This is what
// works in a game that a mistake ends, where only the first miss counts.
func (s *search) missFromStep(above *trial) *trial {
	tried := above
	for early, late := 0, len(above.grades); early < late && tried.side != 0; {
		cut := (early + late) / 2
		tried = s.try(func(step int) minigames.Grade {
			if step >= cut {
				return minigames.Miss
			}
			return above.grades[step]
		})
		if tried.side < 0 {
			early = cut + 1
		} else {
			late = cut
		}
	}
	return tried
}

func inRangeOr(tried, fallback *trial) *trial {
	if tried.side == 0 {
		return tried
	}
	return fallback
}

// nudge tries a trial again with one random grade moved toward the range, if any can be.
func (s *search) nudge(t *trial) *trial {
	var movable []int
	for step, grade := range t.grades {
		if t.side < 0 && grade < minigames.Perfect || t.side > 0 && grade > minigames.Miss {
			movable = append(movable, step)
		}
	}
	if len(movable) == 0 {
		return t
	}
	grades, step := slices.Clone(t.grades), movable[s.rand.Below(len(movable))]
	least, most := grades[step]+1, minigames.Perfect
	if t.side > 0 {
		least, most = minigames.Miss, grades[step]-1
	}
	grades[step] = minigames.Grade(s.rand.Between(int(least), int(most)))
	return s.tryGrades(grades)
}

// spread draws a score from the range, and returns the nearest to it that it can find there. Without it, a game whose
// drawn grades score too low would always end at the bottom of the range.
func (s *search) spread(found *trial) *trial {
	const nearEnough = 0.01
	low, high := s.skill.Low, s.skill.High
	aim := low + float64(s.rand.Float()*(high-low))
	if s.skill.Perfect == 1 {
		return found
	}
	s.skill.Low, s.skill.High = aim-nearEnough, aim+nearEnough
	tried := s.tryGrades(nil)
	if tried.side != 0 && s.hasBudget() {
		tried = s.bisect(tried)
	}
	for range singleTries {
		if tried.side != 0 && s.hasBudget() {
			s.nudge(tried)
		}
	}
	for _, t := range s.played {
		if t.score >= low && t.score <= high && math.Abs(t.score-aim) < math.Abs(found.score-aim) {
			found = t
		}
	}
	return found
}

// pickNearest draws the nearest trial above or below the range, with odds that put the mean score in its middle.
func (s *search) pickNearest() *trial {
	switch {
	case s.below == nil:
		return s.above
	case s.above == nil:
		return s.below
	}
	middle := float64((s.skill.Low + s.skill.High) / 2)
	if s.rand.Float() < (middle-s.below.score)/(s.above.score-s.below.score) {
		return s.above
	}
	return s.below
}

func (s *search) hasBudget() bool { return s.trials < maxTrials && s.decisions < maxDecisions }

func (s *search) draw(step int) draw {
	for len(s.draws) <= step {
		s.draws = append(s.draws, draw{s.skill.drawGrade(s.drawRand), s.drawRand.Float()})
	}
	return s.draws[step]
}

// tryGrades plays these grades, and those drawn for any steps beyond them.
func (s *search) tryGrades(grades []minigames.Grade) *trial {
	return s.try(func(step int) minigames.Grade {
		if step < len(grades) {
			return grades[step]
		}
		return s.draw(step).grade
	})
}

// play reuses an earlier trial with the same grades, which a game of few decisions soon has.
func (s *search) play(gradeOf func(step int) minigames.Grade) *trial {
	for _, earlier := range s.played {
		step := 0
		for step < len(earlier.grades) && earlier.grades[step] == gradeOf(step) {
			step++
		}
		if step == len(earlier.grades) {
			return earlier
		}
	}
	t := &trial{}
	t.Run, s.err = minigames.Autoplay(s.game, s.setup, s.jitter, func(step int) minigames.Grade {
		t.grades = append(t.grades, gradeOf(step))
		return t.grades[step]
	})
	if s.err == nil {
		s.played = append(s.played, t)
	}
	return t
}

// try plays the game once. From the first error on, it gives a trial that counts as in range, to end the search.
func (s *search) try(gradeOf func(step int) minigames.Grade) *trial {
	if s.err != nil {
		return &trial{}
	}
	t := s.play(gradeOf)
	if s.err != nil {
		return t
	}
	s.trials++
	s.decisions += len(t.grades)
	switch t.score, t.side = t.Run.Result().Score, 0; {
	case t.score < s.skill.Low:
		t.side = -1
		if s.below == nil || t.score > s.below.score {
			s.below = t
		}
	case t.score > s.skill.High:
		t.side = 1
		if s.above == nil || t.score < s.above.score {
			s.above = t
		}
	}
	return t
}
