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
	tb := newTable(t, func(s *contest.Setup) {
		s.Rules.Rounds, s.Rules.Selection, s.Rules.Times.GameLimit = 2, contest.PlayerChoice, time.Minute
	}, "ann", "bo")
	tb.wait(time.Hour)
	var story []string
	for _, began := range all[contest.PhaseBegan](tb) {
		story = append(story, fmt.Sprint(began.Phase, " ", began.At.Seconds(), "-", began.Deadline.Seconds()))
	}
	same(t, "phases", story, []string{
		"registration 0-30", "introduction 30-40", "presentation 40-55", "move-selection 55-75", "performance 75-83",
		"move-selection 83-103", "performance 103-111", "game-vote 111-121", "minigame 121-194", "judging 194-214",
		"results 214-224", "over 224-224",
	})
	same(t, "spotlights", all[contest.Spotlight](tb), []contest.Spotlight{
		{Moment: contest.Moment{At: 40 * time.Second}, ID: "ann", Until: 47500 * time.Millisecond},
		{Moment: contest.Moment{At: 47500 * time.Millisecond}, ID: "bo", Until: 55 * time.Second},
	})
	same(t, "ending", tb.State().Ending, contest.Finished)
	same(t, "a ribbon for doing nothing", tb.Standings()[0].Ribbon, false)
}

func TestRegistrationClosesWhenFull(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo", "cy")
	tb.refused(tb.Enter(0, person("ann")), contest.ErrAlreadyEntered)
	tb.refused(tb.Enter(0, person("")), contest.ErrBadEntrant)
	tb.refused(tb.Enter(0, contest.Entrant{ID: "x", Partner: "cow", Bot: "genius"}), contest.ErrBadEntrant)
	tb.refused(tb.Enter(0, contest.Entrant{ID: "x", Partner: "dragon"}), contest.ErrUnknownPartner)
	tb.ok(tb.Leave(0, "cy"))
	tb.ok(tb.Enter(0, person("di")))
	same(t, "phase", tb.State().Phase, contest.Registration)
	tb.ok(tb.Enter(0, person("cy")))
	same(t, "phase", tb.State().Phase, contest.Introduction)
	tb.refused(tb.Enter(0, person("ed")), contest.ErrWrongPhase)
}

func TestStartsOnceEveryoneHasAskedAndBotsFill(t *testing.T) {
	tb := newTable(t, withBots, "ann", "bo")
	tb.ok(tb.AskToStart(0, "ann"))
	same(t, "phase", tb.State().Phase, contest.Registration)
	tb.ok(tb.AskToStart(0, "bo"))
	tb.ok(tb.AskToStart(0, "bo"))
	same(t, "phase", tb.State().Phase, contest.Introduction)
	same(t, "entrants", len(all[contest.Entered](tb)), 4)
}

func TestTooFewWithoutBots(t *testing.T) {
	for _, bots := range []contest.BotRules{{FillEmptySlots: true}, {Enabled: true}} {
		tb := newTable(t, func(s *contest.Setup) { withBots(s); s.Rules.Bots = bots }, "ann")
		if !bots.Enabled {
			tb.refused(tb.Enter(0, contest.Entrant{ID: "b", Partner: "cow", Bot: contest.Easy}), contest.ErrBotsOff)
		}
		tb.ok(tb.AskToStart(0, "ann"))
		tb.reach(contest.Over)
		same(t, "end", tb.now, 30*time.Second)
		same(t, "ending", tb.State().Ending, contest.TooFew)
	}
}

func TestNobodyWaitsForADroppedPlayer(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo")
	tb.playRound(dash, dash)
	tb.ok(tb.Drop(tb.now, "bo"))
	tb.refused(tb.Pick(tb.now, "bo", pose), contest.ErrAway)
	tb.ok(tb.Pick(tb.now, "ann", pose))
	same(t, "performance", tb.State().Deadline-tb.now, 4*time.Second)
	tb.wait(contest.RejoinTime - 1)
	tb.ok(tb.Rejoin(tb.now, "bo"))
	bo, _ := tb.Contestant("bo")
	same(t, "kept appeal", bo.Appeal, 112)
}

func TestALonePlayersDropSlowsTheContestAndThenEndsIt(t *testing.T) {
	tb := newTable(t, withBots, "ann")
	tb.reach(contest.MoveSelection)
	tb.ok(tb.Drop(tb.now, "ann"))
	dropped := tb.now
	for _, bot := range tb.Contestants()[1:] {
		tb.ok(tb.Pick(tb.now, bot.ID, dash))
	}
	same(t, "phase", tb.State().Phase, contest.MoveSelection)
	tb.wait(time.Second)
	tb.ok(tb.Drop(tb.now, "ann"))
	tb.reach(contest.Over)
	same(t, "time kept", tb.now-dropped, contest.RejoinTime)
	same(t, "ending", tb.State().Ending, contest.Abandoned)
}

func TestRejoiningTooLate(t *testing.T) {
	tb := newTable(t, nil, "ann", "bo")
	tb.reach(contest.Introduction)
	tb.ok(tb.Drop(tb.now, "bo"))
	tb.refused(tb.Rejoin(tb.now+contest.RejoinTime, "bo"), contest.ErrNotTakingPart)
}

func TestSpectators(t *testing.T) {
	tb := newTable(t, nil, "ann")
	for i := range contest.MaxSpectators {
		tb.ok(tb.Spectate(0, fmt.Sprint("fan", i)))
	}
	tb.ok(tb.Spectate(0, "fan0"))
	tb.refused(tb.Spectate(0, "late"), contest.ErrAudienceFull)
	tb.refused(tb.Spectate(0, "ann"), contest.ErrAlreadyEntered)
	tb.refused(tb.AskToStart(0, "fan0"), contest.ErrNotTakingPart)
	tb.ok(tb.Enter(0, person("fan0")))
	tb.ok(tb.Drop(0, "fan1"))
	same(t, "spectators", len(tb.Spectators()), 18)
}

func TestCancel(t *testing.T) {
	for phase, want := range map[contest.Phase]contest.Ending{
		contest.Judging: contest.Cancelled, contest.Results: contest.Finished,
	} {
		tb := newTable(t, nil, "ann", "bo")
		tb.reach(phase)
		tb.ok(tb.Cancel(tb.now))
		same(t, "ending", tb.State().Ending, want)
		tb.refused(tb.Cancel(tb.now), contest.ErrWrongPhase)
	}
}

func TestNewNamesEveryFault(t *testing.T) {
	rules := contest.DefaultRules()
	rules.MaxContestants, rules.Combo, rules.ScoreWeight = 9, 3.5, math.NaN()
	rules.Selection, rules.Pool, rules.Times.Turn = contest.Random, nil, -1
	_, err := contest.New(contest.Setup{Rules: rules}, 0)
	for _, want := range []string{"is 9; use 1 to 8", "is 3.5; use 1 to 3", "weight is NaN", "pool", "negative", "category", "partner"} {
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
