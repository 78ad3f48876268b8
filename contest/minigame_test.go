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
	own := []contest.Category{{ID: "a", Related: []string{"cute"}}, {ID: "b"}}
	for _, category := range append(contest.Categories(), own...) {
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
			f := newFixture(t, func(s *contest.Setup) {
				s.Seed, s.Rules.Selection, s.Rules.Pool = seed, test.mode, []string{"beat", "maze", "spot"}
				s.TakePosition = func() int { return 7 }
			}, "ann", "bo", "cy")
			for i, game := range test.votes {
				f.reachActively(contest.GameVote)
				f.ok(f.VoteGame(f.now, f.Contestants()[i].ID, game))
			}
			f.reachActively(contest.Over)
			chosen[f.State().Game] = true
			for _, e := range all[contest.GameChosen](f) {
				same(t, name+" is drawn", e.Drawn, name == "tie")
			}
		}
		same(t, name, slices.Sorted(maps.Keys(chosen)), test.want)
	}
}

func TestOnlyPeopleChooseTheGameAndTheyShareASeed(t *testing.T) {
	f := newFixture(t, func(s *contest.Setup) { withBots(s); s.Rules.Selection = contest.PlayerChoice }, "ann", "bo")
	f.reachActively(contest.GameVote)
	f.refused(f.VoteGame(f.now, "bot2", "wave"), contest.ErrPeopleOnly)
	f.refused(f.VoteGame(f.now, "ann", "maze"), contest.ErrUnknownGame)
	for _, id := range []string{"ann", "bo", "bo"} {
		f.ok(f.VoteGame(f.now, id, "wave"))
	}
	same(t, "choice", all[contest.GameChosen](f), []contest.GameChosen{{
		Moment: contest.Moment{At: f.now}, Game: "wave", Go: f.now + 8*time.Second, Votes: map[string]int{"wave": 2},
	}})
	c := f.Contestants()
	same(t, "people's seeds", c[0].Seed, c[1].Seed)
	same(t, "distinct seeds", len(map[uint32]bool{c[0].Seed: true, c[2].Seed: true, c[3].Seed: true}), 3)
}

func TestSkippingAndScores(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo", "cy")
	f.refused(f.Skip(0, "ann", 0.8), contest.ErrWrongPhase)
	f.reachActively(contest.Minigame)
	f.wait(8*time.Second - 1)
	f.ok(f.Skip(f.now, "ann", 0.8))
	f.wait(1)
	f.ok(f.Skip(f.now, "ann", 1))
	f.refused(f.Skip(f.now, "bo", 0.8), contest.ErrTooLateToSkip)
	f.refused(f.ReportScore(f.now, "ann", 1), contest.ErrAlreadyScored)
	for _, bad := range []float64{-0.1, 1.1, math.NaN()} {
		f.refused(f.ReportScore(f.now, "bo", bad), contest.ErrBadScore)
	}
	f.ok(f.ReportScore(f.now, "bo", 0.9))
	f.ok(f.Drop(f.now, "cy"))
	same(t, "results", all[contest.GameEnded](f)[0].Results, []contest.GameResult{
		{ID: "bo", Score: 0.9, Place: 1}, {ID: "ann", Score: 0.4, Skipped: true, Place: 2}, {ID: "cy", Place: 3},
	})
	f.wait(5 * time.Second)
	same(t, "phase", f.State().Phase, contest.Judging)
}

func TestSkippingCanBeOff(t *testing.T) {
	f := newFixture(t, func(s *contest.Setup) { s.Rules.AllowSkip = false }, "ann", "bo")
	f.reachActively(contest.Minigame)
	f.refused(f.Skip(f.now, "ann", 0.5), contest.ErrSkipOff)
}

func TestExpectedScore(t *testing.T) {
	same(t, "no runs", contest.ExpectedScore(nil), 0.5)
	same(t, "two", contest.ExpectedScore([]float64{1, 0.5}), 0.75)
	same(t, "the latest ten", contest.ExpectedScore(append(slices.Repeat([]float64{1}, 10), 0)), 1)
}

func TestADrawOrAVoteLeavesOutWhatSomeoneCannotPlay(t *testing.T) {
	for _, mode := range []contest.SelectionMode{contest.Random, contest.PlayerChoice} {
		for seed := range uint32(10) {
			f := newFixture(t, func(s *contest.Setup) {
				s.Seed, s.Rules.Selection, s.Rules.Pool = seed, mode, []string{"wave", "maze", "timing"}
				s.Suits = func(game string) bool { return game == "maze" }
			}, "ann", "bo")
			f.reachActively(contest.Minigame)
			same(t, "pool and game", append(f.Pool(), f.State().Game), []string{"maze", "maze"})
		}
	}
	f := newFixture(t, func(s *contest.Setup) {
		s.Rules.Selection, s.Suits = contest.PlayerChoice, func(string) bool { return false }
	}, "ann", "bo")
	f.reachActively(contest.GameVote)
	same(t, "the pool when nothing suits", f.Pool(), contest.DefaultRules().Pool)
}

func TestAnExcusedPersonGetsTheirWholeExpectedScore(t *testing.T) {
	f := newFixture(t, func(s *contest.Setup) { s.Rules.AllowSkip = false }, "ann", "bo")
	f.refused(f.Excuse(f.now, "ann", 0.6), contest.ErrWrongPhase)
	f.reachActively(contest.Minigame)
	f.wait(time.Minute)
	f.refused(f.Excuse(f.now, "ann", 1.1), contest.ErrBadScore)
	f.ok(f.Excuse(f.now, "ann", 0.6))
	f.refused(f.Excuse(f.now, "ann", 0.9), contest.ErrAlreadyScored)
	ann, _ := f.Contestant("ann")
	same(t, "score", ann.Score, 0.6)
	same(t, "skipped", ann.Skipped, true)
}
