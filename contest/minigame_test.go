package contest_test

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/contest"
)

func TestMappedGame(t *testing.T) {
	rules := contest.DefaultRules()
	rules.Mapping, rules.Pool = map[string]string{"cute": "merge"}, []string{"maze"}
	var games []string
	for _, category := range append(contest.Categories(), contest.Category{ID: "a", Related: []string{"cute"}}, contest.Category{ID: "b"}) {
		games = append(games, rules.MappedGame(category))
	}
	same(t, "games", games, []string{"rhythm", "timing", "merge", "sequence", "balance", "merge", "maze"})
}

func TestSelectionModes(t *testing.T) {
	for name, test := range map[string]struct {
		mode  contest.SelectionMode
		votes []string
		want  []string // over many seeds
	}{
		"mapped":     {contest.CategoryBased, nil, []string{"rhythm"}},
		"random":     {contest.Random, nil, []string{"beat", "maze", "spot"}},
		"sequential": {contest.Sequential, nil, []string{"maze"}},
		"majority":   {contest.PlayerChoice, []string{"beat", "spot", "spot"}, []string{"spot"}},
		"tie":        {contest.PlayerChoice, []string{"beat", "spot"}, []string{"beat", "spot"}},
		"silence":    {contest.PlayerChoice, nil, []string{"rhythm"}},
		"disabled":   {contest.Disabled, nil, []string{""}},
	} {
		chosen := map[string]bool{}
		for seed := range uint32(30) {
			tb := newTable(t, func(s *contest.Setup) {
				s.Seed, s.Rules.Selection, s.Rules.Pool = seed, test.mode, []string{"beat", "maze", "spot"}
				s.TakePosition = func() int { return 7 }
			}, "ann", "bo", "cy")
			for i, game := range test.votes {
				tb.reach(contest.GameVote)
				tb.ok(tb.VoteGame(tb.now, tb.Contestants()[i].ID, game))
			}
			tb.reach(contest.Over)
			chosen[tb.State().Game] = true
		}
		same(t, name, slices.Sorted(maps.Keys(chosen)), test.want)
	}
}

func TestOnlyPeopleChooseTheGameAndTheyShareASeed(t *testing.T) {
	tb := newTable(t, func(s *contest.Setup) { withBots(s); s.Rules.Selection = contest.PlayerChoice }, "ann", "bo")
	tb.reach(contest.GameVote)
	tb.refused(tb.VoteGame(tb.now, "bot2", "wave"), contest.ErrPeopleOnly)
	tb.refused(tb.VoteGame(tb.now, "ann", "maze"), contest.ErrUnknownGame)
	for _, id := range []string{"ann", "bo", "bo"} {
		tb.ok(tb.VoteGame(tb.now, id, "wave"))
	}
	same(t, "choice", all[contest.GameChosen](tb), []contest.GameChosen{{
		Moment: contest.Moment{At: tb.now}, Game: "wave", Go: tb.now + 8*time.Second, Votes: map[string]int{"wave": 2},
	}})
	c := tb.Contestants()
	same(t, "people's seeds", c[0].Seed, c[1].Seed)
	same(t, "distinct seeds", len(map[uint32]bool{c[0].Seed: true, c[2].Seed: true, c[3].Seed: true}), 3)
}

func TestSkippingAndScores(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo", "cy")
	tb.refused(tb.Skip(0, "ann", 0.8), contest.ErrWrongPhase)
	tb.reach(contest.Minigame)
	tb.wait(8*time.Second - 1)
	tb.ok(tb.Skip(tb.now, "ann", 0.8))
	tb.wait(1)
	tb.ok(tb.Skip(tb.now, "ann", 1))
	tb.refused(tb.Skip(tb.now, "bo", 0.8), contest.ErrTooLateToSkip)
	tb.refused(tb.ReportScore(tb.now, "ann", 1), contest.ErrAlreadyScored)
	for _, bad := range []float64{-0.1, 1.1, math.NaN()} {
		tb.refused(tb.ReportScore(tb.now, "bo", bad), contest.ErrBadScore)
	}
	tb.ok(tb.ReportScore(tb.now, "bo", 0.9))
	tb.ok(tb.Drop(tb.now, "cy"))
	same(t, "results", all[contest.GameEnded](tb)[0].Results, []contest.GameResult{
		{ID: "bo", Score: 0.9, Place: 1}, {ID: "ann", Score: 0.4, Skipped: true, Place: 2}, {ID: "cy", Place: 3},
	})
	tb.wait(5 * time.Second)
	same(t, "phase", tb.State().Phase, contest.Judging)
}

func TestSkippingCanBeOff(t *testing.T) {
	tb := newTable(t, func(s *contest.Setup) { s.Rules.AllowSkip = false }, "ann", "bo")
	tb.reach(contest.Minigame)
	tb.refused(tb.Skip(tb.now, "ann", 0.5), contest.ErrSkipOff)
}

func TestExpectedScore(t *testing.T) {
	same(t, "no runs", contest.ExpectedScore(nil), 0.5)
	same(t, "two", contest.ExpectedScore([]float64{1, 0.5}), 0.75)
	same(t, "the latest ten", contest.ExpectedScore(append(slices.Repeat([]float64{1}, 10), 0)), 1)
}
