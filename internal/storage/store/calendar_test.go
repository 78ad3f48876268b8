package store_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func calendarOf(zone string) store.Calendar {
	return store.Calendar{Zone: must(time.LoadLocation(zone))}
}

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

func TestAChangeOfZoneRefilesWhatWasStored(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		midnight := instant("2026-03-09T00:00:00Z") // Monday begins in UTC, but it is 17:00 on Sunday in Los Angeles.
		for hours, points := range map[time.Duration]int{-20: 4, -2: 2, 1: 3, 8: 1} {
			run := storetest.Win(ada())
			f.now, run.Points = midnight.Add(hours*time.Hour), points
			f.save(run)
		}
		for _, step := range []struct {
			zone string
			// want has the paid wins, the day's best and the week's: 2 hours before that midnight, and 9 after.
			want []int
		}{
			{"America/Los_Angeles", []int{2, 3, 4, 1, 1, 1}}, {"Asia/Tokyo", []int{3, 3, 3, 3, 3, 3}},
			{"UTC", []int{2, 4, 4, 2, 3, 3}},
		} {
			is(t, f.Close(), nil)
			o.Calendar, o.Refile = calendarOf(step.zone), true
			f = open(t, o)
			var got []int
			for _, now := range []time.Time{midnight.Add(-2 * time.Hour), midnight.Add(9 * time.Hour)} {
				got = append(got, must(f.Profile(f.ctx, ada().ID, now)).PaidWins["merge"])
				for _, period := range []store.Period{store.Today, store.ThisWeek} {
					got = append(got, must(f.Top(f.ctx, "merge/256", period, now, store.Page{}))[0].Points)
				}
			}
			equal(t, step.zone, got, step.want)
			equal(t, "all wins", texts(t, o, `SELECT CAST(sum(wins) AS TEXT) FROM paid_wins`), []string{"4"})
		}
	})
}

func TestAServerThatOnlyChoseAZoneHoldsNoData(t *testing.T) {
	f := open(t, store.Options{Memory: true, Calendar: calendarOf("Asia/Tokyo"), Refile: true})
	equal(t, "empty", must(f.Empty(f.ctx)), true)
}
