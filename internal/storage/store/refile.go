package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

const (
	zoneTable = "time_zone"
	// refiledDays covers the current week in any two zones. Earlier days are never read one by one.
	refiledDays = 9
)

// refileDays files the recent paid wins and bests under the calendar's days, if they were stored under another zone's.
// Otherwise a change of zone would give out a second day's pay, and put runs on the wrong day's leaderboard.
func (s *Store) refileDays(ctx context.Context) error {
	zone, stored := s.calendar.In(time.Time{}).Location().String(), ""
	readStored := func(t *txn) {
		stored = time.UTC.String()
		t.rows(`SELECT name FROM ` + zoneTable).into(&stored)
	}
	if err := s.snapshot(ctx, readStored); err != nil || stored == zone {
		return err
	}
	return s.exclusive(ctx, func(t *txn) {
		t.reuseStatements()
		newest := t.newestRunTime()
		if readStored(t); !newest.IsZero() && stored != zone {
			before, _ := time.LoadLocation(stored) // One that this release does not know is taken for UTC.
			first := Calendar{before}.DayOf(newest) - refiledDays
			t.refilePaidWins(first, Calendar{before}.Start(first))
			t.refileBests(Calendar{before}.Start(first))
			t.refileMonth()
		}
		t.exec(`DELETE FROM ` + zoneTable)
		t.exec(`INSERT INTO `+zoneTable+` (name) VALUES ($1)`, zone)
	})
}

// refilePaidWins moves those from a stored day on, which began at start. The total, which achievements count, is kept.
func (t *txn) refilePaidWins(first Day, start time.Time) {
	type win struct {
		player uuid.UUID
		game   string
		at     time.Time
	}
	t.exec(`DELETE FROM paid_wins WHERE day >= $1`, first)
	paid := t.rows(`SELECT player, note, at FROM ledger WHERE type = $1 AND at >= $2`, GameEntry, start)
	for _, w := range collect(paid, func(w *win) []any { return []any{&w.player, &w.game, millis{&w.at}} }) {
		t.exec(`INSERT INTO paid_wins (player, day, game, wins) VALUES ($1, $2, $3, 1)
			ON CONFLICT (player, day, game) DO UPDATE SET wins = paid_wins.wins + 1`,
			w.player, t.calendar.DayOf(w.at), w.game)
	}
}

func (t *txn) refileBests(start time.Time) {
	type line struct {
		player uuid.UUID
		board  string
		day    Day
	}
	t.exec(`DELETE FROM bests WHERE `+ofDayOrWeek+` AND finished >= $1`, start)
	filed := map[line]bool{}
	for _, r := range t.rankedRuns(`r.finished >= $1`, start) {
		if l := (line{r.Player.ID, r.Board, t.calendar.DayOf(r.Finished)}); !filed[l] {
			filed[l] = true
			t.updateBests(r.Run, r.seq)
		}
	}
}
