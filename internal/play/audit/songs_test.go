package audit

import (
	"math/rand/v2"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/people"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/kit"
)

// playSong plays evenly spaced notes. Every hundred notes the ping may step, which the server learns a note late and
// a few milliseconds off.
func playSong(random *rand.Rand, p people.Player, notes int, gap millis, steps bool) *minigames.Run {
	setup := minigames.Setup{Settings: minigames.Settings{"length": "whole"}}
	for i := range notes {
		setup.Chart = append(setup.Chart, minigames.Note{At: 2000 + millis(i)*gap, Lane: i % 3})
	}
	run := must(all.Games().Find("rhythm").NewRun(setup))
	var lag, last millis
	for i, note := range setup.Chart {
		stepped := steps && i%100 == 10
		if stepped {
			lag = millis(random.IntN(151))
		}
		last = max(last, p.Press(note.At)+lag)
		if run.Input(kit.LaneAt(note.Lane, last)); stepped {
			run.Input(minigames.Input{At: last, Kind: minigames.LagChange, Lag: lag + millis(random.IntN(21)-10)})
		}
	}
	run.Advance(minigames.Never)
	return run
}

func TestWholeSongsAndPingStepsFlagScriptsAndNoPeople(t *testing.T) {
	game := all.Games().Find("rhythm")
	// The first two lie on the grid of the client's ticks.
	for _, gap := range []millis{250, 500, 333} {
		for _, notes := range []int{30, 1000} {
			for seed := range *runs {
				random := rand.New(rand.NewPCG(uint64(seed), 1))
				for _, steps := range []bool{false, true} {
					run := playSong(random, people.Expert(game, random), notes, gap, steps)
					if got := judge(run); got != (Finding{}) || run.Result().Score == 0 {
						t.Errorf("%d notes %d ms apart, steps %t, seed %d: %+v", notes, gap, steps, seed, got)
					}
				}
			}
			random := rand.New(rand.NewPCG(1, 1))
			if judge(playSong(random, people.Script(game, random, 0, 0), notes, gap, false)).Sign != Exact {
				t.Errorf("a script passes with %d notes %d ms apart", notes, gap)
			}
		}
	}
}

func BenchmarkJudgeTheLongestSong(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	run := playSong(random, people.Expert(all.Games().Find("rhythm"), random), 5400, 166, true)
	replay, material := run.Replay().Encode()
	for b.Loop() {
		must(Judge(minigames.List{run.Definition()}, replay, material))
	}
}
