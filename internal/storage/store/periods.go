package store

import (
	"strconv"
	"time"

	"github.com/google/uuid"
)

// Period is the span of a leaderboard.
type Period string

// The periods. Days are those of the store's [Calendar], and weeks start on Monday.
const (
	Today      Period = "day"
	ThisWeek   Period = "week"
	ThisMonth  Period = "month"
	ThisSeason Period = "season"
	AllTime    Period = "all"
)

// Periods lists them all.
func Periods() []Period { return []Period{Today, ThisWeek, ThisMonth, ThisSeason, AllTime} }

// ofDayOrWeek is a condition on bests.
const ofDayOrWeek = `(period LIKE 'day%' OR period LIKE 'week%')`

// days are the first of the day, week or month that holds t, and the first of the next.
func (c Calendar) days(p Period, t time.Time) (first, next Day) {
	first = c.DayOf(t)
	switch p {
	case ThisWeek:
		first -= (first + 3) % 7 // Day 0 was a Thursday.
		return first, first + 7
	case ThisMonth:
		year, month, day := c.In(t).Date()
		first -= Day(day - 1)
		return first, first + Day(time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day())
	}
	return first, first + 1
}

// periodKey names, in bests, the period that holds a time. Between seasons it names one that has no rows.
func (t *txn) periodKey(p Period, at time.Time) string {
	switch p {
	case AllTime:
		return string(p)
	case ThisSeason:
		return seasonAt(t.openSeasons(), at).ID()
	}
	first, _ := t.calendar.days(p, at)
	return string(p) + strconv.FormatInt(int64(first), 10)
}

// periodSpan is not for AllTime. Between seasons, a season's is empty.
func (t *txn) periodSpan(p Period, at time.Time) (from, until time.Time) {
	if p == ThisSeason {
		season := seasonAt(t.openSeasons(), at)
		return season.Starts, season.Ends
	}
	first, next := t.calendar.days(p, at)
	return t.calendar.Start(first), t.calendar.Start(next)
}

// refilePeriod makes all the bests of a period again from its runs.
func (t *txn) refilePeriod(key string, from, until time.Time) {
	t.exec(`DELETE FROM bests WHERE period = $1 AND board IN (SELECT board FROM boards)`, key)
	t.exec(`INSERT INTO bests (board, period, player, score, points, duration_ms, run_seq, run, finished, tie_break_ms)
		SELECT board, $1, player, score, points, duration_ms, seq, id, finished, COALESCE(tie_break_ms, `+noTieBreak+`)
		FROM (SELECT r.*, ROW_NUMBER() OVER (PARTITION BY r.board, r.player`+runOrder+`) AS place FROM runs r
			WHERE r.finished >= $2 AND r.finished < $3 AND r.player <> $4 AND r.score > 0 AND r.kind <> $5
				AND `+isRanked+`) ranked
		WHERE place = 1`, key, from, until, uuid.Nil, DailyRun)
}

// refileMonth makes the bests of the newest run's month again, and drops those of other months.
func (t *txn) refileMonth() {
	if newest := t.newestRunTime(); !newest.IsZero() {
		t.exec(`DELETE FROM bests WHERE period LIKE 'month%'`)
		from, until := t.periodSpan(ThisMonth, newest)
		t.refilePeriod(t.periodKey(ThisMonth, newest), from, until)
	}
}
