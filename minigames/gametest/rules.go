package gametest

import (
	"errors"
	"strconv"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/minigames"
)

// mashingLimit is the mean score that random inputs must stay under.
const mashingLimit = 0.35

func (s *suite) checkScores() {
	for seed := range uint32(28) {
		setup := s.setup(seed, nil)
		switch perfect := s.botRun(setup, bots.Perfect).Result(); {
		case perfect.Score != 1:
			s.t.Fatalf("seed %d, band %d: perfect play scores %v; Attempt at minigames.Perfect must give inputs "+
				"that earn a Score of exactly 1", seed, setup.Band, perfect.Score)
		case perfect.Refused != "":
			s.t.Fatalf("seed %d: perfect play is refused (%s); Attempt must play as a person could",
				seed, perfect.Refused)
		case perfect.Won != (s.game.Family == minigames.Arcade):
			s.t.Fatalf("seed %d: perfect play gives Won = %v; Tally must set Won for an arcade game's win, "+
				"and never in another family", seed, perfect.Won)
		}
		if idle := s.botRun(setup, bots.Idle).Result(); idle.Score != 0 || idle.Won {
			s.t.Fatalf("seed %d: doing nothing gives %+v; Tally must give a Score of 0 and no win", seed, idle.Tally)
		}
	}
}

func (s *suite) checkMashing() {
	if s.allowMashing {
		return
	}
	const runs = 100
	total := 0.0
	for seed := range uint32(runs) {
		setup := s.setup(seed, nil)
		setup.Band, setup.Contest = minigames.DefaultBand, true
		total += s.botRun(setup, bots.Masher).Result().Score
	}
	if mean := total / runs; mean >= mashingLimit {
		s.t.Errorf("ten random inputs a second average %.2f, and must stay under %v; make a wrong input cost "+
			"something, or pass gametest.AllowMashing() if luck is meant to pay", mean, mashingLimit)
	}
}

func (s *suite) checkRuns() {
	for seed := range uint32(14) {
		setup := s.setup(seed, nil)
		perfect := s.botRun(setup, bots.Perfect)
		if len(perfect.Events()) == 0 {
			s.t.Fatalf("seed %d: a perfect run records no event; call Env.Event for each thing that is judged", seed)
		}
		if perfect.Result().Grades == (minigames.Counts{}).Grades {
			s.t.Fatalf("seed %d: a perfect run gives no feedback; call Env.Tell for each hit and miss", seed)
		}
		s.checkEnd("perfect", perfect)
		s.checkEnd("sloppy", s.sloppyRun(seed))
		s.checkEnd("idle", s.botRun(setup, bots.Idle))
		s.checkEnd("random", s.randomRun(seed))
	}
}

func (s *suite) checkEnd(play string, run *minigames.Run) {
	shortest, longest := run.Length()
	replay, took := run.Replay(), run.Result().Duration
	if !run.Over() || took > longest || took < shortest && !replay.Stopped {
		s.t.Fatalf("seed %d: %s play took %d ms, but Length says %d to %d; widen Length, or correct the time given "+
			"to Env.End", replay.Setup.Seed, play, took, shortest, longest)
	}
	for _, event := range run.Events() {
		if len(event) != len(s.game.Events) {
			s.t.Fatalf("the event %v does not fit the names %q; give Env.Event one value for each name in "+
				"Definition.Events", event, s.game.Events)
		}
	}
}

func (s *suite) checkReplays() {
	for seed := range uint32(6) {
		for _, run := range []*minigames.Run{s.sloppyRun(seed), s.randomRun(seed)} {
			stored, err := minigames.DecodeReplay(run.Replay().Encode())
			s.must(err)
			s.checkSame(run, s.replayed(stored), "Take randomness only from Env.Rand, keep no state outside the Game, "+
				"change nothing in Attempt or Tally, and give Env.End and Env.Event no time that Advance was given")

			stepped, steps := s.playback(stored), minigames.NewRand(seed)
			var scene minigames.Scene
			for now := minigames.Millis(0); !stepped.Run().Over(); now += steps.Wait(1, 300+now/50) {
				stepped.Advance(now)
				stepped.Run().Draw(now+maxDelay, &scene)
			}
			s.checkSame(run, s.checked(stepped.Run()), "It differs only when played in small steps and drawn. "+
				"Draw must change nothing, and Advance must settle every passed deadline at that deadline's own time")
		}
	}
}

func (s *suite) checkSame(run, again *minigames.Run, advice string) {
	if again.Result() != run.Result() || again.Hash() != run.Hash() {
		s.t.Fatalf("seed %d: a run and its replay differ.\n   run: %+v, events %v\nreplay: %+v, events %v\n%s.",
			run.Replay().Setup.Seed, run.Result(), run.Events(), again.Result(), again.Events(), advice)
	}
}

func (s *suite) checkSettings() {
	inspector := s.newInspector()
	for _, settings := range extremeSettings(s.game) {
		if _, err := s.game.Configure(settings); err != nil {
			if _, panicked := errors.AsType[*minigames.PanicError](err); panicked {
				s.must(err)
			}
			continue // This limit conflicts with another setting's default, and is refused.
		}
		run := s.botRun(s.setup(4, settings), bots.Perfect)
		// The highest arcade targets are beyond any player.
		if score := run.Result().Score; score != 1 && s.game.Family != minigames.Arcade {
			s.t.Errorf("with the settings %v, perfect play scores %v; narrow the setting's limits, or refuse it in "+
				"Definition.Validate", settings, score)
		}
		s.watch(inspector, run.Replay(), 0, 450)
	}
}

// checkRanks plays the setups of contests above Normal rank.
func (s *suite) checkRanks() {
	for ranks := 1; ranks <= 3; ranks++ {
		for seed := range uint32(8) {
			setup := s.setup(seed, nil)
			setup.Band, setup.Contest = minigames.DefaultBand, true
			setup = s.game.Harder(setup, ranks)
			run := s.botRun(setup, bots.Perfect)
			if score := run.Result().Score; score != 1 {
				s.t.Fatalf("seed %d: with the settings %v, perfect play in a contest scores %v; "+
					"ease their Harder values",
					seed, setup.Settings, score)
			}
			s.checkEnd("perfect", run)
			s.checkEnd("idle", s.botRun(setup, bots.Idle))
		}
	}
}

// extremeSettings has each setting alone at its lowest and at its highest, or at its first and last choice.
func extremeSettings(game *minigames.Definition) []minigames.Settings {
	var extremes []minigames.Settings
	for _, setting := range game.Settings {
		low, high := strconv.FormatFloat(setting.Min, 'f', -1, 64), strconv.FormatFloat(setting.Max, 'f', -1, 64)
		if len(setting.Choices) > 0 {
			low, high = setting.Choices[0], setting.Choices[len(setting.Choices)-1]
		}
		extremes = append(extremes, minigames.Settings{setting.Key: low}, minigames.Settings{setting.Key: high})
	}
	return extremes
}
