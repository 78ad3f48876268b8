package tick_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/engine/tick"
)

func TestLatenessNeverAddsUp(t *testing.T) {
	var scheduler tick.Scheduler
	start := time.Unix(1000, 0)
	schedule := scheduler.Open(start, 4)
	if _, due := schedule.Take(start.Add(49 * time.Millisecond)); due {
		t.Error("a tick came early")
	}
	late, _ := schedule.Take(start.Add(180 * time.Millisecond))
	if late != 130*time.Millisecond || schedule.Next() != start.Add(200*time.Millisecond) {
		t.Errorf("after a stall, the tick is %v late and the next at %v", late, schedule.Next().Sub(start))
	}
}

func TestSmallRoomsShareAPhaseAndManyAreSpreadOut(t *testing.T) {
	for rooms, want := range map[int]struct{ phases, most int }{8: {1, 8}, 100: {13, 8}, 1000: {25, 40}} {
		var scheduler tick.Scheduler
		start := time.Unix(1000, 0)
		for range 2 {
			schedules, sharing, most := make([]tick.Schedule, rooms), map[time.Duration]int{}, 0
			for i := range schedules {
				now := start.Add(time.Duration(i) * 7 * time.Millisecond)
				schedules[i] = scheduler.Open(now, 4)
				if schedules[i].Last().After(now) || !schedules[i].Next().After(now) {
					t.Fatalf("a room opened at %v first ticks at %v", now, schedules[i].Next())
				}
				phase := schedules[i].Next().Sub(start) % tick.Interval
				sharing[phase]++
				most = max(most, sharing[phase])
			}
			if len(sharing) != want.phases || most != want.most {
				t.Errorf("%d rooms tick at %v", rooms, sharing)
			}
			for i := range schedules {
				scheduler.Close(&schedules[i])
			}
		}
	}
}
