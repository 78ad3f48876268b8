package contest_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/contest"
)

func TestScoreWeight(t *testing.T) {
	for _, row := range []struct {
		weight       float64
		appeal, best int
		score, total float64
	}{
		{0, 400, 400, 1, 400},
		{0.2, 400, 400, 1, 500},
		{0.2, 300, 400, 0.5, 350},
		{1, 400, 400, 1, 800},
		{0.6, 650, 650, 1, 1000},
		{1, 0, 40, 1, 100},
	} {
		same(t, fmt.Sprint(row), contest.Total(row.weight, row.appeal, row.best, row.score), row.total)
	}
}

// judging plays one round and the minigame for ann, bo and cy.
func judging(t *testing.T, weight float64, slots []int, scores ...float64) *fixture {
	t.Helper()
	f := newFixture(t, func(s *contest.Setup) { s.Rules.Rounds, s.Rules.ScoreWeight = 1, weight }, "ann", "bo", "cy")
	f.playRound(slots...)
	for i, score := range scores {
		f.ok(f.ReportScore(f.now, f.Contestants()[i].ID, score))
	}
	f.reach(contest.Judging)
	return f
}

func places(f *fixture) (lines []string) {
	f.reach(contest.Results)
	for _, s := range f.Standings() {
		lines = append(lines, fmt.Sprint(s.Place, " ", s.ID, " ", s.Total, " ", s.Ribbon))
	}
	return lines
}

func TestVotesShareThePotAndCountAsAppeal(t *testing.T) {
	f := judging(t, 0.2, []int{dash, brace, pose}, 0.5, 0.8, 0)
	f.ok(f.Spectate(f.now, "fan"))
	f.refused(f.Vote(f.now, "ann", "ann"), contest.ErrSelfVote)
	f.refused(f.Vote(f.now, "ann", "fan"), contest.ErrNotCandidate)
	f.refused(f.Vote(f.now, "stranger", "ann"), contest.ErrNotTakingPart)
	votes := [][2]string{{"ann", "bo"}, {"bo", "cy"}, {"bo", "ann"}, {"cy", "ann"}, {"fan", "ann"}, {"fan", "ann"}}
	for _, vote := range votes {
		f.ok(f.Vote(f.now, vote[0], vote[1]))
	}
	same(t, "standings", all[contest.Decided](f)[0].Standings, []contest.Standing{
		{Entrant: person("ann"), Place: 1, Ribbon: true, Moves: 78, Votes: 3, VotePoints: 6,
			Appeal: 84, Minigame: 0.5, Bonus: 12.5, Total: 96.5},
		{Entrant: person("bo"), Place: 2, Moves: 70, Votes: 1, VotePoints: 2,
			Appeal: 72, Minigame: 0.8, Bonus: 20, Total: 92},
		{Entrant: person("cy"), Place: 3, Moves: 70, Appeal: 70, Total: 70},
	})
}

func TestTiesGoToAppealAndThenAreShared(t *testing.T) {
	f := judging(t, 1, []int{pose, brace, brace}, 0.2, 0.35, 0.35)
	same(t, "places", places(f), []string{"1 ann 90 true", "2 bo 90 false", "2 cy 90 false"})
}

func TestALeaverKeepsTheirPointsButComesLast(t *testing.T) {
	f := judging(t, 0.2, []int{dash, brace, pose}, 1, 0.2, 0)
	f.ok(f.Vote(f.now, "bo", "ann"))
	f.ok(f.Leave(f.now, "ann"))
	f.ok(f.Drop(f.now, "bo"))
	same(t, "places", places(f), []string{"1 bo 75 true", "2 cy 70 false", "3 ann 103 false"})
}

func TestBotsWinNoRibbonAndALonePersonIsNotAskedToJudge(t *testing.T) {
	for _, watched := range []bool{false, true} {
		f := newFixture(t, func(s *contest.Setup) { withBots(s); s.Rules.Rounds = 1 }, "ann")
		if watched {
			f.ok(f.Spectate(0, "fan"))
		}
		f.playRound(pose, dash)
		same(t, "winner", places(f)[0], "1 bot1 78 false")
		judged := slices.ContainsFunc(all[contest.PhaseBegan](f), func(e contest.PhaseBegan) bool {
			return e.Phase == contest.Judging
		})
		same(t, "judging", judged, watched)
	}
}

func TestAdviceNamesTheChangeThatGainsMost(t *testing.T) {
	f := newFixture(t, func(s *contest.Setup) { s.Rules.Rounds = 2 }, "ann", "bo")
	f.playRound(brace, pose)
	f.playRound(pose, brace)
	f.ok(f.ReportScore(f.now, "ann", 1))
	f.ok(f.ReportScore(f.now, "bo", 0))
	same(t, "before the results", f.Advise("ann"), contest.Advice{})
	f.reach(contest.Results)
	dashMove, _ := f.Setup().Roster.Move("dash")
	// The combo is 96 in place of 40, and with Bo's brace it fills the crowd's meter if it comes second.
	advice := f.Advise("ann")
	same(t, "move", advice.Move, dashMove)
	same(t, "round and gain", []int{advice.Round, advice.Gain % 40}, []int{2, 56 % 40})
	same(t, "the game", f.Advise("bo"), contest.Advice{Gain: 35})
	same(t, "what the game is worth", f.GamePoints(1), 35.0)
}

func TestOneVoteTakesAContestantsShareOfThePot(t *testing.T) {
	f := judging(t, 0.2, []int{dash, brace, pose}, 0, 0, 0)
	f.ok(f.Vote(f.now, "bo", "ann"))
	f.reach(contest.Results)
	same(t, "a third of 7.8", f.Standings()[0].VotePoints, 3)
}

func TestThereIsNoRibbonOnceEveryRivalHasGone(t *testing.T) {
	f := judging(t, 0.2, []int{dash, brace, pose}, 0, 0, 0)
	f.ok(f.Leave(f.now, "bo"))
	f.ok(f.Leave(f.now, "cy"))
	same(t, "winner", places(f)[0], "1 ann 78 false")
}
