package minigames_test

import (
	"errors"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// toy pays a point for every input, takes every kind, and lasts ten seconds. It rings a bell at one second.
type toy struct {
	env    *minigames.Env
	points int
}

func bell() minigames.Sound { return minigames.Sound{Name: "block.note_block.bell", Pitch: 1} }

func toyGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "toy", Name: "Toy Game", Aliases: []string{"play_thing"}, Family: minigames.Catalog, Rules: 2,
		Events: []string{"kind", "change"},
		Settings: []minigames.Setting{
			{Key: "rounds", Default: "5", Min: 1, Max: 10},
			{Key: "speed", Kind: minigames.DecimalSetting, Default: "1", Min: 0.5, Max: 2},
			{Key: "window", Kind: minigames.MillisSetting, Default: "100", Min: 10, Max: 500},
			{Key: "mode", Kind: minigames.ChoiceSetting, Default: "easy", Choices: []string{"easy", "hard"}},
			{Key: "song", Kind: minigames.SongSetting, Default: "a.nbs"},
		},
		Validate: func(settings minigames.Settings) error {
			if settings["mode"] == "hard" && settings.Int("rounds") < 3 {
				return errors.New("hard needs three rounds")
			}
			return nil
		},
		Start: func(env *minigames.Env) minigames.Game { return &toy{env: env} },
	}
}

func (g *toy) Controls() minigames.Controls {
	return minigames.Controls{
		Hold: true, Lanes: []minigames.Button{minigames.ButtonA, minigames.ButtonD}, Point: true, Typed: true,
	}
}

func (g *toy) Length() (shortest, longest minigames.Millis) { return 10_000, 10_000 }
func (g *toy) Advance(minigames.Millis)                     {}

func (g *toy) Input(in minigames.Input) {
	g.points++
	g.env.Event(int(in.Kind), -g.points)
	g.env.Tell(minigames.Feedback{Grade: minigames.Good, Error: in.At - 500})
}

func (g *toy) Tally() minigames.Tally {
	return minigames.Tally{Score: min(float64(g.points)/10, 1), Points: g.points}
}

func (g *toy) Draw(_ minigames.Millis, scene *minigames.Scene) { scene.Cue(1000, bell()) }

func (g *toy) Attempt(step int, grade minigames.Grade, _ *minigames.Rand) minigames.Attempt {
	at := minigames.Millis(1000 * (step + 1))
	if grade == minigames.Miss {
		return minigames.Attempt{Until: at}
	}
	return minigames.Attempt{Inputs: []minigames.Input{{At: at}}}
}

func startToy(t testing.TB, seed uint32, inputs ...minigames.Input) *minigames.Run {
	t.Helper()
	run, err := toyGame().NewRun(minigames.Setup{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range inputs {
		run.Input(in)
	}
	return run
}
