package catalog

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func clickNothing(at millis) minigames.Input { return kit.PointAt(kit.Box(0, 0, 10, 10), at) }

func TestWhackTilesStayByBand(t *testing.T) {
	for band, stay := range map[int]millis{0: 700, 3: 925, 6: 1150} {
		for late, hit := range []int{1, 0} {
			run, w := begin[*whack](t, whackGame(), 0, band)
			run.Input(kit.PointAt(w.all[0].box, stay+millis(late)))
			wantEvents(t, run, []int{4, hit}) // Seed 0 draws 0.266 first: tile 4 of 16.
			run.Advance(30_000)
			wantScore(t, run, float64(hit)/30)
			wantEnd(t, run, 29*650+stay)
		}
	}
}

func TestWhackNeverPicksALitTile(t *testing.T) {
	for seed := range uint32(50) {
		_, w := begin[*whack](t, whackGame(), seed, 6)
		for i, later := range w.all {
			overlaps := func(earlier target) bool { return earlier.id == later.id && earlier.until >= later.from }
			if slices.ContainsFunc(w.all[:i], overlaps) {
				t.Fatalf("seed %d: tile %d is picked while lit", seed, later.id)
			}
		}
	}
}

func TestWhackEventsKeepSpawnOrder(t *testing.T) {
	run, w := begin[*whack](t, whackGame(), 0, 3)
	run.Input(kit.PointAt(w.all[1].box, 700))
	wantEvents(t, run)
	run.Input(kit.PointAt(w.all[0].box, 900))
	wantEvents(t, run, []int{w.all[0].id, 1}, []int{w.all[1].id, 1})
}

func TestWrongClickBlocksFor300ms(t *testing.T) {
	for wait, hits := range map[millis]float64{299: 0, 300: 1} {
		run, w := begin[*whack](t, whackGame(), 0, 3)
		run.Input(clickNothing(100))
		run.Input(clickNothing(200))
		run.Input(kit.PointAt(w.all[0].box, 100+wait))
		wantScore(t, run, hits/30)

		run, h := begin[*harvest](t, harvestGame(), 0, 3)
		run.Input(clickNothing(h.all[0].from))
		run.Input(kit.PointAt(h.all[0].box, h.all[0].from+wait))
		wantScore(t, run, hits/20)
	}
}

func TestHarvestPlantsKeepApartAndInTime(t *testing.T) {
	for seed := range uint32(50) {
		run, h := begin[*harvest](t, harvestGame(), seed, 3)
		for i, plant := range h.all {
			x, y := plant.box.Centre()
			near := func(other target) bool { return other.box.Inset(1-plantSize/2).Contains(int(x), int(y)) }
			life := plant.until - plant.from
			if plant.from > 12_000 || life < 1000 || life > 2500 || slices.ContainsFunc(h.all[:i], near) {
				t.Fatalf("seed %d: %+v", seed, plant)
			}
		}
		run.Input(kit.PointAt(h.all[0].box, h.all[0].until))
		run.Input(kit.PointAt(h.all[19].box, h.all[19].until+1))
		run.Advance(20_000)
		wantScore(t, run, 0.05)
		wantEnd(t, run, 15_000)
		events := run.Events()
		if len(events) != 20 || !slices.Equal(events[0], []int{0, 1}) || !slices.Equal(events[19], []int{19, 0}) {
			t.Fatalf("seed %d: %v", seed, events)
		}
	}
}

func TestRecipeSteps(t *testing.T) {
	// Seed 0 gives four steps. The test deals its own card and belt: herb, herb, salt, oil, and the decoys.
	for name, c := range map[string]struct {
		picks []int
		score float64
	}{
		"either herb comes first":     {[]int{1, 0, 2, 3}, 1},
		"a decoy costs a quarter":     {[]int{0, 4, 1, 2, 3}, 3.75 / 4},
		"so does one out of order":    {[]int{2, 0, 1, 2}, 2.75 / 4},
		"an emptied place is nothing": {[]int{0, 0}, 1.0 / 4},
		"the score stops at 0":        {[]int{0, 4, 4, 5, 5, 6}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			run, r := begin[*recipe](t, recipeGame(), 0, 3)
			r.card = []int{0, 0, 1, 2}
			r.belt = []dish{{kind: 0}, {kind: 0}, {kind: 1}, {kind: 2}, {kind: 6}, {kind: 7}, {kind: 8}}
			var at millis
			for _, pick := range c.picks {
				for at += smokeTime; !kit.Box(200, 0, 400, 600).Contains(int(r.beltPath(pick, at).At(at).X), 0); {
					at += 100
				}
				run.Input(kit.PointAt(r.beltPath(pick, at).At(at), at))
			}
			wantScore(t, run, c.score)
		})
	}
}

