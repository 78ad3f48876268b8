package store

import (
	"context"
	"errors"
)

// HoldSlowRead is a slow read that lasts until release is closed.
func (s *Store) HoldSlowRead(ctx context.Context, release <-chan struct{}) error {
	return s.readSlowly(ctx, func(*txn) { <-release })
}

// CopyUnmigrated copies a data folder's database into PostgreSQL, leaving it in the schema version that it has.
func CopyUnmigrated(ctx context.Context, dir string, version int, into Options) error {
	from, err := Open(ctx, Options{Dir: dir, ReadOnly: true})
	if err != nil {
		return err
	}
	defer from.Close()
	to := &Store{stopAtSchema: version}
	if err := to.openPostgres(ctx, into); err != nil {
		return err
	}
	return errors.Join(from.copyTo(ctx, to, func(*txn) {}), to.Close())
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	return s.read(ctx, func(t *txn) { t.schemaVersion() })
}
