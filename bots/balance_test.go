package bots_test

import (
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

// seedCount is how many of 1,000 seeds are played. -short is for the race detector, which finds nothing in one
// goroutine.
func seedCount() int {
	if testing.Short() {
		return 100
	}
	return 1000
}

func placeOf(c *contest.Contest, id string) int {
	standings := c.Standings()
	return standings[slices.IndexFunc(standings, func(s contest.Standing) bool { return s.ID == id })].Place
}

// timesAhead is how often in 1,000 one bot finishes ahead of another, over 500 contests across partners and categories.
// Medium bots fill any other places.
func timesAhead(
	t *testing.T, better, worse contest.Difficulty, places int,
	prepare func(string) (*minigames.Definition, minigames.Setup, error),
) int {
	t.Helper()
	setup, wins, runs := defaultSetup(), 0, seedCount()/2
	setup.Rules.MaxContestants, setup.Rules.Bots.Difficulty = places, contest.Medium
	for i := range runs {
		setup.Seed, setup.Category = uint32(i), contest.Categories()[i*5/runs]
		c, _, err := bots.Simulate(setup, prepare,
			contest.Entrant{ID: "better", Partner: setup.Roster.Partners[i%10].ID, Bot: better},
			contest.Entrant{ID: "worse", Partner: setup.Roster.Partners[i/10%10].ID, Bot: worse})
		must(t, err)
		if placeOf(c, "better") < placeOf(c, "worse") {
			wins++
		}
	}
	return wins * 1000 / runs
}

func TestHarderBotsWin(t *testing.T) {
	if testing.Short() {
		t.Skip("too few contests to tell neighbouring levels apart")
	}
	for _, test := range []struct {
		better, worse contest.Difficulty
		places, least int
	}{
		{contest.Expert, contest.Easy, 2, 900},
		{contest.Expert, contest.Easy, 4, 900},
		{contest.Expert, contest.Hard, 2, 600},
		{contest.Hard, contest.Medium, 2, 600},
		{contest.Medium, contest.Easy, 2, 600},
	} {
		wins := timesAhead(t, test.better, test.worse, test.places, prepareDrill)
		t.Logf("%s beat %s %d times in 1000, with %d on stage", test.better, test.worse, wins, test.places)
		if wins < test.least {
			t.Errorf("want %d at least", test.least)
		}
	}
}

// The person plays the minigame as well as the bot, so only the moves differ.
func TestNoOneMovePlanBeatsAMediumBot(t *testing.T) {
	setup, wins := defaultSetup(), 0
	setup.Rules.MaxContestants, setup.Rules.Bots.Difficulty = 2, contest.Medium
	for _, setup.Category = range contest.Categories() {
		for _, species := range setup.Roster.Partners {
			for slot := range species.Moves {
				planWins := 0
				for range 10 {
					setup.Seed++
					if oneMovePlanWins(t, setup, species.ID, slot) {
						planWins++
					}
				}
				if wins += planWins; planWins > 5 {
					t.Errorf("always %s won %d of 10 %s contests", species.Moves[slot], planWins, setup.Category.ID)
				}
			}
		}
	}
	t.Logf("one-move plans won %d contests in 2000", wins)
}

func oneMovePlanWins(t *testing.T, setup contest.Setup, partner string, slot int) bool {
	d := openContest(t, setup, partner)
	runContest(d, func(now time.Duration, event contest.Event) {
		began, _ := event.(contest.PhaseBegan)
		switch c := d.Contest(); began.Phase {
		case contest.MoveSelection:
			must(t, c.Pick(now, "ann", slot))
		case contest.Minigame:
			startGame(t, d, fiveRounds().definition())
			must(t, c.ReportScore(now, "ann", play(t, fiveRounds(), bots.Medium, setup.Seed).Run.Result().Score))
		}
	})
	return placeOf(d.Contest(), "ann") == 1
}

func TestEveryPartnerHasAChanceInEveryCategory(t *testing.T) {
	if testing.Short() {
		t.Skip("fifty shares need every seed")
	}
	setup := defaultSetup()
	setup.Rank, setup.Rules.Selection = contest.Hyper, contest.Disabled
	var shares []float64
	for _, setup.Category = range contest.Categories() {
		entered, won := map[string]int{}, map[string]int{}
		for range 400 {
			setup.Seed++
			c, _, err := bots.Simulate(setup, nil)
			must(t, err)
			won[c.Standings()[0].Partner]++
			for _, s := range c.Standings() {
				entered[s.Partner]++
			}
		}
		for partner := range entered {
			share := float64(won[partner]) / float64(entered[partner])
			if shares = append(shares, share); share < 0.1 || share > 0.45 {
				t.Errorf("the %s wins %.2f of its %s contests, where 0.25 is fair", partner, share, setup.Category.ID)
			}
		}
	}
	t.Logf("%d pairs of partner and category win from %.2f to %.2f",
		len(shares), slices.Min(shares), slices.Max(shares))
}
