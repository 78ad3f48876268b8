package catalog

import (
	"math"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestPatienceArenaWolfSitsOnTheMatJustWhenItTakesABone(t *testing.T) {
	for seed := range uint32(10) {
		run, p := begin[*patience](t, patienceGame(), seed, 3)
		for now := millis(0); now <= patienceTime; now += 50 {
			wolf, meter := listedAs(run, now, "wolf")[0], arenaAt(run, now).Meter
			sitting, away := wolf.Stance&minigames.Sitting != 0, math.Hypot(wolf.At.X-0.5, wolf.At.Z+2.5)
			if sitting != (p.peakAt(now) != nil) || sitting && (away > 0.5 || meter.Needle <= meter.From) {
				t.Fatalf("seed %d, %d ms: sitting is %v, %.2f from the mat, with %+v", seed, now, sitting, away, meter)
			}
		}
	}
}

func TestPatienceArenaWolfHidesThroughAForfeitedVisit(t *testing.T) {
	// Seed 0 starts with the peaks 1367-2109 and 2470-3082.
	run, _ := begin[*patience](t, patienceGame(), 0, 3)
	run.Input(kit.PressAt(900))
	run.Input(kit.PressAt(1350))
	for _, now := range []millis{1400, 2000} {
		if wolf := listedAs(run, now, "wolf")[0]; wolf.At != wolfDen() || wolf.Stance != minigames.Angry {
			t.Errorf("at %d ms the wolf is at %v in the stance %b", now, wolf.At, wolf.Stance)
		}
	}
	if wolf := listedAs(run, 2600, "wolf")[0]; wolf.At != wolfMat() || wolf.Stance&minigames.Sitting == 0 {
		t.Errorf("at the next visit the wolf is at %v in the stance %b", wolf.At, wolf.Stance)
	}
	run.Input(kit.PressAt(2600))
	if len(listedAs(run, 3150, "hearts")) != 1 || len(listedAs(run, 3150, "bone")) != 1 {
		t.Error("a distant player is not shown the bone and the hearts")
	}
}
