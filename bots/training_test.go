package bots_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// trainedWins is how often in 1,000 a seat comes first, across the categories. With full training its partner is at
// the cap in the contest's category and a related one, and uses its first so many lessons.
func trainedWins(t *testing.T, seat string, rank contest.Rank, places, runs int, full bool, lessons int) int {
	setup, wins := defaultSetup(), 0
	setup.Rank, setup.Rules.MaxContestants = rank, places
	train := func(species contest.Species) *contest.Training {
		training := &contest.Training{Moves: species.Learns[:lessons]}
		if full {
			training.Stats = map[string]int{
				setup.Category.ID:         store.MaxStatTraining,
				setup.Category.Related[0]: store.MaxTraining - store.MaxStatTraining,
			}
		}
		return training
	}
	for setup.Seed = range uint32(runs) {
		setup.Category = contest.Categories()[setup.Seed%5]
		won, err := bots.SimulateTrainedSeat(setup, prepareDrill, seat, train)
		if must(t, err); won {
			wins++
		}
	}
	return wins * 1000 / runs
}

// The bots' partners are untrained. Greedy and random play the minigame as well as they do.
func TestPlayingWellCountsForMoreThanTraining(t *testing.T) {
	if testing.Short() {
		t.Skip("a share needs many contests")
	}
	for _, test := range []struct {
		seat                string
		places, least, most int
	}{
		{"random", 2, 0, 250},
		{"greedy", 2, 0, 200},
		{"expert", 4, 200, 500},
	} {
		if wins := trainedWins(t, test.seat, contest.Master, test.places, 60, true, 2); wins < test.least ||
			wins > test.most {
			t.Errorf("%s, fully trained, wins %d in 1,000 Master contests of %d; want %d to %d",
				test.seat, wins, test.places, test.least, test.most)
		}
	}
}

// TestTrainingTable prints the figures of docs/dev/simulations.md.
func TestTrainingTable(t *testing.T) {
	if flag.Lookup("test.run").Value.String() != t.Name() {
		t.Skip("it runs only when asked for by name")
	}
	for _, places := range []int{2, 4} {
		for _, seat := range []string{"random", "greedy", "expert"} {
			var trained []int
			for lessons := range 4 {
				trained = append(trained, trainedWins(t, seat, contest.Master, places, 1000, true, lessons))
			}
			fmt.Printf("%s among %d: new %d; trained, with 0 to 3 lessons %v\n",
				seat, places, trainedWins(t, seat, contest.Master, places, 1000, false, 0), trained)
		}
	}
}
