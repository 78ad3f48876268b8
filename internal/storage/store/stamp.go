package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// StampName is the file in which a server notes which database it uses, and how far that has got.
const StampName = "database.stamp"

const (
	stampTable = "stamp"
	// The file's line has a fixed length, so that it is overwritten in place and needs no room on a full disk.
	stampWritten, stampRead = "1 %-8s %s %019d %019d %019d\n", "1 %s %s %d %d %d\n"

	sqliteStamp, postgresStamp = "sqlite", "postgres"
	// lostStamp is for SQLite files that were changed under a server. They may pass every check and still be wrong.
	lostStamp = "lost"
)

// stamp identifies a database, and counts the transactions that servers have committed to it.
type stamp struct {
	id      string
	commits int64
	// restored is when Restore or Move filled it, in Unix microseconds, or 0.
	restored int64
}

// guard makes sure that a server's database is the one that it had, and has lost nothing. See Options.Guard.
type guard struct {
	dir string
	// used says that the folder shows that there has been a database.
	used bool
	// fault is the ErrLost that stops reads and writes, if any.
	fault atomic.Pointer[error]
	// files is set once a SQLite database is open.
	files *sqliteFiles

	mu   sync.Mutex
	kind string
	seen stamp
	// checkpointed is the count of commits in SQLite's main file, without its log.
	checkpointed int64
}

func newGuard(dir string, postgres bool) *guard {
	g := &guard{dir: dir}
	line, _ := os.ReadFile(filepath.Join(dir, StampName))
	_, err := fmt.Sscanf(string(line), stampRead,
		&g.kind, &g.seen.id, &g.seen.commits, &g.seen.restored, &g.checkpointed)
	has := func(name string) bool { return fileSize(filepath.Join(dir, name)) >= 0 }
	switch {
	case postgres && fileSize(filepath.Join(dir, FileName)) > 0 && (err != nil || g.kind == sqliteStamp):
		g = &guard{dir: dir} // The server is moving to PostgreSQL, and its SQLite file is still there.
	case err == nil:
		g.used = true
	default:
		// The first release left no stamp, but its write queue made these. Only the second needs a database to answer.
		onlySQLite := !postgres && g.kind != postgresStamp
		g = &guard{dir: dir, used: onlySQLite && has("pending.reserve") || has("flags.json")}
	}
	if postgres {
		// A stamp with no id shows that the folder may never have reached its database.
		if g.kind = postgresStamp; !has(StampName) && !has(FileName) {
			g.note(stamp{})
		}
	} else if g.kind != lostStamp {
		g.kind = sqliteStamp
	}
	return g
}

// fileSize is -1 for a file that is not there.
func fileSize(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return -1
}

func (g *guard) lastSeen() stamp {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.seen
}

// note writes the stamp's file. It is not flushed and may fail, since an older stamp refuses nothing wrongly.
func (g *guard) note(committed stamp) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if committed.restored > g.seen.restored {
		g.seen, g.checkpointed = committed, 0
	} else if committed.restored == g.seen.restored && committed.commits > g.seen.commits {
		g.seen = committed
	}
	_ = os.MkdirAll(g.dir, 0o750)
	if f, err := os.OpenFile(filepath.Join(g.dir, StampName), os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		fmt.Fprintf(f, stampWritten, g.kind, g.seen.id, g.seen.commits, g.seen.restored, g.checkpointed)
		f.Close()
	}
}

// markRestored tells every server that the database is meant to be older or another, whatever it has seen before.
func (t *txn) markRestored() {
	t.exec(`INSERT INTO stamp (singleton, id, commits, restored) VALUES (1, $1, 0, $2)
		ON CONFLICT (singleton) DO UPDATE SET restored = excluded.restored`, NewID(), time.Now().UnixMicro())
}

// requireAfter fails unless a database is the one that had an earlier stamp, and has all that it had then,
// or has been restored since.
func (s stamp) requireAfter(earlier stamp) error {
	switch {
	case earlier.id == "" || s.restored > earlier.restored:
	case s.id != earlier.id && s.commits > 0:
		return fmt.Errorf("it is another database than this data folder's, so %w", ErrLost)
	case s.commits < earlier.commits || s.restored < earlier.restored:
		return fmt.Errorf("it is older than the one that this data folder last used, so %w", ErrLost)
	}
	return nil
}

// stamp is zero for a database that no guarded server has written to.
func (t *txn) stamp() (s stamp) {
	if t.schemaVersion() > 1 {
		t.rows(`SELECT id, commits, restored FROM stamp`).into(&s.id, &s.commits, &s.restored)
	}
	return s
}

// requireKnown compares the database with what the folder says of it.
func (s *Store) requireKnown(ctx context.Context) (now stamp, err error) {
	seen := s.guard.lastSeen()
	if !s.guard.used && seen.id == "" {
		return now, nil
	}
	err = s.snapshot(ctx, func(t *txn) {
		if now = t.stamp(); now.id == "" && t.schemaVersion() == 0 {
			t.fail(fmt.Errorf("it is empty, though this data folder has had one, so %w", ErrLost))
		}
		t.fail(now.requireAfter(seen))
	})
	return now, err
}

// guarded runs a transaction, and succeeds only if its commit went to the right database.
func (g *guard) guarded(ctx context.Context, transact func(func(*txn)) error, f func(*txn)) error {
	if g.files != nil {
		if err := g.files.turn.Acquire(ctx, 1); err != nil {
			return err
		}
		defer g.files.turn.Release(1)
	}
	if err := g.checkFiles(); err != nil {
		return err
	}
	seen, next := g.lastSeen(), stamp{}
	err := transact(func(t *txn) {
		f(t)
		t.rows(`INSERT INTO stamp (singleton, id, commits, restored) VALUES (1, $1, 1, 0)
			ON CONFLICT (singleton) DO UPDATE SET commits = stamp.commits + 1
			RETURNING id, commits, restored`, NewID()).
			into(&next.id, &next.commits, &next.restored)
		t.fail(stamp{next.id, next.commits - 1, next.restored}.requireAfter(seen))
	})
	if err = cmp.Or(g.checkFiles(), err); err == nil {
		g.note(next)
	}
	return err
}

// lost is the guard's fault. The guard may be nil.
func (g *guard) lost() error {
	if g != nil {
		if fault := g.fault.Load(); fault != nil {
			return *fault
		}
	}
	return nil
}

// Check looks at a guarded database now, as each write does, and returns ErrLost if it is gone or has been swapped.
// Other calls then fail too: for good with SQLite, and with PostgreSQL until Check finds the right one again.
func (s *Store) Check(ctx context.Context) error {
	g := s.guard
	switch {
	case g == nil:
	case s.postgres:
		if now, err := s.requireKnown(ctx); errors.Is(err, ErrLost) {
			g.fault.Store(&err)
		} else if err == nil {
			if g.fault.Store(nil); now.id != "" {
				g.note(now)
			}
		}
	default:
		s.checkIdleFiles(ctx)
	}
	return g.lost()
}

// ID is the same for a guarded database and its backups. It is empty until the database has answered.
func (s *Store) ID() string { return s.guard.lastSeen().id }
