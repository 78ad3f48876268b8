package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// tables lists every table of data. A test keeps it in step with the migrations.
func tables() []string {
	return append(serialTables(), "players", "first_names", "marks", "boosters", "positions", "receipts", "paid_wins",
		"achievements", "ribbons", "replays", "materials", "boards", "tallies", "bests", "standings",
		"partners", "training", "medals",
		"ignores", "tournaments", "entrants", "tournament_facts", "series_standings", "series_games", "ratings",
		staffLog, zoneTable, occurrencesTable, dailiesTable, "daily_tries", seasonsTable, "season_standings",
		"purchases", stampTable)
}

// serialTables lists the tables that number their rows in the column seq.
func serialTables() []string {
	return []string{"ledger", "runs", "contests", "series", "outbox", "sanctions", "reports"}
}

const staffLog = "staff_log"

// upkeepTables, like staffLog, have rows that do not count as data, since merely running a server adds them.
func upkeepTables() []string {
	return []string{zoneTable, occurrencesTable, dailiesTable, seasonsTable, stampTable}
}

// tables lists those that this database should have: all, unless its schema is older.
func (t *txn) tables() []string {
	if t.schemaVersion() == latestSchema {
		return tables()
	}
	query := `SELECT name FROM sqlite_schema`
	if t.postgres {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	present := collect(t.rows(query), func(name *string) []any { return []any{name} })
	return slices.DeleteFunc(tables(), func(table string) bool { return !slices.Contains(present, table) })
}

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
		err = inspect(ctx, partial, true)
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

// Restore checks a backup and loads it into a database that holds nothing yet. The backup is not changed.
func Restore(ctx context.Context, backup string, into Options) error {
	scratch, err := os.MkdirTemp("", "contesthall-restore")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if _, err := os.Stat(backup); err != nil {
		return fmt.Errorf("backup: %w", err)
	}
	if err := inspect(ctx, backup, true); errors.Is(err, ErrCorrupt) {
		return fmt.Errorf("backup %s: %w; nothing was restored, so try another backup", backup, ErrCorrupt)
	} else if err != nil {
		return err
	}
	// A backup from an earlier release has to be migrated, and that happens on a copy.
	original := &Store{}
	if original.readers, err = original.sqlitePool(fileAddress(backup, sqliteReading), 1); err != nil {
		return err
	}
	if err := errors.Join(original.export(ctx, filepath.Join(scratch, FileName)), original.Close()); err != nil {
		return explainFile(backup, err)
	}
	return Move(ctx, scratch, into)
}

// Move copies the SQLite database of a data folder, which no server may be using, into a database that holds nothing
// yet. The folder keeps its data, and every server will accept the copy.
func Move(ctx context.Context, dir string, into Options) error {
	if _, err := os.Stat(filepath.Join(dir, FileName)); err != nil {
		return fmt.Errorf("no database to copy: %w", err)
	}
	from, err := Open(ctx, Options{Dir: dir})
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := Open(ctx, into)
	if err != nil {
		return err
	}
	return errors.Join(from.copyTo(ctx, to, (*txn).markRestored), to.Close())
}

// copyTo copies everything, in one transaction, into another database that holds nothing yet.
func (s *Store) copyTo(ctx context.Context, other *Store, finish func(to *txn)) error {
	return other.write(ctx, func(to *txn) {
		to.reuseStatements()
		if holdsData(to) {
			to.fail(fmt.Errorf("database %s already holds data, which is never overwritten; %s",
				other, other.howToEmpty()))
		}
		for _, table := range upkeepTables() {
			if slices.Contains(to.tables(), table) {
				to.exec(`DELETE FROM ` + table)
			}
		}
		to.fail(s.read(ctx, func(from *txn) {
			for _, table := range to.tables() {
				copyTable(from, to, table)
			}
		}))
		finish(to)
	})
}

// Empty reports whether the database holds nothing yet.
func (s *Store) Empty(ctx context.Context) (empty bool, err error) {
	err = s.read(ctx, func(t *txn) { empty = !holdsData(t) })
	return empty, err
}

func holdsData(t *txn) bool {
	return slices.ContainsFunc(t.tables(), func(table string) bool {
		return table != staffLog && !slices.Contains(upkeepTables(), table) &&
			t.rows(`SELECT 1 FROM `+table+` LIMIT 1`).into(new(int))
	})
}

func (s *Store) howToEmpty() string {
	if s.postgres {
		return "name an empty database or schema"
	}
	return "move it aside first, with its -wal and -shm files"
}

// columns lists a table's columns, quoted for use in a statement.
func (t *txn) columns(table string) []string {
	query := `SELECT name FROM pragma_table_info($1)`
	if t.postgres {
		query = `SELECT column_name FROM information_schema.columns
			WHERE table_schema = current_schema() AND table_name = $1`
	}
	names := collect(t.rows(query, table), func(name *string) []any { return []any{name} })
	if len(names) == 0 {
		t.fail(fmt.Errorf("%w: the table %s is missing", ErrCorrupt, table))
	}
	for i, name := range names {
		names[i] = pgx.Identifier{name}.Sanitize()
	}
	return names
}

// copyTable copies, by name, the columns that both databases have. Both have one schema, so those are all of ours.
func copyTable(from, to *txn, table string) {
	wanted := to.columns(table)
	columns := slices.DeleteFunc(from.columns(table), func(name string) bool { return !slices.Contains(wanted, name) })
	if to.err != nil {
		return
	}
	list, width := strings.Join(columns, ", "), len(columns)
	rowsPerInsert := 1
	if to.postgres {
		rowsPerInsert = 200 // Round trips take most of the time there.
	}
	var values []any
	flush := func() {
		if len(values) > 0 {
			to.exec(`INSERT INTO `+table+` (`+list+`) VALUES `+placeholders(len(values), width), values...)
			values = values[:0]
		}
	}
	from.rows(`SELECT ` + list + ` FROM ` + table).each(func(r *sql.Rows) error {
		row, fields := make([]any, width), make([]any, width)
		for i := range row {
			fields[i] = &row[i]
		}
		if err := r.Scan(fields...); err != nil {
			return err
		}
		if values = append(values, row...); len(values) == rowsPerInsert*width {
			flush()
		}
		return to.err
	})
	flush()
	if to.postgres {
		to.exec(`ANALYZE ` + table) // Until it has statistics, the planner reads whole tables.
	}
	if to.postgres && slices.Contains(serialTables(), table) {
		to.exec(`SELECT setval(pg_get_serial_sequence('` + table + `', 'seq'), max(seq)) FROM ` + table)
	}
}

// placeholders returns ($1, $2), ($3, $4) for a count of 4 and a width of 2.
func placeholders(count, width int) string {
	var b strings.Builder
	for i := range count {
		switch {
		case i == 0:
			b.WriteString("($")
		case i%width == 0:
			b.WriteString("), ($")
		default:
			b.WriteString(", $")
		}
		b.WriteString(strconv.Itoa(i + 1))
	}
	return b.String() + ")"
}
