package contest_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/contest"
)

func TestPhasesRunOnTheirTimers(t *testing.T) {
	f := newFixture(t, func(s *contest.Setup) {
		s.Rules.Rounds, s.Rules.Selection, s.Rules.Times.GameLimit = 2, contest.PlayerChoice, time.Minute
	}, "ann", "bo")
	f.reach(contest.MoveSelection)
	f.ok(f.Pick(f.now, "ann", dash))
	f.reach(contest.Performance)
	f.reach(contest.MoveSelection)
	f.ok(f.Pick(f.now, "bo", dash))
	f.wait(time.Hour)
	var events []string
	for _, began := range all[contest.PhaseBegan](f) {
		events = append(events, fmt.Sprint(began.Phase, " ", began.At.Seconds(), "-", began.Deadline.Seconds()))
	}
	same(t, "phases", events, []string{
		"registration 0-15", "introduction 15-18", "presentation 18-22", "move-selection 22-42", "performance 42-47",
		"move-selection 47-67", "performance 67-72", "game-vote 72-82", "minigame 82-154", "judging 154-166",
		"results 166-178", "over 178-178",
	})
	same(t, "spotlights", all[contest.Spotlight](f), []contest.Spotlight{
		{Moment: contest.Moment{At: 18 * time.Second}, ID: "ann", Until: 20 * time.Second},
		{Moment: contest.Moment{At: 20 * time.Second}, ID: "bo", Until: 22 * time.Second},
	})
	same(t, "ending", f.State().Ending, contest.Finished)
}

func TestRegistrationClosesWhenFull(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo", "cy")
	f.refused(f.Enter(0, person("ann")), contest.ErrAlreadyEntered)
	f.refused(f.Enter(0, person("")), contest.ErrBadEntrant)
	f.refused(f.Enter(0, contest.Entrant{ID: "x", Partner: "cow", Bot: "genius"}), contest.ErrBadEntrant)
	f.refused(f.Enter(0, contest.Entrant{ID: "x", Partner: "dragon"}), contest.ErrUnknownPartner)
	f.ok(f.Leave(0, "cy"))
	f.ok(f.Enter(0, person("di")))
	same(t, "phase", f.State().Phase, contest.Registration)
	f.ok(f.Enter(0, person("cy")))
	same(t, "phase", f.State().Phase, contest.Introduction)
	f.refused(f.Enter(0, person("ed")), contest.ErrWrongPhase)
}

func TestStartsOnceEveryoneHasAskedAndBotsFill(t *testing.T) {
	f := newFixture(t, withBots, "ann", "bo")
	f.ok(f.AskToStart(0, "ann"))
	same(t, "phase", f.State().Phase, contest.Registration)
	f.ok(f.AskToStart(0, "bo"))
	f.ok(f.AskToStart(0, "bo"))
	same(t, "phase", f.State().Phase, contest.Introduction)
	same(t, "entrants", len(all[contest.Entered](f)), 4)
}

func TestTooFewWithoutBots(t *testing.T) {
	for _, bots := range []contest.BotRules{{FillEmptySlots: true}, {Enabled: true}} {
		f := newFixture(t, func(s *contest.Setup) { withBots(s); s.Rules.Bots = bots }, "ann")
		if !bots.Enabled {
			f.refused(f.Enter(0, contest.Entrant{ID: "b", Partner: "cow", Bot: contest.Easy}), contest.ErrBotsOff)
		}
		f.ok(f.AskToStart(0, "ann"))
		f.reach(contest.Over)
		same(t, "end", f.now, 15*time.Second)
		same(t, "ending", f.State().Ending, contest.TooFew)
	}
}

func TestNobodyWaitsForADroppedPlayer(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo")
	f.playRound(dash, dash)
	f.ok(f.Drop(f.now, "bo"))
	f.refused(f.Pick(f.now, "bo", pose), contest.ErrAway)
	f.ok(f.Pick(f.now, "ann", pose))
	same(t, "performance", f.State().Deadline-f.now, 2500*time.Millisecond)
	f.reach(contest.MoveSelection)
	f.ok(f.Pick(f.now, "ann", dash))
	f.wait(contest.RejoinTime - 2500*time.Millisecond - 1)
	f.ok(f.Rejoin(f.now, "bo"))
	bo, _ := f.Contestant("bo")
	same(t, "kept appeal", bo.Appeal, 48+15)
}

