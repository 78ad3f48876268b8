// Package store keeps players, runs, contests, the points ledger and the reward outbox in SQLite or PostgreSQL.
//
// Every write is a Change given to Apply, which may be repeated safely. Calls wait for the database,
// so rooms go through package queue. A Store may be used from many goroutines.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// Errors that callers can tell apart with errors.Is.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("cannot be stored")
	ErrInUse    = errors.New("in use by another contesthall")
	ErrCorrupt  = errors.New("damaged, or not a contesthall database")
	ErrNewer    = errors.New("written by a newer contesthall")
	ErrLost     = errors.New("results would be missing")
	ErrReadOnly = errors.New("the database was opened for reading only")
)

// Options says which database to open. The first of Memory, URL and Dir that is set decides.
type Options struct {
	Memory bool   // nothing touches the disk
	URL    string // PostgreSQL, as postgres://user:password@host/database
	Dir    string // the data folder, for SQLite
	// ReadOnly creates and migrates nothing, and works beside a running server. It opens the last release's
	// database too, though [Store.Profile] may then fail.
	ReadOnly bool
	// BesideServer writes to a SQLite file that a server may be using. It needs a schema that is up to date.
	BesideServer bool
	// AllowAway opens even if PostgreSQL does not answer. Calls then fail until it does.
	AllowAway bool
	// ArcadeGames are the ids of the games that a player must each win for ArcadeTour. With none, it is never granted.
	ArcadeGames []string
	Calendar    Calendar
	// Refile moves stored days into the Calendar's zone. It is for a server, since a tool may run beside one that has
	// not yet been restarted in that zone.
	Refile bool
	// Guard is for a server. It keeps a stamp in Dir, and fails with ErrLost rather than use a database that is
	// missing, empty, older or another, now or later.
	Guard bool
}

// Store is an open database.
type Store struct {
	name     string
	postgres bool
	readers  *sql.DB
	writer   *sql.DB // nil if read-only
	closers  []io.Closer
	migrated atomic.Bool
	guard    *guard // nil without Options.Guard
	// beforeReviews is set by Open if it reads a schema that is older than reviewSchema.
	beforeReviews bool
	// stopAtSchema, if set, is the version to migrate to, for a backup of a database that is not up to date.
	stopAtSchema    int
	migrationBackup string
	// arcadeGames is Options.ArcadeGames.
	arcadeGames []string
	calendar    Calendar
	refile      bool
	medalRules  atomic.Pointer[MedalRules]
	// profileLock, if set, lets SQLite read one profile at a time, so that many logins at once use only one core.
	profileLock *semaphore.Weighted
	// slowLock is held by readSlowly.
	slowLock *semaphore.Weighted
}

// Open opens the database, creating and migrating it as needed.
func Open(ctx context.Context, o Options) (*Store, error) {
	s := &Store{arcadeGames: slices.Clone(o.ArcadeGames), calendar: o.Calendar, refile: o.Refile}
	s.slowLock = semaphore.NewWeighted(1)
	var err error
	switch {
	case o.Memory:
		err = s.openMemory(ctx)
	case o.URL != "":
		err = s.openPostgres(ctx, o)
	default:
		s.profileLock = semaphore.NewWeighted(1)
		err = s.openFolder(ctx, o)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// String names the database, without any password.
func (s *Store) String() string { return s.name }

// Shared reports whether other servers may be writing to the database.
func (s *Store) Shared() bool { return s.postgres }

// Close closes the database and frees its folder for another process.
func (s *Store) Close() error {
	var errs []error
	for _, c := range slices.Backward(s.closers) {
		errs = append(errs, c.Close())
	}
	return errors.Join(errs...)
}

// addPool sizes a connection pool, and registers it for Close.
func (s *Store) addPool(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	s.closers = append(s.closers, db)
	return db
}
