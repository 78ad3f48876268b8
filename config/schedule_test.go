package config

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestASchedule(t *testing.T) {
	c := folder{"halls.yml": `
tournaments: {big-one: }
schedules:
  Friday Night:
    when: [Fridays at 7pm, "0 12 * * 0"]
    contest: Main
  final: {when: 2026-03-06 19:00, time-zone: europe/madrid, tournament: Big_One, announce: "1 day, 5m"}
`}.clean(t, environment(map[string]string{"CONTESTHALL_TIME_ZONE": "Asia/Tokyo"}))
	thursday := time.Date(2026, 3, 5, 0, 0, 0, 0, time.UTC)
	first, second := c.Schedules[0], c.Schedules[1]
	got := fmt.Sprintln(first.DisplayName, first.Hall, first.Category, first.Next(first.Next(thursday)),
		second.Tournament, second.Announce, second.Next(thursday))
	want := "Friday Night main cool 2026-03-08 12:00:00 +0900 JST " +
		"big-one [24h0m0s 5m0s] 2026-03-06 19:00:00 +0100 CET\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestAScheduleAtFault(t *testing.T) {
	for keys, want := range map[string]string{
		"contest: main": "has no time",
		"when: hourly":  "opens one thing",
		"when: hourly, contest: main, cup: quick":    "opens one thing",
		"when: Saturdays at 6, contest: main":        `"6" is not a day or a time`,
		"when: hourly, contest: mian":                "use one of: main",
		"when: hourly, contest: main, category: odd": `no category "odd"`,
		"when: hourly, cup: slow":                    "use one of: quick",
		"when: hourly, tournament: big":              "define it under tournaments",
	} {
		_, _, faults := folder{"halls.yml": "schedules:\n  x: {" + keys + "}"}.load(t, Options{})
		if len(faults) != 1 || faults[0].Line != 2 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("%s: got %v, want %s", keys, faults, want)
		}
	}
}
