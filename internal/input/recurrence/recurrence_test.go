package recurrence_test

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/contesthall/contesthall/internal/input/recurrence"
)

// times lists up to three, after the start of a day in UTC.
func times(t *testing.T, written, zoneName, day, layout string) string {
	rule, err := recurrence.Parse(written)
	if err != nil {
		t.Fatalf("%s: %v", written, err)
	}
	zone, _ := time.LoadLocation(zoneName)
	at, _ := time.Parse(time.DateOnly, day)
	var found []string
	for at = rule.Next(at, zone); !at.IsZero() && len(found) < 3; at = rule.Next(at, zone) {
		found = append(found, at.Format(layout))
	}
	return strings.Join(found, ", ")
}

func TestWhatPeopleWrite(t *testing.T) {
	for want, spellings := range map[string][]string{
		"Sat 7 18:00, Sat 14 18:00, Sat 21 18:00": {
			"Saturdays at 18:00", "every saturday at 6 PM.", "18.00 on Sat", "Sat, 6\u00a0p.m.",
			"0 18 * * 6", "0 18 * * SAT",
		},
		"Thu 5 16:00, Thu 5 19:30, Fri 6 16:00": {
			"weekdays at 4pm and 7:30pm", "Mon – Fri 19:30, 16:00", "16:00 & 19:30",
		},
		"Sat 7 12:00, Sun 8 12:00, Sat 14 12:00": {
			"weekends at noon", "Saturday to Sunday at 12pm", "Sat and Sun 12:00",
		},
		"Fri 6 00:00, Sat 7 00:00, Sun 8 00:00": {"daily at 12am", "every day at 0:00", "@daily", "every 24 hours"},
		"Thu 5 01:00, Thu 5 02:00, Thu 5 03:00": {"hourly", "every hour", "every 60 min"},
		"Thu 5 00:20, Thu 5 00:40, Thu 5 01:00": {"every 20 minutes", "every 20m", "*/20 * * * *"},
		"Thu 31 20:00":                          {"2026-12-31 at 20:00", "2026-12-31 20:00:30"},
		"":                                      {"2020-01-01 at 9:00"},
	} {
		for _, written := range spellings {
			if got := times(t, written, "UTC", "2026-03-05", "Mon 2 15:04"); got != want {
				t.Errorf("%s: got %s, want %s", written, got, want)
			}
		}
	}
}

func TestSummerTimeNeitherSkipsNorDoubles(t *testing.T) {
	for _, c := range [][4]string{
		{"02:30", "Europe/Madrid", "2026-03-28", "28 02:30 +01, 29 03:00 +02, 30 02:30 +02"},
		{"02:30", "Europe/Madrid", "2026-10-24", "24 02:30 +02, 25 02:30 +02, 26 02:30 +01"},
		{"30 2 * * *", "America/New_York", "2026-03-07", "07 02:30 -05, 08 03:00 -04, 09 02:30 -04"},
		{"30 1 * * *", "America/New_York", "2026-10-31", "31 01:30 -04, 01 01:30 -04, 02 01:30 -05"},
		{"Saturdays at 18:00", "Europe/Madrid", "2026-03-21", "21 18:00 +01, 28 18:00 +01, 04 18:00 +02"},
		{"00:00", "America/Santiago", "2026-09-05", "05 00:00 -04, 06 01:00 -03, 07 00:00 -03"},
		{"every 30 minutes", "Europe/Madrid", "2026-10-25", "25 02:30 +02, 25 03:00 +01, 25 03:30 +01"},
		{"every 30 minutes", "Europe/Madrid", "2026-03-29", "29 01:30 +01, 29 03:00 +02, 29 03:30 +02"},
	} {
		if got := times(t, c[0], c[1], c[2], "02 15:04 -07"); got != c[3] {
			t.Errorf("%q: got %s", c, got)
		}
	}
	rule, _ := recurrence.Parse("02:30")
	madrid, _ := time.LoadLocation("Europe/Madrid")
	if next := rule.Next(time.Date(2026, 10, 25, 1, 10, 0, 0, time.UTC), madrid); next.Day() != 26 {
		t.Errorf("in the repeated hour, the next is %v", next)
	}
}

func TestWhatIsUnclearIsRefused(t *testing.T) {
	for written, want := range map[string]string{
		"":                              "no time of day",
		"Saturdays":                     "no time of day",
		"Saturdays at 6":                `"6" is not`,
		"Satrudays at 18:00":            "saturdays",
		"Saturdays at 25:00":            `"25:00" is not`,
		"Saturdays at 18:00 CET":        `"cet" is not`,
		"Saturdays 18:00-20:00":         "is not a day",
		"every other Saturday at 18:00": `"other" is not`,
		"Sat at 18:00 and Sun at 12:00": "make a list",
		"daily at 6:00 and 8:00 pm":     "am or pm",
		"Sat 2026-12-31 18:00":          "not both",
		"2026-02-30 at 18:00":           "is not a day",
		"every 45 minutes":              "does not divide 60",
		"every 0 hours":                 "does not divide 24",
		"0 0 30 2 *":                    "never comes",
		", 1 * * *":                     "never comes",
		"0 18 * *":                      "5 fields",
		"0 18 * * 7":                    "from 0 to 6",
		"@every 1h":                     "no set times",
		"TZ=UTC":                        "is not a day",
		"CRON_TZ=Asia/Tokyo 0 18 * * *": "is not a day",
	} {
		if _, err := recurrence.Parse(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", written, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, written := range []string{
		"weekdays at 4pm and 7:30pm", "Mon – Fri 19:30, 16:00", "every 20 minutes", "2026-12-31 at 20:00:30",
		"*/20 2 1-5 * sat", "@daily", "02:30",
	} {
		f.Add(written, uint32(1774746000))
	}
	zone, _ := time.LoadLocation("Europe/Madrid")
	f.Fuzz(func(t *testing.T, written string, seconds uint32) {
		rule, err := recurrence.Parse(written)
		if err != nil {
			return
		}
		after := time.Unix(int64(seconds), 0)
		if next := rule.Next(after, zone); len(rule) == 0 || !next.IsZero() && !next.After(after) {
			t.Errorf("%q has %d parts, and after %v comes %v", written, len(rule), after, next)
		}
	})
}
