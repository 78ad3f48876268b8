package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// turn is a round that ends with one press or a time-out.
type turn struct {
	// It is on the board from shown, and takes its press from opens to closes.
	shown, opens, closes minigames.Millis
	// place is a random position, whose meaning is up to the game.
	place int

	settled, pressed bool
	// at is when it was settled.
	at    minigames.Millis
	grade minigames.Grade
}

// motionTime is how far the round's motion has got at a scene time: it stops where it was settled.
func (t *turn) motionTime(now minigames.Millis) minigames.Millis {
	if t.settled {
		return t.at
	}
	return min(max(now, t.opens), t.closes)
}

// turnRules are what differs between the games of one press a round.
type turnRules interface {
	// plan makes the round after previous, which is nil for the first.
	plan(previous *turn) turn
	// judge grades a turn that has just been settled.
	judge(t *turn) minigames.Feedback
}

// turns is the part of [minigames.Game] that those games share.
type turns struct {
	env         *minigames.Env
	rules       turnRules
	gradePoints gradePoints
	rounds      int
	// played holds the rounds so far, and its last is the current one.
	played []turn
	points int
}

func turnEvents() []string { return []string{"round", "grade", "error_ms"} }

func (ts *turns) begin(env *minigames.Env, rules turnRules, rounds int, gradePoints gradePoints) {
	*ts = turns{env: env, rules: rules, gradePoints: gradePoints, rounds: rounds}
	ts.played = append(make([]turn, 0, rounds), rules.plan(nil))
}

func (ts *turns) current() *turn { return &ts.played[len(ts.played)-1] }

func (ts *turns) Controls() minigames.Controls { return minigames.Controls{Press: true} }

func (ts *turns) Tally() minigames.Tally {
	return tally(ts.points, ts.rounds*ts.gradePoints[minigames.Perfect])
}

func (ts *turns) Advance(to minigames.Millis) {
	for !ts.env.Over() && ts.current().closes < to {
		ts.settle(ts.current().closes)
	}
}

// Input ignores a press between rounds, which is most often a second press or a late one.
func (ts *turns) Input(in minigames.Input) {
	if t := ts.current(); in.At >= t.opens {
		t.pressed = true
		ts.settle(in.At)
	}
}

func (ts *turns) settle(at minigames.Millis) {
	t := ts.current()
	t.settled, t.at = true, at
	feedback := ts.rules.judge(t)
	t.grade = feedback.Grade
	ts.points += ts.gradePoints[t.grade]
	ts.env.Event(len(ts.played)-1, int(t.grade), int(feedback.Error))
	ts.env.Tell(feedback)
	if len(ts.played) == ts.rounds {
		ts.env.End(at)
	} else {
		ts.played = append(ts.played, ts.rules.plan(t))
	}
}

// pressAt is a simulated press, kept inside the current round.
func (ts *turns) pressAt(at minigames.Millis) minigames.Attempt {
	t := ts.current()
	return kit.Attempt(kit.PressAt(min(max(at, t.opens), t.closes)))
}

// shownRound is the index of the round that is on view.
func (ts *turns) shownRound(now minigames.Millis) int {
	if now < ts.current().shown {
		return max(len(ts.played)-2, 0)
	}
	return len(ts.played) - 1
}

// drawProgress draws the status and the medals so far, and returns the round that is on the board with its index.
func (ts *turns) drawProgress(now minigames.Millis, scene *minigames.Scene) (int, *turn) {
	round := ts.shownRound(now)
	scene.Status = kit.RoundStatus(round, ts.rounds)
	for i := range ts.rounds {
		drawMedalSlot(scene, i, ts.rounds)
		if i < len(ts.played) && ts.played[i].settled {
			drawMedal(scene, i, ts.rounds, ts.played[i].grade)
		}
	}
	return round, &ts.played[round]
}

// explainMiss says which way a press missed.
func explainMiss(feedback minigames.Feedback) minigames.Feedback {
	if feedback.Grade == minigames.Miss && feedback.Error < 0 {
		feedback.Label = minigames.Say("too-soon")
	} else if feedback.Grade == minigames.Miss {
		feedback.Label = minigames.Say("too-late")
	}
	return feedback
}
