package contest_test

import (
	"testing"

	"github.com/contesthall/contesthall/contest"
)

func TestPreviewExplainsEachMove(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo")
	tb.reach(contest.MoveSelection)
	options := tb.Preview("ann")
	same(t, "match", options[dash].Score,
		contest.Breakdown{Base: 30, Match: 50, Stat: 25, Variety: 5, Round: 2, Combo: 1, Repeat: 1, Total: 112})
	same(t, "related", options[brace].Score.Total, 28+15+25+5+2)
	same(t, "unrelated", options[pose].Score.Total, 32+25+5+2)
	same(t, "sets up", options[brace].SetsUp, []contest.Move{options[dash].Move})

	tb.playRound(brace, dash)
	same(t, "combo", tb.Preview("ann")[dash].Score.Total, (30+50+25+5+4)*2)
	same(t, "repeat", tb.Preview("bo")[dash].Score.Total, 55)
	same(t, "the trailer's jam", tb.Preview("ann")[honk].Jams, "bo")
	same(t, "the leader's jam", tb.Preview("bo")[honk].Jams, "")

	tb.playRound(pose, pose)
	same(t, "variety two rounds on", tb.Preview("bo")[dash].Score.Variety, 0)
	tb.playRound(honk, honk)
	same(t, "variety three rounds on", tb.Preview("bo")[dash].Score.Variety, 5)
	same(t, "set-ups in the last round", len(tb.Preview("bo")[brace].SetsUp), 0)
}

func TestAHallsOwnCategory(t *testing.T) {
	mining := contest.Category{ID: "mining", Name: "Mining", Related: []string{"tough", "clever"}}
	tb := newTable(t, func(s *contest.Setup) { s.Category = mining }, "ann", "bo")
	tb.reach(contest.MoveSelection)
	same(t, "related move", tb.Preview("ann")[brace].Score.Total, 28+15+9+5+2)
}

func TestAJamTakesAFifthOfThePreviousTurn(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo")
	tb.playRound(pose, brace)
	tb.playRound(honk, dash)
	turns := all[contest.Performed](tb)[2:]
	same(t, "leader first", turns[0].ID, "bo")
	same(t, "victim", turns[1].Jammed, "bo")
	same(t, "jam", turns[1].Jam, 46)
	same(t, "appeal", tb.Standings()[0].Appeal, 75+228-46)
}

func TestTheCrowd(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo", "cy", "di")
	tb.playRound(brace, brace, brace, brace)
	tb.playRound(dash, dash, dash, dash)
	tb.playRound(dash, dash, dash, dash)
	tb.playRound()
	var excitement, bonus []int
	for _, turn := range all[contest.Performed](tb)[4:] {
		excitement, bonus = append(excitement, turn.Excitement), append(bonus, turn.Score.Crowd)
		if turn.Round == 4 && (!turn.TimedOut || turn.Score.Total != 0) {
			t.Errorf("no pick gave %+v", turn)
		}
	}
	same(t, "excitement", excitement, []int{60, 70, 80, 90, 80, 70, 60, 50, 35, 20, 5, 0})
	same(t, "bonus", bonus, []int{0, 0, 0, 0, 6, 6, 6, 6, 0, 0, 0, 0})
}

func TestADoubleClickPicksOnce(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo")
	tb.refused(tb.Pick(0, "ann", dash), contest.ErrWrongPhase)
	tb.reach(contest.MoveSelection)
	tb.refused(tb.Pick(tb.now, "ann", 4), contest.ErrUnknownMove)
	tb.ok(tb.Pick(tb.now, "ann", pose))
	tb.ok(tb.Pick(tb.now, "ann", dash))
	tb.ok(tb.Pick(tb.now, "bo", dash))
	tb.ok(tb.Pick(tb.now, "bo", dash))
	tb.refused(tb.Pick(tb.now, "bo", pose), contest.ErrWrongPhase)
	same(t, "on stage", tb.State().OnStage, all[contest.Performed](tb)[0].ID)
	tb.reach(contest.MoveSelection)
	for _, c := range tb.Contestants() {
		same(t, c.ID, c.Appeal, 112)
	}
}
