package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
)

// txn is a transaction that remembers its first error and does nothing after it.
type txn struct {
	ctx      context.Context
	tx       *sql.Tx
	postgres bool
	err      error
	prepared map[string]*sql.Stmt // set to reuse SQLite's statements; pgx has its own cache
	// arcadeGames is Options.ArcadeGames.
	arcadeGames []string
	calendar    Calendar
	medalRules  *MedalRules
	// beforeReviews is the store's.
	beforeReviews bool
}

// read runs f on a snapshot.
func (s *Store) read(ctx context.Context, f func(*txn)) error {
	if err := cmp.Or(s.guard.lost(), s.migrate(ctx)); err != nil {
		return err
	}
	return s.snapshot(ctx, f)
}

// readSlowly is read for a query that adds up a whole period, which takes seconds in a large database. Those run one
// at a time, so that they leave connections and a core for logins.
func (s *Store) readSlowly(ctx context.Context, f func(*txn)) error {
	if err := s.slowLock.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.slowLock.Release(1)
	return s.read(ctx, f)
}

// write runs f as the database's only writer, and commits unless it failed.
func (s *Store) write(ctx context.Context, f func(*txn)) error {
	if err := s.migrate(ctx); err != nil {
		return err
	}
	return s.exclusive(ctx, f)
}

func (s *Store) snapshot(ctx context.Context, f func(*txn)) error {
	return s.transact(ctx, s.readers, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}, f)
}

func (s *Store) exclusive(ctx context.Context, f func(*txn)) error {
	if s.writer == nil {
		return ErrReadOnly
	}
	transact := func(f func(*txn)) error {
		return s.transact(ctx, s.writer, &sql.TxOptions{Isolation: sql.LevelReadCommitted}, func(t *txn) {
			if t.postgres {
				t.exec(lockPostgres)
			}
			f(t)
		})
	}
	if s.guard != nil {
		return s.guard.guarded(ctx, transact, f)
	}
	return transact(f)
}

func (s *Store) transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, f func(*txn)) error {
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	t := &txn{ctx: ctx, tx: tx, postgres: s.postgres, arcadeGames: s.arcadeGames, calendar: s.calendar}
	t.beforeReviews, t.medalRules = s.beforeReviews, s.medalRules.Load()
	if f(t); t.err == nil {
		t.err = tx.Commit()
	}
	if t.err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return t.err
}

func (t *txn) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *txn) failNotFound(what, name string) {
	t.fail(fmt.Errorf("%s %q: %w", what, name, ErrNotFound))
}

// reuseStatements makes SQLite prepare each statement once, which speeds up a transaction of many short ones.
// A time-out then takes effect only between statements, since watching for it costs a goroutine for each.
func (t *txn) reuseStatements() {
	if !t.postgres {
		t.prepared, t.ctx = map[string]*sql.Stmt{}, context.WithoutCancel(t.ctx)
	}
}

// statement returns nil unless statements are being reused.
func (t *txn) statement(query string) *sql.Stmt {
	if t.err == nil && t.prepared != nil && t.prepared[query] == nil {
		t.prepared[query], t.err = t.tx.PrepareContext(t.ctx, query)
	}
	return t.prepared[query]
}

// exec returns the number of rows changed.
func (t *txn) exec(query string, args ...any) (changed int64) {
	var result sql.Result
	switch stmt := t.statement(query); {
	case t.err != nil:
	case stmt != nil:
		result, t.err = stmt.ExecContext(t.ctx, portable(args)...)
	default:
		result, t.err = t.tx.ExecContext(t.ctx, query, portable(args)...)
	}
	if t.err == nil {
		changed, t.err = result.RowsAffected()
	}
	return changed
}

// query is a statement whose rows are yet to be read, by each, into or collect.
type query struct {
	t    *txn
	text string
	args []any
}

func (t *txn) rows(text string, args ...any) query { return query{t, text, portable(args)} }

func (q query) each(visit func(*sql.Rows) error) {
	t := q.t
	var rows *sql.Rows
	switch stmt := t.statement(q.text); {
	case t.err != nil:
	case stmt != nil:
		rows, t.err = stmt.QueryContext(t.ctx, q.args...)
	default:
		rows, t.err = t.tx.QueryContext(t.ctx, q.text, q.args...)
	}
	if t.err != nil {
		return
	}
	defer rows.Close()
	for t.err == nil && rows.Next() {
		t.fail(visit(rows))
	}
	t.fail(rows.Err())
}

// into scans a query of at most one row, and reports whether there was one.
func (q query) into(fields ...any) (found bool) {
	q.each(func(r *sql.Rows) error {
		found = true
		return r.Scan(fields...)
	})
	return found && q.t.err == nil
}

// collect scans every row into the fields of a new T. The result is never nil.
func collect[T any](q query, fields func(*T) []any) []T {
	all := []T{}
	q.each(func(r *sql.Rows) error {
		var v T
		err := r.Scan(fields(&v)...)
		all = append(all, v)
		return err
	})
	return all
}

// column reads a query of one column. The result is never nil.
func column[T any](q query) []T { return collect(q, func(v *T) []any { return []any{v} }) }

// portable turns arguments, in place, into values that both databases store alike.
func portable(args []any) []any {
	for i, arg := range args {
		switch v := arg.(type) {
		case bool:
			args[i] = 0
			if v {
				args[i] = 1
			}
		case time.Time:
			args[i] = v.UnixMilli()
		case uuid.UUID:
			args[i] = v.String()
		case string:
			args[i] = strings.ToValidUTF8(strings.ReplaceAll(v, "\x00", "\uFFFD"), "\uFFFD")
		case []byte:
			if v == nil {
				args[i] = []byte{}
			}
		}
	}
	return args
}

// millis scans Unix milliseconds into a time.
type millis struct{ *time.Time }

func (m millis) Scan(value any) error {
	ms, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T: %w", value, ErrCorrupt)
	}
	*m.Time = time.UnixMilli(ms).UTC()
	return nil
}

// nullMillis is millis for a column that is null for the zero time. It is also an argument.
type nullMillis struct{ *time.Time }

func (m nullMillis) Scan(value any) error {
	if value == nil {
		return nil
	}
	return millis(m).Scan(value)
}

func (m nullMillis) Value() (driver.Value, error) {
	if m.IsZero() {
		return nil, nil
	}
	return m.UnixMilli(), nil
}
