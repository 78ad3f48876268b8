package store_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func calendarOf(zone string) store.Calendar { return store.Calendar{Zone: must(time.LoadLocation(zone))} }

func instant(text string) time.Time { return must(time.Parse(time.RFC3339, text)) }

func TestDaysFollowSummerTime(t *testing.T) {
	for _, c := range []struct {
		zone, start string
		hours       float64
	}{
		{"UTC", "2026-03-29T00:00:00Z", 24},
		{"Asia/Kathmandu", "2026-03-29T00:00:00+05:45", 24},
		{"Pacific/Kiritimati", "2026-03-29T00:00:00+14:00", 24},
		{"Europe/Madrid", "2026-03-29T00:00:00+01:00", 23},
		{"Europe/Madrid", "2026-10-25T00:00:00+02:00", 25},
		{"America/Santiago", "2024-09-08T01:00:00-03:00", 23}, // It has no midnight.
		{"America/Havana", "2024-11-03T00:00:00-04:00", 25},   // It has two.
	} {
		calendar, start := calendarOf(c.zone), instant(c.start)
		equal(t, c.zone+" starts", calendar.NextReset(start.Add(-time.Millisecond)).UTC(), start.UTC())
		equal(t, c.zone+" lasts", calendar.NextReset(start).Sub(start).Hours(), c.hours)
	}
}

func TestEveryDailyThingResetsAtTheZonesMidnight(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		o.Calendar = calendarOf("Europe/Madrid")
		f := open(t, o)
		// This Sunday has 25 hours, and ends a week.
		sunday, monday := instant("2026-10-25T00:00:00+02:00"), instant("2026-10-26T00:00:00+01:00")
		for i, step := range []struct {
			at        time.Time
			paid      bool
			day, week int
		}{
			{sunday.Add(-time.Second), true, 0, 0}, {sunday, true, 0, 1},
			{monday.Add(-time.Second), false, 1, 1}, {monday, true, 0, 0},
		} {
			f.now = step.at
			leaders := func(p store.Period) int { return len(must(f.Top(f.ctx, "merge/256", p, f.now, store.Page{}))) }
			got := []any{leaders(store.Today), leaders(store.ThisWeek)}
			run, held := storetest.Win(ada()), storetest.Contest(ada())
			run.Claim.DailyLimit, held.DailyLimit = 1, new(1)
			got = append(got, f.save(run).Points > 0, f.apply(store.Change{Contest: &held}).Credits[0].Points > 0)
			equal(t, "step "+string(rune('0'+i)), got, []any{step.day, step.week, step.paid, step.paid})
		}
	})
}
