package all_test

import (
	"reflect"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func forEachGame(t *testing.T, check func(t *testing.T, game *minigames.Definition)) {
	for _, game := range all.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			check(t, game)
		})
	}
}

// setupFor varies the band and the contest flag with the seed.
func setupFor(seed uint32) minigames.Setup {
	setup := minigames.Setup{Seed: seed, Band: int(seed+minigames.DefaultBand) % (minigames.MaxBand + 1), Contest: seed%4 != 0}
	lanes := minigames.NewRand(7)
	for at := minigames.Millis(2000); at < 29_500; at += 500 {
		setup.Chart = append(setup.Chart, minigames.Note{At: at, Lane: lanes.Below(3)})
	}
	return setup
}

func play(t *testing.T, game *minigames.Definition, setup minigames.Setup, level bots.Level) *minigames.Run {
	t.Helper()
	performance, err := bots.Play(game, setup, level, setup.Seed+1000)
	if err != nil {
		t.Fatal(err)
	}
	return performance.Run
}

func sloppyRun(t *testing.T, game *minigames.Definition, seed uint32) *minigames.Run {
	t.Helper()
	grades := minigames.NewRand(seed)
	run, err := minigames.Autoplay(game, setupFor(seed), seed, func(int) minigames.Grade { return minigames.Grade(grades.Below(4)) })
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func playbackOf(t *testing.T, replay minigames.Replay) *minigames.Playback {
	t.Helper()
	playback, err := replay.Play(all.Games())
	if err != nil {
		t.Fatal(err)
	}
	return playback
}

func TestPerfectScoresOneAndIdleZero(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *minigames.Definition) {
		for seed := range uint32(28) {
			perfect := play(t, game, setupFor(seed), bots.Perfect).Result()
			if perfect.Score != 1 || perfect.Refused != "" || perfect.Won != (game.Family == minigames.Arcade) {
				t.Errorf("seed %d: perfect play gives %+v", seed, perfect)
			}
			if idle := play(t, game, setupFor(seed), bots.Idle).Result(); idle.Score != 0 || idle.Won {
				t.Errorf("seed %d: idling gives %+v", seed, idle)
			}
		}
	})
}

func TestMashingDoesNotPay(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *minigames.Definition) {
		if game.ID == "spot" {
			return // Its score falls with distance, so any click earns much of it.
		}
		const runs = 100
		total := 0.0
		for seed := range uint32(runs) {
			setup := setupFor(seed)
			setup.Band, setup.Contest = minigames.DefaultBand, true
			total += play(t, game, setup, bots.Masher).Result().Score
		}
		if mean := total / runs; mean >= 0.35 {
			t.Errorf("a masher averages %.2f", mean)
		}
	})
}

func TestStoredRunReplaysAlikeHoweverTimeIsCut(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *minigames.Definition) {
		for seed := range uint32(6) {
			for _, run := range []*minigames.Run{sloppyRun(t, game, seed), wildRun(t, game, seed)} {
				stored, err := minigames.DecodeReplay(run.Replay().Encode())
				if err != nil {
					t.Fatal(err)
				}
				stepped, steps := playbackOf(t, stored), minigames.NewRand(seed)
				var scene minigames.Scene
				for now := minigames.Millis(0); !stepped.Run().Over(); now += steps.Wait(1, 300+now/50) {
					stepped.Advance(now)
					stepped.Run().Draw(now+550, &scene)
				}
				for name, again := range map[string]*minigames.Run{"at once": playbackOf(t, stored).Finish(), "in steps": stepped.Run()} {
					if !reflect.DeepEqual(again.Result(), run.Result()) || again.Hash() != run.Hash() {
						t.Fatalf("seed %d, %s: got %+v, want %+v and the same hash", seed, name, again.Result(), run.Result())
					}
				}
			}
		}
	})
}

// wildRun gives a game inputs of every kind, in bursts and at the board's edges, and sometimes stops it early.
func wildRun(t *testing.T, game *minigames.Definition, seed uint32) *minigames.Run {
	t.Helper()
	run, err := game.NewRun(setupFor(seed))
	if err != nil {
		t.Fatal(err)
	}
	r := minigames.NewRand(seed ^ 0xabcdef)
	texts := []string{"", "7", "-1", "99999999999999999999", "stone", "é😀", " 12 ", "\x00"}
	var at minigames.Millis
	for i := 0; !run.Over() && i < 2500; i++ {
		at += r.Wait(0, 90) * r.Wait(0, 2)
		run.Input(minigames.Input{
			At: at - r.Wait(0, 20), Kind: minigames.InputKind(r.Below(6)), Lane: r.Between(-1, 5),
			X: r.Between(-10, minigames.Width+10), Y: r.Between(-10, minigames.Height+10), Text: texts[r.Below(len(texts))],
		})
		if score := run.Result().Score; !(score >= 0 && score <= 1) {
			t.Fatalf("seed %d: the score is %v at %d ms", seed, score, at)
		}
		if seed%3 == 2 && i == 60 {
			break
		}
	}
	run.Stop()
	return run
}

func TestRunsEndInTimeWithWellFormedEvents(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *minigames.Definition) {
		for seed := range uint32(14) {
			perfect := play(t, game, setupFor(seed), bots.Perfect)
			if len(perfect.Events()) == 0 || perfect.Result().Grades == [4]int{} {
				t.Errorf("seed %d: a perfect run has no event or no feedback", seed)
			}
			for _, run := range []*minigames.Run{perfect, sloppyRun(t, game, seed), play(t, game, setupFor(seed), bots.Idle), wildRun(t, game, seed)} {
				shortest, longest := run.Length()
				took := run.Result().Duration
				if !run.Over() || took > longest || took < shortest && !run.Replay().Stopped {
					t.Errorf("seed %d: took %d ms, outside %d to %d", seed, took, shortest, longest)
				}
				for _, event := range run.Events() {
					if len(event) != len(game.Events) {
						t.Fatalf("event %v does not fit %v", event, game.Events)
					}
				}
			}
		}
	})
}

func TestEverySettingWorksAtItsLimits(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *minigames.Definition) {
		in := newInspector(t, game)
		for _, settings := range extremeSettings(game) {
			setup := setupFor(4)
			setup.Settings = settings
			if lanes := settings.Int("lane-count"); lanes > 0 {
				for i := range setup.Chart {
					setup.Chart[i].Lane = i % lanes
				}
			}
			if _, err := game.Configure(settings); err != nil {
				continue // This limit conflicts with another setting's default, and is refused.
			}
			run := play(t, game, setup, bots.Perfect)
			// The highest arcade targets are beyond any player.
			if score := run.Result().Score; score != 1 && game.Family != minigames.Arcade {
				t.Errorf("%v: perfect play scores %v", settings, score)
			}
			in.checkScenes(t, run.Replay(), 0, 450)
		}
	})
}
