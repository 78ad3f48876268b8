package contest_test

import (
	"fmt"
	"testing"

	"github.com/contesthall/contesthall/contest"
)

// In a Cool contest the cow's figures are 48 for dash, 40 for brace and pose, and 28 for honk.

func poseGuards(s *contest.Setup) { s.Roster.Moves[pose].Guard = true }

// turnOf is a contestant's turn in a round.
func turnOf(f *fixture, id string, round int) contest.Performed {
	f.t.Helper()
	for _, turn := range all[contest.Performed](f) {
		if turn.ID == id && turn.Round == round {
			return turn
		}
	}
	f.t.Fatalf("%s had no turn in round %d", id, round)
	return contest.Performed{}
}

func TestPreviewExplainsEachMove(t *testing.T) {
	f := newFixture(t, poseGuards, "ann", "bo")
	f.reach(contest.MoveSelection)
	options := f.Preview("ann")
	same(t, "match", options[dash].Score,
		contest.Breakdown{Base: 30, Match: 10, Stat: 8, Combo: 1, Repeat: 1, Total: 48})
	same(t, "related", options[brace].Score.Total, 28+4+8)
	same(t, "unrelated", options[pose].Score.Total, 32+8)
	same(t, "sets up", options[brace].SetsUp, []contest.Move{options[dash].Move})
	same(t, "swings", []int{options[dash].Swing, options[brace].Swing, options[pose].Swing}, []int{20, 10, 0})

	f.playRound(brace, dash)
	same(t, "combo", f.Preview("ann")[dash].Score.Total, 48*2)
	same(t, "repeat", f.Preview("bo")[dash].Score.Total, 24)
	same(t, "the trailer's jam", f.Preview("ann")[honk].Jams, "bo")
	same(t, "the leader's jam", f.Preview("bo")[honk].Jams, "")
	same(t, "the leader's guard", f.Preview("bo")[pose].Guards, "ann")
	same(t, "the trailer's guard", f.Preview("ann")[pose].Guards, "")

	f.playRound(pose, pose)
	f.playRound(honk, honk)
	same(t, "set-ups in the last round", len(f.Preview("bo")[brace].SetsUp), 0)
}

func TestAHallsOwnCategory(t *testing.T) {
	mining := contest.Category{ID: "mining", Name: "Mining", Related: []string{"tough", "clever"}}
	f := newFixture(t, func(s *contest.Setup) { s.Category = mining }, "ann", "bo")
	f.reach(contest.MoveSelection)
	same(t, "related move", f.Preview("ann")[brace].Score.Total, 28+4+3)
}

func TestAJudgeIsSharedAmongThoseWhoPickTheSameCategory(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo", "cy", "di")
	f.playRound(pose, pose, pose, brace)
	same(t, "shared", turnOf(f, "ann", 1).Score,
		contest.Breakdown{Base: 32, Stat: 8, Combo: 1, Repeat: 1, Judge: 10, Sharers: 3, Total: 50})
	same(t, "alone", turnOf(f, "di", 1).Score.Total, 40+30)
}

func TestAJamStealsUnlessItMeetsAGuard(t *testing.T) {
	for move, want := range map[int][]int{
		dash: {50, 70 + 126 - 50, 0 + 58 + 50}, pose: {-28, 70 + 70 + 28, 0 + 58 - 28},
	} {
		f := newFixture(t, poseGuards, "ann", "bo")
		f.playRound(contest.NoPick, brace)
		f.playRound(honk, move)
		turn, contestants := turnOf(f, "ann", 2), f.Contestants()
		same(t, "leader first", all[contest.Performed](f)[2].ID, "bo")
		same(t, "victim", turn.Jammed, "bo")
		same(t, "jam, leader and jammer", []int{turn.Jam, contestants[1].Appeal, contestants[0].Appeal}, want)
	}
}

func TestTheCrowdPaysWhoeverFillsItsMeter(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo", "cy", "di")
	f.playRound(brace, brace, brace, brace)
	f.playRound(dash, dash, dash, dash)
	f.playRound(dash, dash, contest.NoPick, contest.NoPick)
	var turns []string
	for _, turn := range all[contest.Performed](f) {
		turns = append(turns, fmt.Sprint(turn.Excitement, "+", turn.Score.Crowd))
		if turn.TimedOut && turn.Score.Total != 0 || turn.Filled != (turn.Score.Crowd > 0) {
			t.Errorf("an impossible turn: %+v", turn)
		}
	}
	same(t, "excitement and bonus", turns, []string{
		"50+0", "60+0", "70+0", "80+0", "0+40", "40+0", "80+0", "0+40", "0+0", "0+0", "0+0", "0+0",
	})
}

func TestCheersRaiseTheMeterButNeverFillIt(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo", "cy", "di")
	f.reach(contest.MoveSelection)
	f.refused(f.Cheer(f.now, "ann"), contest.ErrWrongPhase)
	for _, c := range f.Contestants() {
		f.ok(f.Pick(f.now, c.ID, dash))
	}
	f.ok(f.Spectate(f.now, "fan"))
	f.refused(f.Cheer(f.now, "fan"), contest.ErrNotTakingPart)
	for _, c := range f.Contestants() {
		if c.ID == f.State().OnStage {
			f.refused(f.Cheer(f.now, c.ID), contest.ErrWrongPhase)
		} else {
			f.ok(f.Cheer(f.now, c.ID))
			f.ok(f.Cheer(f.now, c.ID))
		}
	}
	var raised []int
	for _, cheer := range all[contest.Cheered](f) {
		raised = append(raised, cheer.Excitement)
	}
	same(t, "excitement after each cheer", raised, []int{70, 80, 80})
	f.reach(contest.MoveSelection)
	same(t, "the second turn's bonus", all[contest.Performed](f)[1].Score.Crowd, 40)
}

func TestAPositionPlaysAsTheContestDoesAndHoldsNoPick(t *testing.T) {
	f := newFixture(t, poseGuards, "ann", "bo", "cy")
	for _, picks := range [][contest.MaxContestants]int{{pose, honk, pose}, {honk, pose, honk}, {pose, honk, pose}} {
		f.reach(contest.MoveSelection)
		position, _ := f.Position()
		f.ok(f.Pick(f.now, "ann", dash))
		afterPick, _ := f.Position()
		same(t, "the position after a pick", afterPick, position)
		position.Play(picks)
		f.playRound(picks[:3]...)
		for i, c := range f.Contestants() {
			same(t, c.ID, position.Appeal(i), c.Appeal)
		}
	}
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
		same(t, c.ID, c.Appeal, 48+15)
	}
}
