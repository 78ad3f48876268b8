package catalog

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestRecipeArenaPicksTheDishThatWasClicked(t *testing.T) {
	for at := millis(0); at < beltLap; at += 37 {
		shown, _ := begin[*recipe](t, recipeGame(), uint32(at), 3)
		for _, dish := range listedAs(shown, at, "dish") {
			run, _ := begin[*recipe](t, recipeGame(), uint32(at), 3)
			clickThing(t, run, dish, at)
			if events := run.Events(); len(events) != 1 || ingredients()[events[0][1]].item != dish.Name {
				t.Fatalf("at %d ms a click on %s gives %v", at, dish.Name, events)
			}
		}
	}
}

func TestRecipeArenaIsWonByFollowingTheGoldPanel(t *testing.T) {
	for seed := range uint32(20) {
		run, _ := begin[*recipe](t, recipeGame(), seed, 3)
		for at := millis(0); !run.Over(); at += 250 {
			gold := func(panel minigames.Thing) bool { return panel.Name == "gold_block" }
			wanted := listedAs(run, at, "wanted")[slices.IndexFunc(listedAs(run, at, "panel"), gold)].Name
			alike := func(dish minigames.Thing) bool { return dish.Name == wanted }
			if i := slices.IndexFunc(listedAs(run, at, "dish"), alike); i >= 0 {
				clickThing(t, run, listedAs(run, at, "dish")[i], at)
			}
			run.Advance(at)
		}
		wantScore(t, run, 1)
	}
}

func TestRecipeArenaGivesEachLapItsOwnKey(t *testing.T) {
	run, _ := begin[*recipe](t, recipeGame(), 0, 3)
	last := map[minigames.Key]float64{}
	for now := millis(0); now < recipeTime; now += 50 {
		for _, dish := range listedAs(run, now, "dish") {
			if x, seen := last[dish.Key]; seen && dish.At.X > x {
				t.Fatalf("at %d ms %v goes back from %.2f to %.2f", now, dish.Key, x, dish.At.X)
			}
			last[dish.Key] = dish.At.X
		}
	}
}
