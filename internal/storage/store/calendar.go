package store

import (
	"cmp"
	"sort"
	"time"
)

// Day is a date, as its distance from 1 January 1970.
type Day int64

const secondsPerDay = 24 * 60 * 60

// Calendar says when days begin, for daily limits and for leaderboards. The zero Calendar is UTC's.
type Calendar struct{ Zone *time.Location }

// Calendar is the one that the store was opened with.
func (s *Store) Calendar() Calendar { return s.calendar }

// In is t as the calendar's clocks show it.
func (c Calendar) In(t time.Time) time.Time { return t.In(cmp.Or(c.Zone, time.UTC)) }

// DayOf returns the day that holds t.
func (c Calendar) DayOf(t time.Time) Day {
	_, offset := c.In(t).Zone()
	return Day((t.Unix() + int64(offset)) / secondsPerDay)
}

// Start is a day's first instant. It searches, because summer time skips midnight in some zones and repeats it in
// others, and time.Date may then give an instant of the day before, or the second midnight.
func (c Calendar) Start(d Day) time.Time {
	earliest := int64(d-1) * secondsPerDay
	at := func(seconds int) time.Time { return c.In(time.Unix(earliest+int64(seconds), 0)) }
	return at(sort.Search(2*secondsPerDay, func(seconds int) bool { return c.DayOf(at(seconds)) >= d }))
}

// NextReset is when the day that holds t ends.
func (c Calendar) NextReset(t time.Time) time.Time { return c.Start(c.DayOf(t) + 1) }
