package store

import (
	"context"
	"time"
)

// pruneStep is how many rows one transaction of Prune covers, so that a credit never waits long behind it.
const pruneStep = 500

// periodsKept is how long a run may be on the leaderboard of a day or a week.
const periodsKept = 8 * 24 * time.Hour

// monthKept is the same for a month. A season's bests are dropped when it closes.
const monthKept = 32 * 24 * time.Hour

// Prune drops the replays older than keep and returns how many. It keeps each player's last run, and every run that
// is held, a personal best or on a current leaderboard. Results, seasons and the ledger stay for ever.
//
// Age counts back from the newest run if that is before now, so a clock that has jumped ahead drops nothing by itself.
func (s *Store) Prune(ctx context.Context, keep time.Duration, now time.Time) (dropped int64, err error) {
	var newest time.Time
	if err := s.read(ctx, func(t *txn) { newest = t.newestRunTime() }); err != nil || newest.IsZero() {
		return 0, err
	}
	if newest.Before(now) {
		now = newest
	}
	cutoff := now.Add(-keep)
	weekAgo := now.Add(-periodsKept)
	if _, err := s.deleteInSteps(ctx, "bests", "run_seq", ofDayOrWeek+` AND finished < $3`, weekAgo); err != nil {
		return 0, err
	}
	const ofOldMonth = `period LIKE 'month%' AND finished < $3`
	if _, err := s.deleteInSteps(ctx, "bests", "run_seq", ofOldMonth, now.Add(-monthKept)); err != nil {
		return 0, err
	}
	if _, err := s.deleteInSteps(ctx, "outbox", "seq", `state = 'sent' AND created < $3`, weekAgo); err != nil {
		return 0, err
	}
	dropped, err = s.deleteInSteps(ctx, "replays", "run_seq",
		`NOT EXISTS (SELECT 1 FROM bests b WHERE b.run_seq = replays.run_seq)
		AND EXISTS (SELECT 1 FROM runs r WHERE r.seq = replays.run_seq AND r.finished < $3 AND NOT (`+isHeld+`)
			AND NOT EXISTS (SELECT 1 FROM players p WHERE p.id = r.player AND p.last_run = r.id))`, cutoff)
	if err != nil {
		return dropped, err
	}
	return dropped, s.write(ctx, func(t *txn) {
		t.exec(`DELETE FROM materials
			WHERE NOT EXISTS (SELECT 1 FROM replays y WHERE y.material = materials.hash AND y.material <> '')`)
	})
}

// deleteInSteps deletes the rows that meet a condition, in which $3 is before.
// Each range of keys has its own transaction.
func (s *Store) deleteInSteps(
	ctx context.Context, table, key, condition string, before time.Time,
) (deleted int64, err error) {
	for after, last := int64(-1), int64(0); last > after && err == nil; {
		after = last
		var n int64
		err = s.write(ctx, func(t *txn) {
			t.rows(`SELECT COALESCE(max(k), $1)
				FROM (SELECT `+key+` AS k FROM `+table+` WHERE `+key+` > $1 ORDER BY 1 LIMIT $2) AS step`,
				after, pruneStep).into(&last)
			n = t.exec(`DELETE FROM `+table+` WHERE `+key+` > $1 AND `+key+` <= $2 AND `+condition, after, last, before)
		})
		if err == nil {
			deleted += n
		}
	}
	return deleted, err
}
