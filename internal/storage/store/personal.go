package store

import (
	"context"
	"database/sql"
	"iter"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// ErasedName stands for an erased player in what others still need, such as a contest's standings.
const ErasedName = "(erased)"

// ErasedID is the UUID that goes with ErasedName. Unlike the nil UUID, it is no bot's.
func ErasedID() uuid.UUID { return uuid.Max }

// personalRows are the rows of one table that are about a player. In where, $1 is the player's UUID.
type personalRows struct {
	table, where string
	// keep, if set, is the assignments that take the player out of a row that must stay.
	keep string
}

// personalTables lists all that Export gives and Erase removes, in the order of erasing. A test keeps it in step with
// the migrations.
func personalTables() []personalRows {
	const theirs = `player = $1`
	id, name := `'`+ErasedID().String()+`'`, `'`+ErasedName+`'`
	return []personalRows{
		{table: "players", where: `id = $1`}, // First, or the ledger would refuse.
		{table: "first_names", where: theirs}, {table: "marks", where: `subject = $1`},
		{table: "medals", where: theirs},
		{table: "boosters", where: theirs}, {table: "ledger", where: theirs}, {table: "paid_wins", where: theirs},
		{table: "achievements", where: theirs}, {table: "ribbons", where: theirs}, {table: "tallies", where: theirs},
		{table: "bests", where: `run_seq IN (SELECT seq FROM runs WHERE player = $1)`},
		{table: "replays", where: `run_seq IN (SELECT seq FROM runs WHERE player = $1)`},
		{table: "runs", where: theirs}, {table: "outbox", where: theirs},
		{table: "standings", where: theirs, keep: `player = ` + id + `, name = ` + name + `, run = ''`},
		{table: "entrants", where: theirs, keep: `player = ` + id + `, name = ` + name + `, network_name = ''`},
		{table: "series_standings", where: theirs, keep: `player = ` + id + `, name = ` + name},
		{table: "series_games", where: theirs, keep: `player = ` + id + `, run = ''`},
		{table: "ratings", where: theirs}, {table: "daily_tries", where: theirs},
		{table: "season_standings", where: theirs, keep: `player = ` + id + `, name = ` + name},
		{table: "purchases", where: theirs},
		{table: "sanctions", where: `subject = $1`},
		{table: "partners", where: theirs}, {table: "training", where: theirs},
		{table: "reports", where: `subject = $1 OR reporter = $1`},
		{table: "ignores", where: `player = $1 OR ignored = $1`},
		{table: staffLog, where: `author = $1`, keep: `author = ` + id + `, name = ` + name},
	}
}

// FindOrSanctioned is Find, and also finds an erased player whose ban was kept.
func (s *Store) FindOrSanctioned(ctx context.Context, nameOrUUID string) (p Player, err error) {
	err = s.read(ctx, func(t *txn) { p = t.mustFindOrSanctioned(parsePlayer(nameOrUUID)) })
	return p, err
}

func (t *txn) mustFindOrSanctioned(named Player) Player {
	t.requireLatestSchema()
	p, found := t.find(named)
	if found || t.rows(`SELECT subject, name FROM sanctions WHERE subject NOT LIKE $3 AND id <> subject
		AND (subject = $1 OR lower(name) = lower($2) AND name <> '') ORDER BY seq DESC LIMIT 1`,
		named.ID, named.Name, unseenPrefix+"%").into(&p.ID, &p.Name) {
		return p
	}
	return t.mustFind(named)
}

// Record is a row, by column.
type Record = map[string]any

// Export reads a player's data at one moment, with the contests that they were in, and gives each table to visit in
// order of name. It leaves out who has reported or ignores them, which is those players' own.
func (s *Store) Export(ctx context.Context, player Player, visit func(table string, rows iter.Seq[Record])) error {
	return s.read(ctx, func(t *txn) {
		id := t.mustFindOrSanctioned(player).ID.String()
		const entered = `seq IN (SELECT contest_seq FROM standings WHERE player = $1)`
		const played = `seq IN (SELECT series_seq FROM series_standings WHERE player = $1)`
		all := append(personalTables(), personalRows{table: "series", where: played},
			personalRows{table: "contests", where: entered})
		slices.SortFunc(all, func(a, b personalRows) int { return strings.Compare(a.table, b.table) })
		for _, p := range all {
			visit(p.table, func(yield func(Record) bool) {
				wanted := true
				t.eachRecord(`SELECT * FROM `+p.table+` WHERE `+p.where+` ORDER BY 1`, id, func(row Record) {
					if p.table == "reports" && row["reporter"] != id {
						delete(row, "reporter")
						delete(row, "reporter_name")
					}
					if p.table != "ignores" || row["player"] == id {
						wanted = wanted && yield(row)
					}
				})
			})
		}
	})
}

// eachRecord reads rows whose columns are not known in advance.
func (t *txn) eachRecord(query, player string, visit func(Record)) {
	t.rows(query, player).each(func(r *sql.Rows) error {
		columns, err := r.Columns()
		if err != nil {
			return err
		}
		values, fields := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			fields[i] = &values[i]
		}
		err = r.Scan(fields...)
		record := Record{}
		for i, column := range columns {
			record[column] = values[i]
		}
		visit(record)
		return err
	})
}
