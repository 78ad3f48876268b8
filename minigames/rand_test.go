package minigames_test

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestRandIsMulberry32(t *testing.T) {
	for seed, want := range map[uint32][3]uint32{
		0:  {1144304738, 1416247, 958946056},
		1:  {2693262067, 11749833, 2265367787},
		42: {2581720956, 1925393290, 3661312704},
	} {
		r := minigames.NewRand(seed)
		if got := [3]uint32{r.Uint32(), r.Uint32(), r.Uint32()}; got != want {
			t.Errorf("seed %d gives %v, want %v", seed, got, want)
		}
	}
}

// Seed 42's first outputs are 0.601, 0.448 and 0.852 of their range.
func TestEachMethodScalesOneOutput(t *testing.T) {
	r := minigames.NewRand(42)
	float, below, between := r.Float(), r.Below(1000), r.Between(-5, 4)
	if float != 2581720956.0/(1<<32) || below != 448 || between != 3 {
		t.Errorf("got %v, %d and %d", float, below, between)
	}
	order := []int{0, 1, 2, 3}
	minigames.NewRand(42).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	if !slices.Equal(order, []int{0, 3, 1, 2}) {
		t.Errorf("the shuffle gives %v", order)
	}
}
