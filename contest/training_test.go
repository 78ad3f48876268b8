package contest_test

import (
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/contest"
)

func TestEveryBuiltInPartnerLearnsThreeMoves(t *testing.T) {
	roster := contest.DefaultRoster()
	for _, species := range roster.Partners {
		var ribbons []int
		for _, lesson := range roster.Lessons(species) {
			own, _ := roster.Move(species.Moves[lesson.Slot])
			same(t, lesson.Move.ID+"'s category", lesson.Move.Category, own.Category)
			ribbons = append(ribbons, lesson.Ribbons)
		}
		same(t, species.ID, ribbons, []int{1, 3, 6})
	}
}

func TestALessonThatARosterFileMovesToAnotherCategoryIsLeftOut(t *testing.T) {
	roster := contest.DefaultRoster()
	moved, _ := roster.Move("box_trick")
	moved.Category = "beauty"
	roster = roster.Extend(contest.Roster{Moves: []contest.Move{moved}})
	wolf, _ := roster.Partner("wolf")
	same(t, "faults", roster.Check(), nil)
	first := roster.Lessons(wolf)[0]
	same(t, "the first lesson", []any{first.Move.ID, first.Slot, first.Ribbons}, []any{"mud_splash", 3, 1})
}

func TestTrainingAddsToStatsAndALearntMoveKeepsItsSlotsCombos(t *testing.T) {
	rules := contest.DefaultRules()
	rules.MaxContestants = 2
	c, err := contest.New(
		contest.Setup{Rules: rules, Roster: contest.DefaultRoster(), Category: contest.Categories()[0]}, 0)
	same(t, "opening", err, nil)
	training := &contest.Training{
		Stats: map[string]int{"cool": 60, "tough": 60}, Moves: []string{"box_trick", "ember_dash"},
	}
	same(t, "entering", c.Enter(0, contest.Entrant{ID: "trained", Partner: "wolf", Training: training}), nil)
	same(t, "entering", c.Enter(0, contest.Entrant{ID: "new", Partner: "wolf"}), nil)
	c.Advance(10 * time.Second)
	trained, untrained := c.Preview("trained"), c.Preview("new")
	same(t, "stats", []int{untrained[0].Score.Stat, trained[0].Score.Stat}, []int{5, 8})
	same(t, "a move that is no lesson", trained[0].Move.ID, "moon_howl")
	same(t, "the learnt move", trained[2].Move.ID, "box_trick")
	same(t, "what it sets up", trained[2].SetsUp[0].ID, "thunder_growl")
	isLearnt := func(m contest.Move) bool { return m.ID == "box_trick" }
	same(t, "it is set up", slices.ContainsFunc(trained[0].SetsUp, isLearnt), true)
}
