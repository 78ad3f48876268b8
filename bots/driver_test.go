package bots_test

import (
	"errors"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

func defaultSetup() contest.Setup {
	return contest.Setup{
		Rules: contest.DefaultRules(), Roster: contest.DefaultRoster(), Category: contest.Categories()[0],
	}
}

func prepareDrill(string) (*minigames.Definition, minigames.Setup, error) {
	return fiveRounds().definition(), minigames.Setup{}, nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openContest opens a contest that ann has entered.
func openContest(t *testing.T, setup contest.Setup, partner string) *bots.Driver {
	t.Helper()
	d, err := bots.NewDriver(setup, 0)
	must(t, err)
	must(t, d.Contest().Enter(0, contest.Entrant{ID: "ann", Name: "Ann", Partner: partner}))
	return d
}

// runContest runs a contest to its end, and shows react each event. Unless it picks for her, ann picks her first move.
func runContest(d *bots.Driver, react func(now time.Duration, event contest.Event)) {
	for now, pending := d.Due(); pending; now, pending = d.Due() {
		for _, event := range d.Advance(now) {
			react(now, event)
			if ann, _ := d.Contest().Contestant("ann"); ann.Pick == contest.NoPick {
				_ = d.Contest().Pick(now, "ann", 0) // It is refused outside the move selection.
			}
		}
	}
}

func TestBotsHaveTheirOwnNamesPartnersAndTheRanksDifficulty(t *testing.T) {
	setup, plainlyABot := defaultSetup(), regexp.MustCompile(`^Bot_[A-Za-z0-9_]{1,12}$`)
	setup.Rules.MaxContestants = contest.MaxContestants
	for seed := range uint32(40) {
		setup.Seed, setup.Rank = seed, contest.Rank(seed%4)
		d := openContest(t, setup, "wolf")
		d.Advance(15 * time.Second)
		taken := map[string]bool{"wolf": true}
		for _, bot := range d.Contest().Contestants()[1:] {
			if !plainlyABot.MatchString(bot.Name) || bot.Bot != contest.Difficulties()[seed%4] {
				t.Errorf("rank %v recruited %+v", setup.Rank, bot.Entrant)
			}
			taken[bot.Name], taken[bot.Partner] = true, true
			if bots.StyleOf(bot.Entrant) == "" || bot.Partner == "rabbit" || bot.Partner == "sheep" {
				t.Errorf("%+v has no style, or no Cool move", bot.Entrant)
			}
		}
		if len(taken) != 15 {
			t.Errorf("seven bots have only these names and partners: %v", taken)
		}
	}
}

func TestAddBot(t *testing.T) {
	setup := defaultSetup()
	setup.Rank, setup.Rules.Bots.Difficulty, setup.Rules.MaxContestants = contest.Master, contest.Medium, 3
	d := openContest(t, setup, "cat")
	must(t, d.AddBot(0, ""))
	must(t, d.AddBot(0, contest.Hard))
	if c := d.Contest().Contestants(); c[1].Bot != contest.Medium || c[2].Bot != contest.Hard {
		t.Errorf("added %+v", c[1:])
	}
	if err := d.AddBot(0, ""); !errors.Is(err, contest.ErrWrongPhase) {
		t.Errorf("a bot too many gave %v", err)
	}
}

func TestBotsActInTimeAndScoreWhatTheirReplaysDo(t *testing.T) {
	for _, limit := range []time.Duration{20 * time.Second, 100 * time.Millisecond} {
		setup, game := defaultSetup(), fiveRounds().definition()
		setup.Rules.Times.MoveSelection, setup.Rules.Times.Judging = limit, limit
		d, decided := openContest(t, setup, "fox"), false
		must(t, d.Contest().Spectate(0, "fan"))
		runContest(d, func(now time.Duration, event contest.Event) {
			switch e := event.(type) {
			case contest.Performed:
				if e.TimedOut {
					t.Errorf("turn %+v", e)
				}
			case contest.GameChosen:
				startGame(t, d, game)
				must(t, d.Contest().Skip(now, "ann", 0.5))
			case contest.Scored:
				if replay, isBot := d.Replay(e.ID); isBot {
					playback, err := replay.Play(minigames.List{game})
					must(t, err)
					result := playback.Finish().Result()
					end := d.Contest().State().Go + time.Duration(result.Duration)*time.Millisecond
					if result.Score != e.Score || now != end {
						t.Errorf("reported %+v for a run of %+v", e, result)
					}
				}
			case contest.Decided:
				for _, s := range e.Standings {
					decided = true
					if s.Minigame < 0.25 {
						t.Errorf("no score: %+v", s)
					}
				}
			}
		})
		if !decided {
			t.Error("the contest had no result")
		}
	}
}

func TestBotsDoNotKeepAFinishedPlayerWaiting(t *testing.T) {
	d := openContest(t, defaultSetup(), "fox")
	var waited time.Duration
	runContest(d, func(now time.Duration, event contest.Event) {
		switch event.(type) {
		case contest.GameChosen:
			startGame(t, d, tower(50).definition())
			must(t, d.Contest().Skip(now, "ann", 0.5))
		case contest.GameEnded:
			waited = now - d.Contest().State().Go
		}
	})
	if waited != 4*time.Second || d.Contest().GameResults()[0].Score < 0.4 {
		t.Errorf("the game ended %v after GO, as %+v", waited, d.Contest().GameResults())
	}
}

// Ann picks at once, so her pick is there to be seen when the bots think.
func TestABotsPickDoesNotDependOnAHiddenOne(t *testing.T) {
	setup := defaultSetup()
	setup.Rank = contest.Master
	for setup.Seed = range uint32(10) {
		var picks [contest.MovesPerPartner][]int
		for slot := range picks {
			d := openContest(t, setup, "fox")
			d.Advance(22 * time.Second)
			must(t, d.Contest().Pick(22*time.Second, "ann", slot))
			d.Advance(24 * time.Second)
			for _, bot := range d.Contest().Contestants()[1:] {
				picks[slot] = append(picks[slot], bot.Pick)
			}
			if !reflect.DeepEqual(picks[slot], picks[0]) || picks[slot][0] == contest.NoPick {
				t.Errorf("seed %d: the bots picked %v", setup.Seed, picks)
			}
		}
	}
}

func startGame(t *testing.T, d *bots.Driver, game *minigames.Definition) {
	t.Helper()
	runs, err := bots.Rehearse(game, minigames.Setup{}, d.Contest().Contestants())
	must(t, err)
	must(t, d.StartGame(runs))
}

func TestARefusedGameDoesNotHoldTheContestUp(t *testing.T) {
	d := openContest(t, defaultSetup(), "fox")
	runContest(d, func(now time.Duration, event contest.Event) {
		if _, chosen := event.(contest.GameChosen); chosen {
			runs, err := bots.Rehearse(fiveRounds().definition(), minigames.Setup{Band: 9}, d.Contest().Contestants())
			if err == nil {
				t.Error("a band of 9 was taken")
			}
			must(t, d.StartGame(runs))
			must(t, d.Contest().ReportScore(now, "ann", 0))
		}
	})
	if state := d.Contest().State(); state.Ending != contest.Finished || state.Began > 5*time.Minute {
		t.Errorf("ended as %+v", state)
	}
}

func TestSimulationFinishesAndRepeatsInEveryMode(t *testing.T) {
	setup := defaultSetup()
	setup.Rules.Bots.Enabled = false
	for _, setup.Rules.Selection = range contest.SelectionModes() {
		c, history, err := bots.Simulate(setup, prepareDrill)
		must(t, err)
		_, again, _ := bots.Simulate(setup, prepareDrill)
		played := c.Standings()[0].Minigame > 0
		disabled := setup.Rules.Selection == contest.Disabled
		if c.State().Ending != contest.Finished || !reflect.DeepEqual(history, again) || played == disabled {
			t.Errorf("%s ended as %+v with %+v", setup.Rules.Selection, c.State(), c.Standings())
		}
	}
}

func TestAGamesPanicEndsASimulation(t *testing.T) {
	_, _, err := bots.Simulate(defaultSetup(), func(string) (*minigames.Definition, minigames.Setup, error) {
		return panicking(0), minigames.Setup{}, nil
	})
	wantPanicError(t, "Simulate", err)
}

func TestAGamesPanicIsReportedAndTheContestGoesOn(t *testing.T) {
	d := openContest(t, defaultSetup(), "fox")
	runContest(d, func(now time.Duration, event contest.Event) {
		if _, chosen := event.(contest.GameChosen); !chosen {
			return
		}
		contestants := d.Contest().Contestants()
		_, err := bots.Rehearse(panicking(0), minigames.Setup{}, contestants)
		wantPanicError(t, "Rehearse", err)
		run, err := panicking(0).NewRun(minigames.Setup{})
		must(t, err)
		wantPanicError(t, "StartGame", d.StartGame(map[string]*minigames.Run{contestants[1].ID: run}))
	})
	if ending := d.Contest().State().Ending; ending != contest.Finished {
		t.Errorf("the contest ended as %q", ending)
	}
}
