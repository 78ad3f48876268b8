package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// DailyTry asks to be shown a daily challenge. Only a player's first try of a day is ranked. One that never ended, as
// after a crash, may be followed by another, and its own run is then refused.
type DailyTry struct {
	Player Player `json:"player"`
	Day    Day    `json:"day"`
	// RunID is the id that the try's run must have.
	RunID string `json:"run"`
	// Unseen gives the try back, because nothing of the game was shown.
	Unseen bool `json:"unseen,omitempty"`
}

// DailyStatus is how a player stands with one day's challenge.
type DailyStatus struct {
	// Tries is how many they have started, and RunID is set once one has ended.
	Tries int     `json:"tries"`
	RunID string  `json:"run,omitempty"`
	Score float64 `json:"score,omitempty"`
	// Streak is how many days running they have had a try, up to this day or, if it has none yet, the one before.
	// A void run breaks it.
	Streak int `json:"streak"`
}

// DailyStatus reads a player's, for a day.
func (s *Store) DailyStatus(ctx context.Context, player uuid.UUID, day Day) (status DailyStatus, err error) {
	err = s.read(ctx, func(t *txn) { status = t.dailyStatus(player, day) })
	return status, err
}

func (t *txn) dailyStatus(player uuid.UUID, day Day) (status DailyStatus) {
	const tries = ` FROM daily_tries d LEFT JOIN runs r ON r.id = d.run WHERE d.player = $1 AND `
	next := day - 1
	if t.rows(`SELECT d.number, COALESCE(r.id, ''), COALESCE(r.score, 0)`+tries+`d.day = $2
		ORDER BY d.number DESC LIMIT 1`, player, day).into(&status.Tries, &status.RunID, &status.Score) {
		next = day
	}
	days := t.rows(`SELECT d.day`+tries+`d.day <= $2
		GROUP BY d.day HAVING max(COALESCE(r.voided, '')) = '' ORDER BY d.day DESC`, player, day)
	for _, played := range column[Day](days) {
		if played != next {
			break
		}
		status.Streak, next = status.Streak+1, next-1
	}
	return status
}

// saveDailyTry returns nil unless it has granted a try.
func (t *txn) saveDailyTry(try DailyTry, at time.Time) *DailyStatus {
	if try.Unseen {
		t.exec(`DELETE FROM daily_tries WHERE run = $1`, try.RunID)
		return nil
	}
	before := t.dailyStatus(try.Player.ID, try.Day)
	if before.RunID != "" || !t.isDailyOpen(try.Day, at) {
		return nil
	}
	t.ensurePlayer(try.Player, at)
	t.exec(`INSERT INTO daily_tries (run, player, day, number, started) VALUES ($1, $2, $3, $4, $5)`,
		try.RunID, try.Player.ID, try.Day, before.Tries+1, at)
	return new(t.dailyStatus(try.Player.ID, try.Day))
}

// checkDailyRun refuses a daily run that is not its player's latest try of its day. Otherwise one could look at the
// game on one server while playing it on another.
func (t *txn) checkDailyRun(r *Run) {
	if r.Kind == DailyRun && !t.rows(`SELECT 1 FROM daily_tries d WHERE d.run = $1 AND d.player = $2 AND NOT EXISTS
		(SELECT 1 FROM daily_tries l WHERE l.player = d.player AND l.day = d.day AND l.number > d.number)`,
		r.ID, r.Player.ID).into(new(int)) {
		r.Refused = "another try of the daily challenge was started"
	}
}

// payDaily pays a daily run's claim, which no booster multiplies.
func (t *txn) payDaily(r Run, credit *Credit) {
	credit.Points = r.Claim.Points
	entry := Entry{Type: DailyEntry, Source: r.ID, Points: credit.Points, Note: r.Game, At: r.Finished}
	credit.Balance = t.addLedgerEntry(r.Player.ID, entry)
}
