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
)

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
	if err := inspectFile(ctx, backup); errors.Is(err, ErrCorrupt) {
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

func (s *Store) howToEmpty() string {
	if s.postgres {
		return "name an empty database or schema"
	}
	return "move it aside first, with its -wal and -shm files"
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
