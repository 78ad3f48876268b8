package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Backup writes the database as it is at one moment to a new SQLite file, and checks that file.
// Servers may keep writing meanwhile. The file appears whole or not at all.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("backup %s: %w; choose another name", path, os.ErrExist)
	}
	if err := s.guard.lost(); err != nil {
		return fmt.Errorf("backup %s: %w", path, err)
	}
	return writeBackup(ctx, path, s.export)
}

// RemovePartialBackups deletes what a killed process left of the backups whose paths begin with prefix.
func RemovePartialBackups(prefix string) {
	dir, start := filepath.Split(prefix)
	files, _ := os.ReadDir(filepath.Clean(dir))
	for _, f := range files {
		if strings.HasPrefix(f.Name(), start) && strings.Contains(f.Name(), ".partial") {
			os.Remove(filepath.Join(dir, f.Name()))
		}
	}
}

// Size is the most bytes that a backup of a SQLite database can take.
func (s *Store) Size(ctx context.Context) (bytes int64, err error) {
	err = s.read(ctx, func(t *txn) {
		t.rows(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).into(&bytes)
	})
	return bytes, err
}

const vacuumInto = `VACUUM INTO $1`

func writeBackup(ctx context.Context, path string, export func(context.Context, string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return fmt.Errorf("backup %s: %w", path, err)
	}
	partial := path + "." + NewID() + ".partial"
	defer func() {
		for _, suffix := range []string{"", "-wal", "-shm", "-journal"} {
			os.Remove(partial + suffix)
		}
	}()
	err := export(ctx, partial)
	if err == nil {
		err = inspectFile(ctx, partial)
	}
	if err == nil {
		err = syncFile(partial)
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return fmt.Errorf("backup %s: %w", path, err)
	}
	return nil
}

// backUpBeforeMigrating copies a SQLite file of an older schema, beside it. A copy from an earlier attempt is replaced,
// since the file is still as that one was, or newer.
func (s *Store) backUpBeforeMigrating(ctx context.Context) error {
	var version int
	if err := s.snapshot(ctx, func(t *txn) { version = t.schemaVersion() }); err != nil {
		return err
	}
	if version == 0 || version == latestSchema {
		return nil
	}
	path := filepath.Join(filepath.Dir(s.name), fmt.Sprintf("contesthall-schema-%d.backup.db", version))
	RemovePartialBackups(path)
	if err := writeBackup(ctx, path, s.export); err != nil {
		return fmt.Errorf("%w; the database was not migrated, so check the folder's permissions and free space", err)
	}
	s.migrationBackup = path
	return nil
}

// MigrationBackup is the copy that Open made before it migrated a SQLite file, if it did.
func (s *Store) MigrationBackup() string { return s.migrationBackup }

func (s *Store) export(ctx context.Context, path string) error {
	if !s.postgres && s.name != memoryName {
		_, err := s.readers.ExecContext(ctx, vacuumInto, fileAddress(path, "mode=rwc"))
		return err
	}
	// The copy keeps the schema's version, so that restoring it runs the migrations that move data.
	to := &Store{}
	err := s.read(ctx, func(t *txn) { to.stopAtSchema = t.schemaVersion() })
	if err != nil {
		return err
	}
	if to.writer, err = to.sqlitePool(fileAddress(path, "mode=rwc"), 1); err != nil {
		return err
	}
	to.readers = to.writer
	return errors.Join(s.copyTo(ctx, to, func(*txn) {}), to.Close())
}

func syncFile(path string) error {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
