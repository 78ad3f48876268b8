package contest_test

import (
	"testing"

	"github.com/contesthall/contesthall/contest"
)

func TestAContestOfIdlersHasNoResult(t *testing.T) {
	for _, rounds := range []int{1, 4} {
		f := newFixture(t, func(s *contest.Setup) { s.Rules.Rounds = rounds }, "ann", "bo", "cy", "di")
		f.reach(contest.Over)
		same(t, "ending", f.State().Ending, contest.Abandoned)
		same(t, "results", len(all[contest.Decided](f)), 0)
		same(t, "rounds", f.State().Round, min(rounds, 2))
	}
}

func TestTwoMissedPicksInARowSendAPersonAway(t *testing.T) {
	const none = contest.NoPick
	f := newFixture(t, func(s *contest.Setup) { s.Rules.Selection = contest.Disabled }, "ann", "bo", "cy", "di")
	f.playRound(pose, none, dash, none)
	f.playRound(brace, pose, none, none)
	f.playRound(pose, none, none)
	f.playRound(brace, brace)
	f.reach(contest.Results)
	for i, want := range []struct {
		id    string
		place int
		idle  bool
	}{{"ann", 1, false}, {"bo", 2, false}, {"cy", 3, true}, {"di", 0, true}} {
		s := f.Standings()[i]
		contestant, _ := f.Contestant(s.ID)
		if s.ID != want.id || s.Place != want.place || s.Left != want.idle || contestant.Idle != want.idle {
			t.Errorf("got %+v, want %+v", s, want)
		}
	}
}

func TestPlayingTheGameIsTakingPartButSkippingIsNot(t *testing.T) {
	f := newFixture(t, func(s *contest.Setup) { s.Rules.Rounds = 1 }, "ann", "bo", "cy")
	f.reach(contest.Minigame)
	f.ok(f.Skip(f.now, "bo", 1))
	f.ok(f.ReportScore(f.now, "ann", 0.2))
	f.ok(f.ReportScore(f.now, "cy", 0))
	same(t, "places", places(f), []string{"1 ann 5 false", "0 bo 0 false", "0 cy 0 false"})
}

func TestNobodyMissesAPickThatTheHallGivesNoTimeFor(t *testing.T) {
	f := newFixture(t, func(s *contest.Setup) { s.Rules.Times.MoveSelection = 0 }, "ann", "bo")
	f.reach(contest.Minigame)
	f.ok(f.ReportScore(f.now, "ann", 0.2))
	f.ok(f.ReportScore(f.now, "bo", 0))
	same(t, "places", places(f), []string{"1 ann 5 false", "0 bo 0 false"})
}

func TestThoseWithNoPlaceComeAfterALeaverWithNoPoints(t *testing.T) {
	oneRound := func(s *contest.Setup) { s.Rules.Rounds, s.Rules.Selection = 1, contest.Disabled }
	f := newFixture(t, oneRound, "ann", "bo", "cy")
	f.reach(contest.MoveSelection)
	f.ok(f.Pick(f.now, "bo", dash))
	f.ok(f.Leave(f.now, "bo"))
	f.ok(f.Pick(f.now, "cy", dash))
	same(t, "the last places", places(f)[1:], []string{"2 bo 0 false", "0 ann 0 false"})
}
