package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/semaphore"
	codes "modernc.org/sqlite/lib"
)

// sqliteFiles are the three that a guarded server has open. SQLite goes on committing to a file that has been deleted,
// and reports no error.
type sqliteFiles struct {
	path string
	// held keeps them open, so that SQLite itself never deletes its log, and Rescue can read them without their names.
	held *sql.Conn
	// turn is held during a write or a check, and guards the rest.
	turn *semaphore.Weighted
	last [3]os.FileInfo
	// overwritten says that their contents were changed, and not only their names.
	overwritten bool
}

// requireKnownFile is requireKnown for a SQLite file that is about to be opened.
func (s *Store) requireKnownFile(ctx context.Context, size, logSize int64) (now stamp, err error) {
	g := s.guard
	switch {
	case !g.used:
		return now, nil
	case size < 0:
		return now, fmt.Errorf("it is missing, though this data folder has had one, so %w", ErrLost)
	case size == 0:
		return now, fmt.Errorf("it is empty, though this data folder has had one, so %w", ErrLost)
	}
	now, err = s.requireKnown(ctx)
	switch {
	case now.restored > g.seen.restored:
		g.kind = sqliteStamp
		return now, err
	case g.kind == lostStamp:
		return now, fmt.Errorf("it was deleted or replaced while the server ran, so %w", ErrLost)
	case err != nil:
		return now, err
	}
	main := now
	if logSize > 0 { // After a crash the log has the newest stamp, whichever file has been put beside it.
		var unread error
		if main, unread = mainFileStamp(s.name); unread == nil && g.checkpointed > 0 {
			err = main.requireAfter(stamp{g.seen.id, g.checkpointed, g.seen.restored})
		}
	}
	g.noteCheckpoint(main) // The last server did not note its last one.
	return now, err
}

// mainFileStamp ignores the log. It may fail for a sound file, since a checkpoint can copy only some of the pages.
func mainFileStamp(path string) (main stamp, err error) {
	s := &Store{}
	defer s.Close()
	if s.readers, err = s.sqlitePool(fileAddress(path, "mode=ro&immutable=1"), 1); err == nil {
		err = s.snapshot(context.Background(), func(t *txn) { main = t.stamp() })
	}
	return main, err
}

func (s *Store) holdFiles() error {
	ctx := context.Background()
	pool, err := s.sqlitePool(fileAddress(s.name, sqliteReading), 1)
	if err != nil {
		return err
	}
	held, err := pool.Conn(ctx)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, held)
	if _, err := held.ExecContext(ctx, `PRAGMA schema_version`); err != nil {
		return err
	}
	s.guard.files = &sqliteFiles{path: s.name, held: held, turn: semaphore.NewWeighted(1)}
	return s.guard.checkFiles()
}

func (s *Store) checkIdleFiles(ctx context.Context) {
	g := s.guard
	if !g.files.turn.TryAcquire(1) {
		return // A write is under way, and checks them itself.
	}
	defer g.files.turn.Release(1)
	if g.checkFiles() == nil {
		s.stampMainFile(ctx)
	}
	if fileSize(filepath.Join(g.dir, StampName)) < 0 {
		g.note(stamp{})
	}
}

// stampMainFile makes a checkpoint if the main file is not known to have the stamp, since it could not be told from an
// older one. No write may be under way.
func (s *Store) stampMainFile(ctx context.Context) {
	if s.guard.checkpointed > 0 {
		return
	}
	_, _ = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint`)
	if main, err := mainFileStamp(s.name); err == nil {
		s.guard.noteCheckpoint(main)
	}
}

func (g *guard) noteCheckpoint(main stamp) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if main.restored == g.seen.restored {
		g.checkpointed = max(g.checkpointed, main.commits)
	}
}

// checkFiles compares the files with how they were. It needs the turn.
func (g *guard) checkFiles() error {
	if err := g.lost(); err != nil || g.files == nil {
		return err
	}
	f, now := g.files, [3]os.FileInfo{}
	for i, suffix := range []string{"", "-wal", "-shm"} {
		var err error
		switch now[i], err = os.Stat(f.path + suffix); {
		case errors.Is(err, fs.ErrNotExist):
			return g.lose(f.path + suffix + " was deleted or moved")
		case err != nil:
			return err
		case f.last[i] != nil && !os.SameFile(f.last[i], now[i]):
			return g.lose(f.path + suffix + " was replaced")
		}
	}
	last := f.last
	if f.last = now; last[0] == nil {
		return nil
	}
	shrank := now[0].Size() < last[0].Size() || now[1].Size() < last[1].Size()
	if !shrank && now[0].Size() == last[0].Size() && now[0].ModTime().Equal(last[0].ModTime()) {
		return nil
	}
	// A checkpoint changes the main file too, but only forwards, and only one that is complete shrinks a file.
	least := g.lastSeen()
	if !shrank {
		least.commits = g.checkpointed
	}
	main, err := mainFileStamp(f.path)
	damaged := sqliteCode(err) == codes.SQLITE_NOTADB || shrank && sqliteCode(err) == codes.SQLITE_CORRUPT
	// Nothing is restored into a file while a server has it.
	another := main.restored > least.restored || least.commits > 0 && main.requireAfter(least) != nil
	if damaged || err == nil && another {
		f.overwritten = true
		return g.lose(f.path + " or its log was overwritten")
	}
	g.noteCheckpoint(main)
	return nil
}

func (g *guard) lose(what string) error {
	err := fmt.Errorf("%s while the server ran, so %w", what, ErrLost)
	g.fault.Store(&err)
	g.mu.Lock()
	g.kind = lostStamp
	g.mu.Unlock()
	g.note(stamp{})
	return err
}

// Rescue is Backup for a SQLite database that Check has found lost. It reads the files that are still open, so the
// copy has every commit.
func (s *Store) Rescue(path string) error {
	files := s.guard.files
	if files == nil || files.overwritten {
		return errors.New("its contents are gone")
	}
	return writeBackup(context.Background(), path, func(ctx context.Context, to string) error {
		_, err := files.held.ExecContext(ctx, vacuumInto, fileAddress(to, "mode=rwc"))
		return err
	})
}
