package catalog

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestPriceIsPerfectJustWhileTheAllayIsOverTheEmerald(t *testing.T) {
	for band := range minigames.MaxBand + 1 {
		for at := millis(1400); at < 5900; at += 20 {
			run, _ := begin[*price](t, priceGame(), 0, band)
			allay, counter := listedAs(run, at, "allay")[0].At.X, listedAs(run, at, "price")
			coal, emerald := counter[0], counter[2]
			off := math.Abs(allay - emerald.At.X - 0.5)
			run.Input(kit.PressAt(at))
			// The rules round the needle to a unit, which is at most an eightieth of a block.
			if perfect := run.Result().Score == 0.2; perfect != (off < 0.5) && math.Abs(off-0.5) > 1.0/80 {
				t.Fatalf("band %d, %d ms: the allay is %.2f from the middle, and perfect is %v", band, at, off, perfect)
			}
			if off > coal.Size.X/2 || coal.Size.X > 2*counterEnd+1 {
				t.Fatalf("band %d: the allay is %.2f along a counter of %v", band, off, coal.Size.X)
			}
		}
	}
}

func TestSteadyShowsTheRadiusThatItJudges(t *testing.T) {
	for at := millis(1400); at < 3700; at += 70 {
		run, _ := begin[*steady](t, steadyGame(), 0, 3)
		scene := arenaAt(run, at)
		radiusOf := func(name string) float64 {
			return (listedAs(run, at, name)[0].At.Z - wound().Z) * widestRing / ringBlocks
		}
		ring, mark, meter := radiusOf("ring"), radiusOf("mark"), widestRing*(1-scene.Meter.Needle)
		run.Input(kit.PressAt(at))
		event := run.Events()[0]
		for _, pair := range [][2]float64{
			{ring, float64(event[1])}, {meter, float64(event[1])}, {radiusOf("stopped"), float64(event[1])},
			{mark, float64(event[2])},
		} {
			if math.Abs(pair[0]-pair[1]) > 0.51 {
				t.Fatalf("at %d ms a radius shows as %.1f, and is judged as %v", at, pair[0], pair[1])
			}
		}
	}
}

func TestSpotCracksOnlyTheTreasureAndMoreDeeplyByBand(t *testing.T) {
	for band, depth := range []string{"0", "1", "1", "2", "2", "3", "3"} {
		run, s := begin[*spot](t, spotGame(), uint32(band), band)
		for i, ground := range listedAs(run, 0, "ground") {
			cracked := strings.HasSuffix(ground.Name, "[dusted="+depth+"]")
			if treasure := i == s.sites[0].treasure; cracked != treasure ||
				!treasure && ground.Name != "sand" && ground.Name != "gravel" {
				t.Errorf("band %d: tile %d is %s; the treasure is at %d", band, i, ground.Name, s.sites[0].treasure)
			}
		}
	}
}

// A rival who is a turn behind could otherwise read the rest, the speed, the mark or the bite.
func TestWhatComesInATurnIsPrivate(t *testing.T) {
	for _, game := range []*minigames.Definition{priceGame(), steadyGame(), fishingGame()} {
		public := func(seed uint32, now millis) []minigames.Thing {
			run, _ := begin[minigames.Game](t, game, seed, 3)
			scene := arenaAt(run, now)
			for i := range scene.Things {
				scene.Things[i].Stance &^= minigames.Biting // The server hides this too.
			}
			return slices.DeleteFunc(scene.Things, func(thing minigames.Thing) bool { return thing.Private })
		}
		for now := millis(0); now < 5000; now += 250 {
			if a, b := public(0, now), public(1, now); !slices.Equal(a, b) {
				t.Fatalf("%s at %d ms shows rivals %+v for one seed, and %+v for another", game.ID, now, a, b)
			}
		}
	}
}
