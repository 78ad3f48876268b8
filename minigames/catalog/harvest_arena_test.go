package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestHarvestArenaCountsACropOrItsSoil(t *testing.T) {
	for seed := range uint32(20) {
		run, h := begin[*harvest](t, harvestGame(), seed, 3)
		for i, plant := range h.all {
			things := listedAs(run, plant.from, [...]string{"crop", "watered"}[i%2])
			block, _, _ := strings.Cut(things[0].Name, "[")
			if len(things) != 1 || !slices.Contains(run.Definition().Arena.Targets, block) {
				t.Fatalf("seed %d, plant %d: %+v", seed, i, things)
			}
			clickThing(t, run, things[0], plant.from)
		}
		wantScore(t, run, 1)
	}
}

func TestHarvestArenaShowsTheTimeLeftAsAStage(t *testing.T) {
	run, h := begin[*harvest](t, harvestGame(), 0, 3)
	h.all, h.all[0].kind = h.all[:1], 1
	for left, want := range map[millis]string{
		700: "wheat[age=7]", 699: "wheat[age=5]", 350: "wheat[age=5]", 349: "wheat[age=3]", 0: "wheat[age=3]",
	} {
		if got := listedAs(run, h.all[0].until-left, "crop")[0].Name; got != want {
			t.Errorf("with %d ms left the crop is %s, want %s", left, got, want)
		}
	}
	for _, now := range []millis{h.all[0].from - 1, h.all[0].until + 1} {
		if len(listedAs(run, now, "crop"))+len(listedAs(run, now, "watered")) > 0 {
			t.Errorf("the plant shows at %d ms, outside its time", now)
		}
	}
}

func TestHarvestArenaPunishesAClickOnNoCrop(t *testing.T) {
	for _, onSoil := range []bool{true, false} {
		run, h := begin[*harvest](t, harvestGame(), 0, 3)
		at := h.all[0].from
		crop, miss := listedAs(run, at, "crop")[0], minigames.Thing{Usable: true, Input: *arenaAt(run, at).Click}
		if soil := listedAs(run, at, "soil"); onSoil {
			miss = soil[slices.IndexFunc(soil, func(bed minigames.Thing) bool { return bed.At.X != crop.At.X })]
		}
		clickThing(t, run, miss, at)
		clickThing(t, run, crop, at+299)
		wantScore(t, run, 0)
	}
}

func TestHarvestArenaLetsOffAFollowThrough(t *testing.T) {
	run, h := begin[*harvest](t, harvestGame(), 0, 3)
	at := h.all[0].from
	clickThing(t, run, listedAs(run, at, "crop")[0], at)
	for wait, beds := range map[millis]int{199: 0, 200: 28} {
		got, click := len(listedAs(run, at+wait, "soil")), arenaAt(run, at+wait).Click
		if got != beds || (click != nil) != (beds > 0) {
			t.Errorf("%d ms after a cut, %d beds can be missed and a click on nothing is %v", wait, got, click)
		}
	}
}
