package bots_test

import (
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
)

// The stand-in game keeps this quick. `simulate contest --seat` measures the same with the real ones.
func TestThinkingPaysAndTheHighestFigureDoesNot(t *testing.T) {
	for _, test := range []struct {
		seat        string
		rank        contest.Rank
		least, most int
	}{
		{"greedy", contest.Master, 0, 14},
		{"greedy", contest.Normal, 30, 75},
		{"expert", contest.Master, 19, 31},
		{"random", contest.Normal, 5, 25},
		{"idle", contest.Normal, 0, 0},
	} {
		t.Run(test.seat+" at "+test.rank.String(), func(t *testing.T) {
			t.Parallel()
			if testing.Short() && test.most > 0 {
				t.Skip("a share needs many contests")
			}
			const runs = 500
			setup, wins := defaultSetup(), 0
			for setup.Seed = range uint32(runs) {
				setup.Rank, setup.Category = test.rank, contest.Categories()[setup.Seed%5]
				_, _, won, err := bots.SimulateSeat(setup, prepareDrill, test.seat)
				if must(t, err); won {
					wins++
				}
			}
			t.Logf("won %d of %d", wins, runs)
			if wins*100 < test.least*runs || wins*100 > test.most*runs {
				t.Errorf("want %d%% to %d%%", test.least, test.most)
			}
		})
	}
}