func TestRecipePotSmokesAfterAWrongDish(t *testing.T) {
	for _, c := range []struct {
		rules int
		wait  millis
		picks int
	}{{1, 1, 2}, {2, 1499, 1}, {2, 1500, 2}} {
		game := recipeGame()
		game.Rules = c.rules
		run, r := begin[*recipe](t, game, 0, 3)
		r.belt[0].kind = 6
		for _, at := range []millis{2000, 2000 + c.wait} {
			run.Input(kit.PointAt(r.beltPath(0, at).At(at), at))
		}
		if len(run.Events()) != c.picks {
			t.Errorf("under rules %d, picks %d ms apart give %v", c.rules, c.wait, run.Events())
		}
	}
}

func TestRecipeBeltHoldsTheCardAndThreeDecoys(t *testing.T) {
	for seed := range uint32(50) {
		_, r := begin[*recipe](t, recipeGame(), seed, 3)
		var kinds []int
		for _, dish := range r.belt {
			kinds = append(kinds, dish.kind)
		}
		slices.Sort(kinds)
		want := append(slices.Sorted(slices.Values(r.card)), 6, 7, 8)
		repeats := len(r.card) - len(slices.Compact(slices.Sorted(slices.Values(r.card))))
		if len(r.card) < 4 || len(r.card) > 6 || repeats > 0 || !slices.Equal(kinds, want) {
			t.Fatalf("seed %d: the card is %v and the belt %v", seed, r.card, kinds)
		}
	}
}

func TestRecipeBeltLoopsInSixSeconds(t *testing.T) {
	run, r := begin[*recipe](t, recipeGame(), 0, 3)
	r.card[0], r.belt[0].kind = 5, 6
	for _, at := range []millis{3000, 9000} {
		run.Input(kit.PointAt(minigames.Around(400, 466, 0, 0), at))
	}
	run.Input(kit.PointAt(minigames.Around(38, 466, 0, 0), 11_999)) // It is under the hood.
	wantEvents(t, run, []int{0, 6, 0}, []int{0, 6, 0})
	run.Advance(30_000)
	wantEnd(t, run, 20_000)
}

func TestSpotPaysByDistance(t *testing.T) {
	// Seed 0 draws 0.266 first: tile 7 of 30, in row 1 and column 1.
	for tile, score := range map[int]float64{7: 1, 8: 0.8438, 0: 0.7791, 10: 0.5315, 29: 0.2191} {
		run, _ := begin[*spot](t, underRules(1, spotGame()), 0, 3)
		run.Input(clickNothing(100))
		run.Input(kit.PointAt(treasureMap().Cell(tile), 15_000))
		wantScore(t, run, score)
		wantEvents(t, run, []int{tile / 6, tile % 6, 1, 1})
	}
	run, _ := begin[*spot](t, underRules(1, spotGame()), 0, 3)
	run.Input(kit.PointAt(treasureMap().Cell(7), 15_001))
	wantScore(t, run, 0)
	wantEvents(t, run, []int{-1, -1, 1, 1})
}

func TestSpotHasOneOddTileThatBrightensWithTheBand(t *testing.T) {
	for seed := range uint32(50) {
		var dimmer minigames.Color
		for band := range minigames.MaxBand + 1 {
			run, game := begin[*spot](t, spotGame(), seed, band)
			s := game.sites[0]
			tiles, alike := shapesNamed(run, 0, "tile"), map[minigames.Color]int{}
			for _, tile := range tiles {
				alike[tile.Color]++
			}
			for i, tile := range tiles {
				n := alike[tile.Color]
				if i == s.treasure && (n != 1 || tile.Color <= dimmer) || i != s.treasure && n < 4 {
					t.Fatalf("seed %d, band %d: tile %d is one of %d in %06x", seed, band, i, n, tile.Color)
				}
			}
			dimmer = tiles[s.treasure].Color
		}
	}
}
