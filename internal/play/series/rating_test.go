package series_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/play/series"
)

// A ladder keeps what a server stores for ratings.
type ladder struct {
	ratings []int
	taken   map[[2]int]int
}

func newLadder(players int) *ladder {
	return &ladder{slices.Repeat([]int{series.InitialRating}, players), map[[2]int]int{}}
}

func (l *ladder) beat(winner, loser int) int {
	change := series.RatingChange(l.ratings[winner], l.ratings[loser], l.taken[[2]int{winner, loser}], 1)
	l.ratings[winner] += change
	l.ratings[loser] -= change
	l.taken[[2]int{winner, loser}] += change
	l.taken[[2]int{loser, winner}] -= change
	return change
}

func TestRatingChangeIsTheSameFromEitherSide(t *testing.T) {
	for _, c := range []struct {
		a, b, taken int
		result      float64
		want        int
	}{
		{1000, 1000, 0, 1, 16}, {1000, 1000, 0, 0.5, 0}, {1000, 1200, 0, 1, 24}, {1000, 1200, 0, 0.5, 8},
		{1000, 1000, 45, 1, 5}, {1000, 1000, 50, 0, -16}, {1095, 1000, 0, 1, 5}, {1300, 1000, 0, 1, 0},
	} {
		got := series.RatingChange(c.a, c.b, c.taken, c.result)
		mirrored := series.RatingChange(c.b, c.a, -c.taken, 1-c.result)
		if got != c.want || mirrored != -c.want {
			t.Errorf("%+v: got %d, and %d from the other side", c, got, mirrored)
		}
	}
}

func TestFriendsCannotFarm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, thrown := range []float64{0.5, 0.9, 1} {
		l, best := newLadder(2), 0
		for range 2000 {
			if random.Float64() < thrown {
				l.beat(0, 1)
			} else {
				l.beat(1, 0)
			}
			best = max(best, slices.Max(l.ratings))
		}
		if best != 1050 {
			t.Errorf("with %v of duels thrown, one reached %d", thrown, best)
		}
	}
}

func TestNewAccountsCannotBeFarmed(t *testing.T) {
	l := newLadder(1001)
	for spare := 1; spare < len(l.ratings); spare++ {
		for l.beat(0, spare) > 0 {
		}
	}
	if l.ratings[0] != 1100 {
		t.Errorf("1,000 spare accounts gave %d", l.ratings[0])
	}
}

// Here the spare accounts also throw duels to each other, to raise those that the first then beats.
func TestWhatARingOfAccountsCanGain(t *testing.T) {
	for _, c := range []struct{ spares, most int }{{3, 1100}, {10, 1243}, {30, 1448}} {
		l, duels := newLadder(1+c.spares), 0
		for last := -1; duels > last; {
			last = duels
			for winner := range l.ratings {
				for loser := c.spares; loser > winner; loser-- {
					duels += min(l.beat(winner, loser), 1)
				}
			}
		}
		t.Logf("%d spare accounts: %d after %d duels", c.spares, slices.Max(l.ratings), duels)
		if slices.Max(l.ratings) > c.most {
			t.Errorf("%d spare accounts gave %d", c.spares, slices.Max(l.ratings))
		}
	}
}

func TestHonestRatingsFollowSkill(t *testing.T) {
	const players, skillStep = 40, 20
	random, l := rand.New(rand.NewPCG(2, 2)), newLadder(players)
	for range 50 * players {
		a, b := random.IntN(players), random.IntN(players)
		if random.Float64() > 1/(1+math.Pow(10, float64(b-a)*skillStep/400)) {
			a, b = b, a
		}
		if a != b {
			l.beat(a, b)
		}
	}
	right := 0
	for a := range players {
		for b := range a {
			if l.ratings[a] > l.ratings[b] {
				right++
			}
		}
	}
	share := float64(right) / (players * (players - 1) / 2)
	t.Logf("%.0f%% of pairs are in order, from %d to %d", 100*share, slices.Min(l.ratings), slices.Max(l.ratings))
	if share < 0.85 {
		t.Error("that is too few")
	}
}
