package config

import (
	"strings"
	"testing"
	"time"
)

func TestSeasonsEndByTheLocalClock(t *testing.T) {
	starts := time.Date(2026, 3, 9, 23, 0, 0, 0, time.UTC) // Midnight in Madrid, where summer time begins on the 29th.
	for written, want := range map[string]string{
		"":                              "2026-04-07 00:00",
		"{length: 3 weeks}":             "2026-03-31 00:00",
		"{length: 36h}":                 "2026-03-11 12:00",
		`{when: "@monthly"}`:            "2026-04-01 00:00",
		"{when: Sundays at 8pm}":        "2026-03-15 20:00",
		"{when: [2020-01-01 at 00:00]}": "0001-01-01 00:00",
	} {
		c, _, err := Parse("halls.yml", []byte("server.time-zone: Europe/Madrid\nseasons: "+written), Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := c.SeasonEnd(starts).Format("2006-01-02 15:04"); got != want {
			t.Errorf("%s: ends at %s, want %s", written, got, want)
		}
	}
}

func TestSeasonsThatCannotBeAreRefused(t *testing.T) {
	for written, want := range map[string]string{
		"{length: 2h}": "seasons.length", "{when: soon}": "not a day", "{points: [-5]}": "seasons.points",
	} {
		_, _, err := Parse("halls.yml", []byte("seasons: "+written), Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", written, err, want)
		}
	}
}
