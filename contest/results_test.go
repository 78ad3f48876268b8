package contest_test

import (
	"fmt"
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
	f := judging(t, 0.2, []int{dash, brace, pose}, 0.5, 1, 0)
	f.ok(f.Spectate(f.now, "fan"))
	f.refused(f.Vote(f.now, "ann", "ann"), contest.ErrSelfVote)
	f.refused(f.Vote(f.now, "ann", "fan"), contest.ErrNotCandidate)
	f.refused(f.Vote(f.now, "stranger", "ann"), contest.ErrNotTakingPart)
	votes := [][2]string{{"ann", "bo"}, {"bo", "cy"}, {"bo", "ann"}, {"cy", "ann"}, {"fan", "ann"}, {"fan", "ann"}}
	for _, vote := range votes {
		f.ok(f.Vote(f.now, vote[0], vote[1]))
	}
	same(t, "standings", all[contest.Decided](f)[0].Standings, []contest.Standing{
		{Entrant: person("ann"), Place: 1, Ribbon: true, Moves: 112, Votes: 3, VotePoints: 8,
			Appeal: 120, Minigame: 0.5, Bonus: 15, Total: 135},
		{Entrant: person("bo"), Place: 2, Moves: 75, Votes: 1, VotePoints: 3,
			Appeal: 78, Minigame: 1, Bonus: 30, Total: 108},
		{Entrant: person("cy"), Place: 3, Moves: 64, Appeal: 64, Total: 64},
	})
}

func TestTiesGoToAppealAndThenAreShared(t *testing.T) {
	f := judging(t, 1, []int{pose, brace, brace}, 0.31, 0.2, 0.2)
	same(t, "places", places(f), []string{"1 bo 95 true", "1 cy 95 true", "3 ann 95 false"})
}

func TestALeaverKeepsTheirPointsButComesLast(t *testing.T) {
	f := judging(t, 0.2, []int{dash, brace, pose}, 1, 0, 0)
	f.ok(f.Vote(f.now, "bo", "ann"))
	f.ok(f.Leave(f.now, "ann"))
	f.ok(f.Drop(f.now, "bo"))
	same(t, "places", places(f), []string{"1 bo 75 true", "2 cy 64 false", "3 ann 140 false"})
}

func TestBotsWinNoRibbon(t *testing.T) {
	f := newFixture(t, withBots, "ann")
	f.playRound(pose, dash)
	same(t, "winner", places(f)[0], "1 bot1 112 false")
}
