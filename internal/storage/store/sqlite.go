package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// FileName is the SQLite database's name in the data folder.
const FileName = "contesthall.db"

const (
	memoryName    = "memory"
	sqliteReading = "mode=ro&_pragma=busy_timeout(5000)"
	// A reader's cache is its own, and every write empties it. The system's holds the same pages.
	smallCache    = "&_pragma=cache_size(-256)"
	sqliteWriting = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=temp_store(MEMORY)&_pragma=journal_size_limit(16777216)" +
		"&_pragma=wal_autocheckpoint(250)" // A write waits for each checkpoint, so keep them short.
	// A larger file has only both ends of each table read when it opens, so that starting stays quick.
	checkWholeUpTo = 2 << 20
	smallestPage   = 512
)

func (s *Store) openMemory(ctx context.Context) error {
	s.name = memoryName
	address := "file:/" + NewID() + "?vfs=memdb&_pragma=temp_store(MEMORY)"
	// The data lasts as long as one connection does, and a pool drops any whose query timed out.
	keepAlive, err := (&sqlite.Driver{}).Open(address)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, keepAlive)
	if s.writer, err = s.sqlitePool(address, 1); err != nil {
		return err
	}
	s.readers = s.writer
	return s.migrate(ctx)
}

func (s *Store) openFolder(ctx context.Context, o Options) error {
	dir := cmp.Or(o.Dir, ".")
	path := filepath.Join(dir, FileName)
	if o.ReadOnly {
		return s.openFileReadOnly(ctx, path)
	}
	if o.BesideServer {
		return s.openFileBesideServer(ctx, path)
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return unwritable(dir, err)
	}
	lock := flock.New(filepath.Join(dir, "contesthall.lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return unwritable(dir, err)
	case !locked:
		return fmt.Errorf("data folder %s is %w: stop that one, or give this one another folder with --data",
			dir, ErrInUse)
	}
	if s.closers = append(s.closers, lock); o.Guard {
		s.guard = newGuard(dir, false)
	}
	return s.openFile(ctx, path)
}

func unwritable(dir string, err error) error {
	return fmt.Errorf("cannot write in the data folder %s; "+
		"check its permissions and free space, or choose another with --data: %w", dir, err)
}

func (s *Store) openFile(ctx context.Context, path string) (err error) {
	s.name = path
	size, logSize := fileSize(path), fileSize(path+"-wal")
	existed := size > 0
	if s.writer, err = s.sqlitePool(fileAddress(path, sqliteWriting), 1); err != nil {
		return err
	}
	if s.readers, err = s.sqlitePool(fileAddress(path, sqliteReading+smallCache), 4); err != nil {
		return err
	}
	if existed {
		if err := s.inspect(ctx, size <= checkWholeUpTo); err != nil {
			return err
		}
	}
	// The first start was cut short. Nothing can be read until a writer has rolled it back.
	if fileSize(path+"-journal") >= 0 {
		if err := s.writer.PingContext(ctx); err != nil {
			return unwritable(filepath.Dir(path), err)
		}
	}
	var found stamp
	if s.guard != nil {
		if found, err = s.requireKnownFile(ctx, size, logSize); err != nil {
			return explainFile(path, err)
		}
	}
	if existed {
		// A large file may need longer than a caller allows for opening.
		ctx = context.WithoutCancel(ctx)
		if err := s.backUpBeforeMigrating(ctx); err != nil {
			return err
		}
	} else if err := createFile(path); err != nil {
		return unwritable(filepath.Dir(path), err)
	}
	if err := s.prepareFile(ctx, found); err != nil {
		return unwritable(filepath.Dir(path), err)
	}
	if s.guard != nil {
		if existed { // A new file has nothing to lose, and waits for the first Check.
			s.stampMainFile(ctx)
		}
		if err := s.holdFiles(); err != nil {
			return explainFile(path, err)
		}
	}
	return s.migrate(ctx)
}

// prepareFile migrates and stamps the file, in which the guard found a stamp or none.
func (s *Store) prepareFile(ctx context.Context, found stamp) error {
	// SQLite opens a file that it may not write for reading, and fails only at the first write.
	tryWriting := func(t *txn) { t.exec(`DELETE FROM contesthall_schema WHERE version < 0`) }
	if found.id != "" && found == s.guard.lastSeen() && s.migrationBackup == "" {
		return s.transact(ctx, s.writer, nil, tryWriting) // Nothing changes, so a restart waits for no flush.
	}
	return s.exclusive(ctx, func(t *txn) {
		t.upgrade(latestSchema)
		tryWriting(t)
	})
}

// inspectFile checks the whole of a database file for damage.
func inspectFile(ctx context.Context, path string) (err error) {
	s := &Store{name: path}
	defer s.Close()
	if s.readers, err = s.sqlitePool(fileAddress(path, sqliteReading), 1); err != nil {
		return err
	}
	return s.inspect(ctx, true)
}

// inspect checks the store's file for damage, through a read-only connection.
func (s *Store) inspect(ctx context.Context, whole bool) error {
	path := s.name
	// SQLite would take the shortest files for empty databases, and write over them.
	if info, err := os.Stat(path); err == nil && info.Size() < smallestPage {
		return explainFile(path, fmt.Errorf("%w: it is only %d bytes long", ErrCorrupt, info.Size()))
	}
	err := s.snapshot(ctx, func(t *txn) {
		version := t.schemaVersion()
		if whole {
			t.checkPages()
		} else if version >= oldestReadable {
			t.probeTables()
		}
	})
	switch sqliteCode(err) {
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN:
		if _, statErr := os.Stat(path + "-journal"); statErr == nil {
			return nil // openFile rolls it back.
		}
		return unwritable(filepath.Dir(path), err)
	}
	return explainFile(path, err)
}

func (t *txn) checkPages() {
	var result string
	if t.rows(`PRAGMA quick_check(1)`).into(&result) && result != "ok" {
		t.fail(fmt.Errorf("%w: %s", ErrCorrupt, strings.Join(strings.Fields(result), " ")))
	}
}

// probeTables reads the first and last row of each table, to find damage cheaply. It ignores their values.
func (t *txn) probeTables() {
	for _, table := range t.tables() {
		for _, order := range []string{"ASC", "DESC"} {
			row := t.rows(`SELECT * FROM ` + table + ` ORDER BY 1 ` + order + ` LIMIT 1`)
			row.each(func(*sql.Rows) error { return nil })
		}
	}
}

func (s *Store) openFileReadOnly(ctx context.Context, path string) (err error) {
	s.name = path
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("database %s: %w; name the server's data folder with --data", path, ErrNotFound)
	}
	if s.readers, err = s.sqlitePool(fileAddress(path, sqliteReading), 4); err != nil {
		return err
	}
	err = s.migrate(ctx)
	// In a read-only folder SQLite cannot make its log files. Without them no server is running, and none are needed.
	if code := sqliteCode(err); code == codes.SQLITE_READONLY || code == codes.SQLITE_CANTOPEN {
		if log, statErr := os.Stat(path + "-wal"); statErr != nil || log.Size() == 0 {
			if s.readers, err = s.sqlitePool(fileAddress(path, "mode=ro&immutable=1"), 4); err == nil {
				err = s.migrate(ctx)
			}
		}
	}
	return explainFile(path, err)
}