func TestALonePlayersDropSlowsTheContestAndThenEndsIt(t *testing.T) {
	f := newFixture(t, withBots, "ann")
	f.reach(contest.MoveSelection)
	f.ok(f.Drop(f.now, "ann"))
	dropped := f.now
	for _, bot := range f.Contestants()[1:] {
		f.ok(f.Pick(f.now, bot.ID, dash))
	}
	same(t, "phase", f.State().Phase, contest.MoveSelection)
	f.wait(time.Second)
	f.ok(f.Drop(f.now, "ann"))
	f.reach(contest.Over)
	same(t, "time kept", f.now-dropped, contest.RejoinTime)
	same(t, "ending", f.State().Ending, contest.Abandoned)
}

func TestRejoiningTooLate(t *testing.T) {
	f := newFixture(t, nil, "ann", "bo")
	f.reach(contest.Introduction)
	f.ok(f.Drop(f.now, "bo"))
	for range 4 {
		f.playRound(dash)
	}
	f.refused(f.Rejoin(15*time.Second+contest.RejoinTime, "bo"), contest.ErrNotTakingPart)
}

func TestSpectators(t *testing.T) {
	f := newFixture(t, nil, "ann")
	for i := range contest.MaxSpectators {
		f.ok(f.Spectate(0, fmt.Sprint("fan", i)))
	}
	f.ok(f.Spectate(0, "fan0"))
	f.refused(f.Spectate(0, "late"), contest.ErrAudienceFull)
	f.refused(f.Spectate(0, "ann"), contest.ErrAlreadyEntered)
	f.refused(f.AskToStart(0, "fan0"), contest.ErrNotTakingPart)
	f.ok(f.Enter(0, person("fan0")))
	f.ok(f.Drop(0, "fan1"))
	same(t, "spectators", len(f.Spectators()), 18)
}

func TestCancel(t *testing.T) {
	for phase, want := range map[contest.Phase]contest.Ending{
		contest.Judging: contest.Cancelled, contest.Results: contest.Finished,
	} {
		f := newFixture(t, nil, "ann", "bo")
		f.reachActively(phase)
		f.ok(f.Cancel(f.now))
		same(t, "ending", f.State().Ending, want)
		f.refused(f.Cancel(f.now), contest.ErrWrongPhase)
	}
}

func TestNewNamesEveryFault(t *testing.T) {
	rules := contest.DefaultRules()
	rules.MaxContestants, rules.Combo, rules.ScoreWeight = 9, 3.5, math.NaN()
	rules.Selection, rules.Pool, rules.Times.Turn = contest.Random, nil, -1
	_, err := contest.New(contest.Setup{Rules: rules}, 0)
	faults := []string{
		"is 9; use 1 to 8", "is 3.5; use 1 to 3", "weight is NaN", "pool", "negative", "category", "partner",
	}
	for _, want := range faults {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is missing from: %v", want, err)
		}
	}
}

func TestRibbonsOpenRanks(t *testing.T) {
	same(t, "no ribbons", contest.HighestOpen(nil), contest.Normal)
	same(t, "two", contest.HighestOpen([]contest.Rank{contest.Super, contest.Normal}), contest.Hyper)
	same(t, "the last", contest.HighestOpen([]contest.Rank{contest.Master}), contest.Master)
	rank, _ := contest.ParseRank("HYPER")
	same(t, "parsed", rank, contest.Hyper)
	_, known := contest.ParseRank("unknown")
	same(t, "known", known, false)
}

func TestParseRankFoldsTheName(t *testing.T) {
	for _, id := range []string{"master", " Master ", "ＭＡＳＴＥＲ"} {
		if got, ok := contest.ParseRank(id); !ok || got != contest.Master {
			t.Errorf("%q: got %v, %v", id, got, ok)
		}
	}
}
