package contest_test

import (
	"testing"

	"github.com/contesthall/contesthall/contest"
)

func TestPreviewExplainsEachMove(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo")
	f.reach(contest.MoveSelection)
	options := f.Preview("ann")
	same(t, "match", options[dash].Score,
		contest.Breakdown{Base: 30, Match: 50, Stat: 25, Variety: 5, Round: 2, Combo: 1, Repeat: 1, Total: 112})
	same(t, "related", options[brace].Score.Total, 28+15+25+5+2)
	same(t, "unrelated", options[pose].Score.Total, 32+25+5+2)
	same(t, "sets up", options[brace].SetsUp, []contest.Move{options[dash].Move})

	f.playRound(brace, dash)
	same(t, "combo", f.Preview("ann")[dash].Score.Total, (30+50+25+5+4)*2)
	same(t, "repeat", f.Preview("bo")[dash].Score.Total, 55)
	same(t, "the trailer's jam", f.Preview("ann")[honk].Jams, "bo")
	same(t, "the leader's jam", f.Preview("bo")[honk].Jams, "")

	f.playRound(pose, pose)
	same(t, "variety two rounds on", f.Preview("bo")[dash].Score.Variety, 0)
	f.playRound(honk, honk)
	same(t, "variety three rounds on", f.Preview("bo")[dash].Score.Variety, 5)
	same(t, "set-ups in the last round", len(f.Preview("bo")[brace].SetsUp), 0)
}

func TestAHallsOwnCategory(t *testing.T) {
	mining := contest.Category{ID: "mining", Name: "Mining", Related: []string{"tough", "clever"}}
	f := newFixture(t, func(s *contest.Setup) { s.Category = mining }, "ann", "bo")
	f.reach(contest.MoveSelection)
	same(t, "related move", f.Preview("ann")[brace].Score.Total, 28+15+9+5+2)
}

func TestAJamTakesAFifthOfThePreviousTurn(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo")
	f.playRound(pose, brace)
	f.playRound(honk, dash)
	turns := all[contest.Performed](f)[2:]
	same(t, "leader first", turns[0].ID, "bo")
	same(t, "victim", turns[1].Jammed, "bo")
	same(t, "jam", turns[1].Jam, 46)
	same(t, "appeal", f.Standings()[0].Appeal, 75+228-46)
}

func TestTheCrowd(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo", "cy", "di")
	f.playRound(brace, brace, brace, brace)
	f.playRound(dash, dash, dash, dash)
	f.playRound(dash, dash, dash, dash)
	f.playRound()
	var excitement, bonus []int
	for _, turn := range all[contest.Performed](f)[4:] {
		excitement, bonus = append(excitement, turn.Excitement), append(bonus, turn.Score.Crowd)
		if turn.Round == 4 && (!turn.TimedOut || turn.Score.Total != 0) {
			t.Errorf("no pick gave %+v", turn)
		}
	}
	same(t, "excitement", excitement, []int{60, 70, 80, 90, 80, 70, 60, 50, 35, 20, 5, 0})
	same(t, "bonus", bonus, []int{0, 0, 0, 0, 6, 6, 6, 6, 0, 0, 0, 0})
}

func TestADoubleClickPicksOnce(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo")
	f.refused(f.Pick(0, "ann", dash), contest.ErrWrongPhase)
	f.reach(contest.MoveSelection)
	f.refused(f.Pick(f.now, "ann", 4), contest.ErrUnknownMove)
	f.ok(f.Pick(f.now, "ann", pose))
	f.ok(f.Pick(f.now, "ann", dash))
	f.ok(f.Pick(f.now, "bo", dash))
	f.ok(f.Pick(f.now, "bo", dash))
	f.refused(f.Pick(f.now, "bo", pose), contest.ErrWrongPhase)
	same(t, "on stage", f.State().OnStage, all[contest.Performed](f)[0].ID)
	f.reach(contest.MoveSelection)
	for _, c := range f.Contestants() {
		same(t, c.ID, c.Appeal, 112)
	}
}
