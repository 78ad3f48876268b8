// Package recurrence reads when something happens, in plain words or as cron, and finds its times in a time zone.
package recurrence

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// A Rule is a set of readings of a wall clock. Each is held as the time in UTC that reads the same, so that summer
// time plays no part until Next.
type Rule []cron.Schedule

// Parse reads words such as "Saturdays at 18:00", or the five fields of cron.
func Parse(written string) (Rule, error) {
	written = strings.Join(strings.Fields(strings.ToLower(written)), " ")
	if !regexp.MustCompile(`^(@|[\d*,/-]+ [\d*,/-]+ [\d*,/?-]+( |$))`).MatchString(written) {
		return parseWords(written)
	}
	parsed, err := cron.ParseStandard(written)
	if err != nil {
		return nil, fmt.Errorf("as cron (minute, hour, day, month, and weekday from 0 to 6): %w", err)
	}
	spec, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return nil, errors.New(`@every has no set times; write "every 30 minutes"`)
	}
	if spec.Minute == 0 || spec.Hour == 0 || spec.Next(time.Unix(0, 0).UTC()).IsZero() {
		return nil, errors.New("as cron, this time never comes; check its fields")
	}
	return Rule{spec}, nil
}

// Next returns the first time after another, or zero if there is none. A reading that the clocks skip happens as they
// change, and one that they repeat happens the first time.
func (r Rule) Next(after time.Time, zone *time.Location) (next time.Time) {
	for _, readings := range r {
		reading := readings.Next(readingAt(after, zone))
		for !reading.IsZero() && !firstAt(reading, zone).After(after) {
			reading = readings.Next(reading)
		}
		if reading.IsZero() {
			continue
		}
		if at := firstAt(reading, zone); next.IsZero() || at.Before(next) {
			next = at
		}
	}
	return next
}

func offsetAt(t time.Time, zone *time.Location) time.Duration {
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

func readingAt(t time.Time, zone *time.Location) time.Time { return t.UTC().Add(offsetAt(t, zone)) }

// firstAt is when a zone's clocks first reach a reading. time.Date does not promise which side of a change it takes.
func firstAt(reading time.Time, zone *time.Location) time.Time {
	byOldOffset := reading.Add(-offsetAt(reading.Add(-24*time.Hour), zone)).In(zone)
	byNewOffset := reading.Add(-offsetAt(byOldOffset, zone)).In(zone)
	if readingAt(byNewOffset, zone).Equal(reading) {
		return byNewOffset
	}
	change, _ := byOldOffset.ZoneBounds()
	return change
}

// once is a single reading.
type once time.Time

func (o once) Next(after time.Time) time.Time {
	if time.Time(o).After(after) {
		return time.Time(o)
	}
	return time.Time{}
}
