package store

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"time"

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
		{table: "boosters", where: theirs}, {table: "ledger", where: theirs}, {table: "paid_wins", where: theirs},
		{table: "achievements", where: theirs}, {table: "ribbons", where: theirs}, {table: "tallies", where: theirs},
		{table: "bests", where: `run_seq IN (SELECT seq FROM runs WHERE player = $1)`},
		{table: "replays", where: `run_seq IN (SELECT seq FROM runs WHERE player = $1)`},
		{table: "runs", where: theirs}, {table: "outbox", where: theirs},
		{table: "standings", where: theirs, keep: `player = ` + id + `, name = ` + name + `, run = ''`},
		{table: "sanctions", where: `subject = $1`},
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
	if found || t.rows(`SELECT subject, name FROM sanctions WHERE subject NOT LIKE $3
		AND (subject = $1 OR lower(name) = lower($2) AND name <> '') ORDER BY seq DESC LIMIT 1`,
		named.ID, named.Name, unseenPrefix+"%").into(&p.ID, &p.Name) {
		return p
	}
	return t.mustFind(named)
}

// PlayerData is all that the database holds about one player.
type PlayerData struct {
	Player Player `json:"player"`
	// Tables has their rows, by table and column.
	Tables map[string][]map[string]any `json:"tables"`
}

// Export reads a player's data, with the contests that they were in. It leaves out who has reported or ignores them,
// which is those players' own.
func (s *Store) Export(ctx context.Context, player Player) (data PlayerData, err error) {
	err = s.read(ctx, func(t *txn) {
		data = PlayerData{t.mustFindOrSanctioned(player), map[string][]map[string]any{}}
		const entered = `seq IN (SELECT contest_seq FROM standings WHERE player = $1)`
		for _, p := range append(personalTables(), personalRows{table: "contests", where: entered}) {
			data.Tables[p.table] = t.records(`SELECT * FROM `+p.table+` WHERE `+p.where+` ORDER BY 1`, data.Player.ID)
		}
	})
	if err != nil {
		return data, err
	}
	id := data.Player.ID.String()
	data.Tables["ignores"] = slices.DeleteFunc(data.Tables["ignores"],
		func(row map[string]any) bool { return row["player"] != id })
	for _, report := range data.Tables["reports"] {
		if report["reporter"] != id {
			delete(report, "reporter")
			delete(report, "reporter_name")
		}
	}
	return data, nil
}

func (t *txn) requireLatestSchema() {
	if version := t.schemaVersion(); t.err == nil && version < latestSchema {
		t.fail(fmt.Errorf("the database's schema is version %d; start the server once to bring it to %d",
			version, latestSchema))
	}
}

// records reads rows whose columns are not known in advance.
func (t *txn) records(query string, args ...any) []map[string]any {
	all := []map[string]any{}
	t.rows(query, args...).each(func(r *sql.Rows) error {
		columns, err := r.Columns()
		if err != nil {
			return err
		}
		values, fields := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			fields[i] = &values[i]
		}
		err = r.Scan(fields...)
		record := map[string]any{}
		for i, column := range columns {
			record[column] = values[i]
		}
		all = append(all, record)
		return err
	})
	return all
}

// Erased says what Erase did.
type Erased struct {
	Player Player `json:"player"`
	// Rows counts those that were deleted or made anonymous, by table.
	Rows map[string]int64 `json:"rows"`
	// Banned says that a ban in force was kept, with the UUID and the name.
	Banned bool `json:"ban_kept"`
}

// Erase removes a player in one transaction. Others' results stay whole, and a ban stays in force.
func (s *Store) Erase(ctx context.Context, player Player, now time.Time) (erased Erased, err error) {
	err = s.write(ctx, func(t *txn) {
		player = t.mustFindOrSanctioned(player)
		erased = Erased{Player: player, Rows: map[string]int64{}}
		if !t.postgres {
			t.exec(`PRAGMA secure_delete = ON`)
		}
		t.exec(`UPDATE boards SET plays = boards.plays - t.plays FROM tallies t
			WHERE t.board = boards.board AND t.player = $1`, player.ID)
		for _, p := range personalTables() {
			statement, args := `DELETE FROM `+p.table+` WHERE (`+p.where+`)`, []any{player.ID}
			if p.keep != "" {
				statement = `UPDATE ` + p.table + ` SET ` + p.keep + ` WHERE ` + p.where
			} else if p.table == "sanctions" {
				statement, args = statement+` AND NOT (kind = 'ban' AND `+inForceAt("$2")+`)`, append(args, now)
			}
			erased.Rows[p.table] = t.exec(statement, args...)
		}
		erased.Banned = t.rows(`SELECT 1 FROM sanctions WHERE subject = $1 LIMIT 1`, player.ID).into(new(int))
		t.eraseMentions(player)
	})
	if err == nil && !s.postgres {
		// The log still has the old pages. If a server is reading them, it overwrites them later instead.
		_, _ = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return erased, err
}

// eraseMentions takes a player out of the text of rows that are not theirs.
func (t *txn) eraseMentions(p Player) {
	// A receipt stays, so that a result that is still in some server's spool is not stored again.
	t.exec(`UPDATE receipts SET outcome = '{}' WHERE outcome LIKE $1`, "%"+p.ID.String()+"%")
	if p.Name == "" {
		p.Name = p.ID.String() // They were banned by UUID, and never joined.
	}
	mention := regexp.MustCompile(`(?i)(^|\W)(?:` + regexp.QuoteMeta(p.Name) + `|` + p.ID.String() + `)\b`)
	// Each has the column id.
	for _, text := range [][2]string{
		{"outbox", "body"}, {staffLog, "command"}, {"reports", "words"},
	} {
		table, column := text[0], text[1]
		type row struct{ id, text string }
		rows := t.rows(`SELECT id, `+column+` FROM `+table+` WHERE lower(`+column+`) LIKE lower($1) OR `+
			column+` LIKE $2`, "%"+p.Name+"%", "%"+p.ID.String()+"%")
		for _, r := range collect(rows, func(r *row) []any { return []any{&r.id, &r.text} }) {
			// A reward that is yet to be sent is another player's, and may only share a word with the name.
			unless := ""
			if table == "outbox" {
				unless = ` AND state = 'sent'`
			}
			t.exec(`UPDATE `+table+` SET `+column+` = $2 WHERE id = $1`+unless,
				r.id, mention.ReplaceAllString(r.text, "${1}"+ErasedName))
		}
	}
}
