package store

import (
	"context"
	"time"
)

// StaffAction is a line of the staff log.
type StaffAction struct {
	By      Player    `json:"by"`      // a zero ID is the console
	Command string    `json:"command"` // as typed, without its slash
	At      time.Time `json:"-"`       // only read back
}

// logStaff needs no receipt, since the change's id is the row's.
func (t *txn) logStaff(a StaffAction, id string, at time.Time) {
	t.exec(`INSERT INTO staff_log (id, at, turn, author, name, command)
		VALUES ($1, $2, (SELECT count(*) FROM staff_log WHERE at = $2), $3, $4, $5) ON CONFLICT DO NOTHING`,
		id, at, a.By.ID, a.By.Name, a.Command)
}

// StaffLog reads a page of the log, newest first: one person's lines or, with nil, everyone's.
func (s *Store) StaffLog(ctx context.Context, by *Player, page Page) (actions []StaffAction, err error) {
	err = s.read(ctx, func(t *txn) {
		where, args := "", []any{}
		if by != nil {
			where, args = `WHERE author = $1`, []any{by.ID}
		}
		rows := t.rows(`SELECT author, name, command, at FROM staff_log `+where+
			` ORDER BY at DESC, turn DESC`+page.clause(), args...)
		actions = collect(rows, func(a *StaffAction) []any {
			return []any{&a.By.ID, &a.By.Name, &a.Command, millis{&a.At}}
		})
	})
	return actions, err
}
