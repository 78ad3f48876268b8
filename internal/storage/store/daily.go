package store

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
)

const dailiesTable = "dailies"

// Daily is a day's challenge.
type Daily struct {
	Day Day
	// Turn counts the day's challenges from 0.
	Turn int
	// Song is a title, or empty for a game with none.
	Game, Song string
	// Ends is when the last try may start.
	Ends time.Time
	// Setup is JSON that holds the seed, so it must never be shown or logged.
	Setup string `json:"-"`
}

// Board is the key of the challenge's runs, to which an arena may add a suffix.
func (d Daily) Board() string { return fmt.Sprintf("daily/%d/%d", d.Day, d.Turn) }

// Dailies lists the challenges of the days from first to last, oldest first.
func (s *Store) Dailies(ctx context.Context, first, last Day) (all []Daily, err error) {
	err = s.read(ctx, func(t *txn) {
		all = collect(t.rows(`SELECT day, turn, game, song, ends, setup FROM dailies
			WHERE day BETWEEN $1 AND $2 ORDER BY day, turn`, first, last), func(d *Daily) []any {
			return []any{&d.Day, &d.Turn, &d.Game, &d.Song, millis{&d.Ends}, &d.Setup}
		})
	})
	return all, err
}

// AddDaily stores a challenge, unless another server has taken its turn. Read it back to learn which.
func (s *Store) AddDaily(ctx context.Context, d Daily) error {
	return s.write(ctx, func(t *txn) {
		t.exec(`INSERT INTO dailies (day, turn, game, song, ends, setup) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT DO NOTHING`, d.Day, d.Turn, d.Game, d.Song, d.Ends, d.Setup)
	})
}

// DailyLeaders ranks the first tries of a day on one board, as Top does.
func (s *Store) DailyLeaders(
	ctx context.Context, day Day, board string, now time.Time, page Page,
) (leaders []Leader, err error) {
	err = s.read(ctx, func(t *txn) {
		leaders = collectLeaders(page, t.rows(`SELECT r.player, (SELECT name FROM players WHERE id = r.player),
				r.id, r.score, r.points, r.duration_ms, r.tie_break_ms, r.finished
			FROM daily_tries d CROSS JOIN runs r
			WHERE d.day = $1 AND d.number = 1 AND r.id = d.run AND r.board = $2 AND r.score > 0 AND `+isRanked+`
				AND NOT `+bannedAt("r.player", "$3")+runOrder+page.clause(), day, board, now))
	})
	return leaders, err
}

// MayWatch reports whether a run's replay can be shown to a viewer, or for uuid.Nil to anybody, without giving a daily
// challenge away. That is once the viewer's own try is over, or else everybody's.
func (s *Store) MayWatch(ctx context.Context, run RunSummary, viewer uuid.UUID, now time.Time) (may bool, err error) {
	// No game lasts as long as longestTry, and the clocks of two servers differ by less than skew.
	const longestTry, skew = time.Hour, time.Minute
	if run.Kind != DailyRun {
		return true, nil
	}
	var day Day
	if _, err := fmt.Sscanf(run.Board, "daily/%d/", &day); err != nil {
		return false, fmt.Errorf("the board of the daily run %s: %w", run.ID, err)
	}
	err = s.read(ctx, func(t *txn) {
		may = t.dailyStatus(viewer, day).RunID != "" || !t.isDailyOpen(day, now.Add(-skew)) &&
			!t.rows(`SELECT 1 FROM daily_tries d WHERE d.day = $1 AND d.started > $2
				AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.id = d.run) LIMIT 1`,
				day, now.Add(-longestTry)).into(new(int))
	})
	return may && err == nil, err
}

// isDailyOpen goes by the stored end, so that no change of time zone opens a day again.
func (t *txn) isDailyOpen(day Day, at time.Time) bool {
	return t.rows(`SELECT 1 FROM dailies WHERE day = $1 AND turn = 0 AND ends > $2`, day, at).into(new(int))
}