// openFileBesideServer leaves the folder's lock alone. SQLite's own makes the writers take turns.
func (s *Store) openFileBesideServer(ctx context.Context, path string) (err error) {
	if err := s.openFileReadOnly(ctx, path); err != nil {
		return err
	}
	if err := s.read(ctx, (*txn).requireLatestSchema); err != nil {
		return err
	}
	s.writer, err = s.sqlitePool(fileAddress(path, sqliteWriting), 1)
	return err
}

func explainFile(path string, err error) error {
	if code := sqliteCode(err); code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB {
		err = fmt.Errorf("%w: %w", ErrCorrupt, err)
	}
	switch {
	case errors.Is(err, ErrCorrupt):
		return fmt.Errorf("database %s: %w. It was left as it is; move it away and restore a backup", path, err)
	case err != nil:
		return fmt.Errorf("database %s: %w", path, err)
	}
	return nil
}

func (s *Store) sqlitePool(address string, connections int) (*sql.DB, error) {
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return nil, err
	}
	return s.addPool(db, connections), nil
}

func fileAddress(path, parameters string) string {
	return "file:" + url.PathEscape(path) + "?" + parameters
}

// sqliteCode returns the primary result code in err, or 0.
func sqliteCode(err error) int {
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code() & 0xff
	}
	return 0
}
