package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	codes "modernc.org/sqlite/lib"
)

// Apply stores changes in order, in one transaction, and returns an outcome for each.
// A change that can never be stored has its own Err and does not stop the rest.
// If Apply itself fails, the commit may or may not have happened: apply the same changes again.
func (s *Store) Apply(ctx context.Context, changes ...Change) ([]Outcome, error) {
	outcomes := make([]Outcome, len(changes))
	err := s.write(ctx, func(t *txn) {
		t.reuseStatements()
		for i, c := range changes {
			if outcomes[i].Err = c.Validate(); outcomes[i].Err != nil {
				continue
			}
			t.exec(`SAVEPOINT change`)
			outcomes[i] = t.applyOnce(c)
			if err := permanent(t.err); err != nil {
				outcomes[i], t.err = Outcome{Err: err}, nil
				t.exec(`ROLLBACK TO change`)
			}
			t.exec(`RELEASE change`)
		}
	})
	if err != nil {
		return nil, err
	}
	return outcomes, nil
}

// permanent returns an error only if err was caused by the change itself, so that a retry would fail too.
func permanent(err error) error {
	if errors.Is(err, ErrInvalid) || errors.Is(err, ErrNotFound) {
		return err
	}
	code, class := sqliteCode(err), postgresClass(err)
	if code == codes.SQLITE_CONSTRAINT || code == codes.SQLITE_TOOBIG || code == codes.SQLITE_MISMATCH ||
		class == "22" || class == "23" || class == "54" {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return nil
}

// applyOnce applies a change, or returns its first outcome if it has been applied before.
func (t *txn) applyOnce(c Change) (outcome Outcome) {
	if c.Visit != nil {
		t.recordLogin(*c.Visit, c.At)
		credit := Credit{Player: *c.Visit}
		if t.awardMedals(&credit, 0, Entry{Source: c.ID, At: c.At}); credit.Medals != nil {
			outcome.Credits = []Credit{credit}
		}
		return outcome
	}
	if c.StaffAction != nil {
		t.logStaff(*c.StaffAction, c.ID, c.At)
		return outcome
	}
	id, fingerprint := c.receipt()
	var firstChange, stored string
	var firstFingerprint int64
	receipt := t.rows(`SELECT change_id, fingerprint, outcome FROM receipts WHERE id = $1`, id)
	if receipt.into(&firstChange, &firstFingerprint, &stored) {
		if firstFingerprint != fingerprint {
			t.fail(fmt.Errorf("%w: the id %s already belongs to something else", ErrInvalid, id))
		}
		t.fail(json.Unmarshal([]byte(stored), &outcome))
		outcome.Repeat = firstChange != c.ID
		return outcome
	}
	switch {
	case c.Run != nil:
		outcome.Credits = t.saveRun(*c.Run, c.At)
	case c.Contest != nil:
		outcome.Credits = t.saveContest(*c.Contest, c.At)
	case c.Series != nil:
		outcome.Rated = t.saveSeries(*c.Series, c.At)
	case c.Gift != nil:
		outcome.Credits = []Credit{t.give(*c.Gift, c.ID, c.At)}
	case c.Preferences != nil:
		t.savePreferences(*c.Preferences, c.At)
	case c.Mark != nil:
		outcome.Unchanged = !t.saveMark(*c.Mark)
	case c.Sanction != nil:
		t.saveSanction(*c.Sanction, c.At)
	case c.Lift != nil:
		t.lift(*c.Lift, c.At)
	case c.Report != nil:
		t.saveReport(*c.Report, c.At)
	case c.Closure != nil:
		t.closeReport(*c.Closure, c.At)
	case c.Ignore != nil:
		t.saveIgnore(*c.Ignore)
	case c.Review != nil:
		outcome = t.review(*c.Review, c.ID, c.At)
	case c.Tournament != nil:
		outcome.Credits = t.saveTournament(*c.Tournament)
	case c.DailyTry != nil:
		outcome.Daily = t.saveDailyTry(*c.DailyTry, c.At)
	case c.Purchase != nil:
		outcome = t.buy(*c.Purchase, c.ID, c.At)
	case c.Wear != nil:
		t.wear(*c.Wear)
	case c.Booster != nil:
		t.saveBooster(*c.Booster, c.At)
	case c.Position != nil:
		t.exec(`INSERT INTO positions (hall, next) VALUES ($1, $2)
			ON CONFLICT (hall) DO UPDATE SET next = excluded.next`, c.Position.Hall, c.Position.Next)
	}
	encoded, err := json.Marshal(outcome)
	t.fail(err)
	t.exec(`INSERT INTO receipts (id, change_id, fingerprint, outcome) VALUES ($1, $2, $3, $4)`,
		id, c.ID, fingerprint, string(encoded))
	return outcome
}

// receipt returns the key that records the change as done, and a checksum to tell a repeat from a reused id.
func (c Change) receipt() (id string, fingerprint int64) {
	var identity string
	switch {
	case c.Run != nil:
		id, identity = "run:"+c.Run.ID, c.Run.Player.ID.String()+c.Run.Game
	case c.Contest != nil:
		id, identity = "contest:"+c.Contest.ID, c.Contest.Standings[0].Player.String()
	case c.Series != nil:
		id = "series:" + c.Series.ID
	default:
		id = c.ID
	}
	return id, int64(crc32.ChecksumIEEE([]byte(identity)))
}
