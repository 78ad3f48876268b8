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
func judging(t *testing.T, weight float64, slots []int, scores ...float64) *table {
	t.Helper()
	tb := newTable(t, func(s *contest.Setup) { s.Rules.Rounds, s.Rules.ScoreWeight = 1, weight }, "ann", "bo", "cy")
	tb.playRound(slots...)
	for i, score := range scores {
		tb.ok(tb.ReportScore(tb.now, tb.Contestants()[i].ID, score))
	}
	tb.reach(contest.Judging)
	return tb
}

func places(tb *table) (lines []string) {
	tb.reach(contest.Results)
	for _, s := range tb.Standings() {
		lines = append(lines, fmt.Sprint(s.Place, " ", s.ID, " ", s.Total, " ", s.Ribbon))
	}
	return lines
}

func TestVotesShareThePotAndCountAsAppeal(t *testing.T) {
	tb := judging(t, 0.2, []int{dash, brace, pose}, 0.5, 1, 0)
	tb.ok(tb.Spectate(tb.now, "fan"))
	tb.refused(tb.Vote(tb.now, "ann", "ann"), contest.ErrSelfVote)
	tb.refused(tb.Vote(tb.now, "ann", "fan"), contest.ErrNotCandidate)
	tb.refused(tb.Vote(tb.now, "stranger", "ann"), contest.ErrNotTakingPart)
	for _, vote := range [][2]string{{"ann", "bo"}, {"bo", "cy"}, {"bo", "ann"}, {"cy", "ann"}, {"fan", "ann"}, {"fan", "ann"}} {
		tb.ok(tb.Vote(tb.now, vote[0], vote[1]))
	}
	same(t, "standings", all[contest.Decided](tb)[0].Standings, []contest.Standing{
		{Entrant: person("ann"), Place: 1, Ribbon: true, Moves: 112, Votes: 3, VotePoints: 8, Appeal: 120, Minigame: 0.5, Bonus: 15, Total: 135},
		{Entrant: person("bo"), Place: 2, Moves: 75, Votes: 1, VotePoints: 3, Appeal: 78, Minigame: 1, Bonus: 30, Total: 108},
		{Entrant: person("cy"), Place: 3, Moves: 64, Appeal: 64, Total: 64},
	})
}

func TestTiesGoToAppealAndThenAreShared(t *testing.T) {
	tb := judging(t, 1, []int{pose, brace, brace}, 0.31, 0.2, 0.2)
	same(t, "places", places(tb), []string{"1 bo 95 true", "1 cy 95 true", "3 ann 95 false"})
}

func TestALeaverKeepsTheirPointsButComesLast(t *testing.T) {
	tb := judging(t, 0.2, []int{dash, brace, pose}, 1, 0, 0)
	tb.ok(tb.Vote(tb.now, "bo", "ann"))
	tb.ok(tb.Leave(tb.now, "ann"))
	tb.ok(tb.Drop(tb.now, "bo"))
	same(t, "places", places(tb), []string{"1 bo 75 true", "2 cy 64 false", "3 ann 140 false"})
}

func TestBotsWinNoRibbon(t *testing.T) {
	tb := newTable(t, withBots, "ann")
	tb.playRound(pose, dash)
	same(t, "winner", places(tb)[0], "1 bot1 112 false")
}
