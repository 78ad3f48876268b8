package gametest

import (
	"errors"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/minigames"
)

// maxLength is far longer than any real run, and short enough that the checks can play to its end.
const maxLength minigames.Millis = 24 * 60 * 60 * 1000

// must ends the subtest on an error, with the stack if the game panicked.
func (s *suite) must(err error) {
	if panicked, ok := errors.AsType[*minigames.PanicError](err); ok {
		s.t.Fatalf("%v\nA game must take any input at any time. It panicked here:\n%s", err, panicked.Stack)
	}
	if err != nil {
		s.t.Fatalf("%v", err)
	}
}

// checked returns the run unless its game has panicked. It asks for the result first, since Tally can panic too.
func (s *suite) checked(run *minigames.Run) *minigames.Run {
	run.Result()
	s.must(run.Err())
	return run
}

// setup varies the band and the contest flag with the seed. A charted game gets a note every half second, and
// some are holds.
func (s *suite) setup(seed uint32, settings minigames.Settings) minigames.Setup {
	band := int(seed+minigames.DefaultBand) % (minigames.MaxBand + 1)
	setup := minigames.Setup{Seed: seed, Band: band, Contest: seed%4 != 0, Settings: settings}
	if !s.game.Charted {
		return setup
	}
	for at := minigames.Millis(2000); at < 29_500; at += 500 {
		setup.Chart = append(setup.Chart, minigames.Note{At: at})
	}
	lanes, rand := len(s.start(setup).Controls().Lanes), minigames.NewRand(7)
	for i := range setup.Chart {
		setup.Chart[i].Lane = rand.Below(max(lanes, 1))
		if i%8 == 3 {
			setup.Chart[i].Hold = 400
		}
	}
	return setup
}

// start returns a run at GO.
func (s *suite) start(setup minigames.Setup) *minigames.Run {
	run, err := s.game.NewRun(setup)
	s.must(err)
	if shortest, longest := run.Length(); shortest < 0 || shortest > longest || longest > maxLength {
		s.t.Fatalf("seed %d: Length is %d to %d ms; return the shortest first, and both from 0 to 24 hours",
			setup.Seed, shortest, longest)
	}
	return run
}

func (s *suite) botRun(setup minigames.Setup, level bots.Level) *minigames.Run {
	performance, err := bots.Play(s.game, setup, level, setup.Seed+1000)
	s.must(err)
	return s.checked(performance.Run)
}

// sloppyRun makes each decision at a random grade.
func (s *suite) sloppyRun(seed uint32) *minigames.Run {
	rand := minigames.NewRand(seed)
	randomGrade := func(int) minigames.Grade { return minigames.Grade(rand.Below(int(minigames.Perfect) + 1)) }
	run, err := minigames.Autoplay(s.game, s.setup(seed, nil), seed, randomGrade)
	s.must(err)
	return s.checked(run)
}

// randomRun gives the game inputs of every kind, in bursts and at the board's edges, and sometimes stops it early.
func (s *suite) randomRun(seed uint32) *minigames.Run {
	run, rand := s.start(s.setup(seed, nil)), minigames.NewRand(seed^0xabcdef)
	texts := []string{"", "7", "-1", "99999999999999999999", "stone", "é😀", " 12 ", "\x00"}
	var at minigames.Millis
	for i := 0; !run.Over() && i < 2500; i++ {
		at += rand.Wait(0, 90) * rand.Wait(0, 2)
		run.Input(minigames.Input{
			At: at - rand.Wait(0, 20), Kind: minigames.InputKind(rand.Below(8)), Lane: rand.Between(-1, 5),
			X: rand.Between(-10, minigames.Width+10), Y: rand.Between(-10, minigames.Height+10),
			Text: texts[rand.Below(len(texts))], Lag: rand.Wait(-500, 500),
		})
		if score := run.Result().Score; !(score >= 0 && score <= 1) {
			s.t.Fatalf("seed %d: after random inputs the score is %v at %d ms; Tally must keep it from 0 to 1",
				seed, score, at)
		}
		if seed%3 == 2 && i == 60 {
			break
		}
	}
	run.Stop()
	return s.checked(run)
}

func (s *suite) playback(replay minigames.Replay) *minigames.Playback {
	playback, err := replay.Play(minigames.List{s.game})
	s.must(err)
	return playback
}

// replayed plays a replay to its end at once.
func (s *suite) replayed(replay minigames.Replay) *minigames.Run {
	return s.checked(s.playback(replay).Finish())
}
