package store

import (
	"context"
	"fmt"
	"slices"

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
	present := column[string](t.rows(query))
	return slices.DeleteFunc(tables(), func(table string) bool { return !slices.Contains(present, table) })
}

// columns lists a table's columns, quoted for use in a statement.
func (t *txn) columns(table string) []string {
	query := `SELECT name FROM pragma_table_info($1)`
	if t.postgres {
		query = `SELECT column_name FROM information_schema.columns
			WHERE table_schema = current_schema() AND table_name = $1`
	}
	names := column[string](t.rows(query, table))
	if len(names) == 0 {
		t.fail(fmt.Errorf("%w: the table %s is missing", ErrCorrupt, table))
	}
	for i, name := range names {
		names[i] = pgx.Identifier{name}.Sanitize()
	}
	return names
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
