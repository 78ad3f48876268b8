package tick_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/engine/tick"
)

func TestLatenessNeverAddsUp(t *testing.T) {
	var rota tick.Scheduler
	start := time.Unix(1000, 0)
	beat := rota.Open(start, 4)
	if _, due := beat.Take(start.Add(49 * time.Millisecond)); due {
		t.Error("a tick came early")
	}
	if late, _ := beat.Take(start.Add(180 * time.Millisecond)); late != 130*time.Millisecond || beat.Next() != start.Add(200*time.Millisecond) {
		t.Errorf("after a stall, the tick is %v late and the next at %v", late, beat.Next().Sub(start))
	}
}

func TestSmallRoomsShareAMomentAndManyAreSpreadOut(t *testing.T) {
	for rooms, want := range map[int]struct{ moments, most int }{32: {1, 32}, 100: {4, 32}, 1000: {25, 40}} {
		var rota tick.Scheduler
		start := time.Unix(1000, 0)
		for range 2 {
			beats, sharing, most := make([]tick.Schedule, rooms), map[time.Duration]int{}, 0
			for i := range beats {
				now := start.Add(time.Duration(i) * 7 * time.Millisecond)
				beats[i] = rota.Open(now, 4)
				if beats[i].Last().After(now) || !beats[i].Next().After(now) {
					t.Fatalf("a room opened at %v first ticks at %v", now, beats[i].Next())
				}
				moment := beats[i].Next().Sub(start) % tick.Interval
				sharing[moment]++
				most = max(most, sharing[moment])
			}
			if len(sharing) != want.moments || most != want.most {
				t.Errorf("%d rooms tick at %v", rooms, sharing)
			}
			for i := range beats {
				rota.Close(&beats[i])
			}
		}
	}
}
