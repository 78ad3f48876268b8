package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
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

func (t *txn) requireLatestSchema() {
	if version := t.schemaVersion(); t.err == nil && version < latestSchema {
		t.fail(fmt.Errorf("the database's schema is version %d; start the server once to bring it to %d",
			version, latestSchema))
	}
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

// Erased says what Erase did.
type Erased struct {
	Player Player `json:"player"`
	// Rows counts those that were deleted or made anonymous, by table.
	Rows map[string]int64 `json:"rows"`
	// Banned says that a ban in force was kept, with the UUID and the name.
	Banned bool `json:"ban_kept"`
}

// CommandSubject finds, in the words of a staff command, the player that it is aimed at, or -1, and the start of its
// free text, such as a reason.
type CommandSubject func(words []string) (player, text int)

// Erase removes a player in one transaction. Others' results stay whole, and a ban stays in force.
func (s *Store) Erase(
	ctx context.Context, player Player, subject CommandSubject, now time.Time,
) (erased Erased, err error) {
	err = s.write(ctx, func(t *txn) {
		player = t.mustFindOrSanctioned(player)
		erased = Erased{Player: player, Rows: map[string]int64{}}
		if !t.postgres {
			t.exec(`PRAGMA secure_delete = ON`)
		}
		t.exec(`UPDATE boards SET plays = boards.plays - t.plays FROM tallies t
			WHERE t.board = boards.board AND t.player = $1`, player.ID)
		t.raiseSanctionsRevision(now)
		t.eraseFromReceipts(player)
		t.eraseFromWebhooks(player)
		t.eraseFromStaffLog(player, subject)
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
	})
	if err == nil && !s.postgres {
		// The log still has the old pages. If a server is reading them, it overwrites them later instead.
		_, _ = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return erased, err
}

// raiseSanctionsRevision makes running servers read the sanctions again. Deleting rows could lower the revision to one
// that a server has seen, so call it first: a blank, lifted sanction holds the new one.
func (t *txn) raiseSanctionsRevision(now time.Time) {
	t.exec(`INSERT INTO sanctions (id, subject, name, kind, reason, author, lifted, revision)
		VALUES ($1, $1, '', $2, '', '', $3, `+nextRevision+`)
		ON CONFLICT (id) DO UPDATE SET revision = excluded.revision`, ErasedID(), Mute, now)
}

// isOtherReceipt is spelled as in its index.
const isOtherReceipt = `id NOT LIKE 'run:%' AND id NOT LIKE 'contest:%'`

// eraseFromReceipts blanks the outcomes that name a player. The receipts stay, so that a result that is still in some
// server's spool is not stored again.
func (t *txn) eraseFromReceipts(p Player) {
	t.exec(`UPDATE receipts SET outcome = '{}' WHERE outcome LIKE $2 AND id IN (
		SELECT 'run:' || id FROM runs WHERE player = $1
		UNION ALL SELECT 'contest:' || c.id FROM standings s CROSS JOIN contests c
			WHERE s.player = $1 AND c.seq = s.contest_seq
		UNION ALL SELECT id FROM receipts WHERE `+isOtherReceipt+`)`, p.ID, "%"+p.ID.String()+"%")
}

// eraseFromWebhooks takes a player out of the standings in what was sent about their contests, tournaments and seasons.
func (t *txn) eraseFromWebhooks(p Player) {
	type line struct{ contest, name string }
	lines := collect(t.rows(`SELECT c.id, s.name FROM standings s JOIN contests c ON c.seq = s.contest_seq
		WHERE s.player = $1 UNION ALL SELECT tournament, name FROM entrants WHERE player = $1
		UNION ALL SELECT 'season-' || season, name FROM season_standings WHERE player = $1`, p.ID),
		func(l *line) []any { return []any{&l.contest, &l.name} })
	contestsAs := map[string][]string{}
	for _, l := range lines {
		contestsAs[l.name] = append(contestsAs[l.name], l.contest)
	}
	for name, contests := range contestsAs {
		field := nameField(name)
		sent := t.mentions(`SELECT id, body FROM outbox WHERE state = 'sent' AND body LIKE $1`, "%"+field+"%")
		for _, r := range sent {
			if slices.ContainsFunc(contests, func(id string) bool { return strings.Contains(r.text, `"`+id+`"`) }) {
				t.exec(`UPDATE outbox SET body = $2 WHERE id = $1`,
					r.id, strings.ReplaceAll(r.text, field, nameField(ErasedName)))
			}
		}
	}
}

// nameField is a name as it stands in a delivery's standings.
func nameField(name string) string { return `"name":"` + name + `"` }

// eraseFromStaffLog takes a player out of the commands that were aimed at them.
func (t *txn) eraseFromStaffLog(p Player, subject CommandSubject) {
	id := p.ID.String()
	spellings := []string{cmp.Or(p.Name, id), id, strings.ReplaceAll(id, "-", "")}
	named := regexp.MustCompile(`(?i)(^|\W)(?:` + regexp.QuoteMeta(spellings[0]) + `|` + id + `)\b`)
	for _, r := range t.mentions(`SELECT id, command FROM staff_log
		WHERE lower(command) LIKE lower($1) OR lower(command) LIKE $2 OR lower(command) LIKE $3`,
		"%"+spellings[0]+"%", "%"+spellings[1]+"%", "%"+spellings[2]+"%") {
		words := strings.Fields(r.text)
		player, text := subject(words)
		isTyped := func(spelling string) bool { return strings.EqualFold(spelling, words[player]) }
		if player < 0 || !slices.ContainsFunc(spellings, isTyped) {
			continue
		}
		words[player] = ErasedName
		for i := text; i < len(words); i++ {
			words[i] = named.ReplaceAllString(words[i], "${1}"+ErasedName)
		}
		t.exec(`UPDATE staff_log SET command = $2 WHERE id = $1`, r.id, strings.Join(words, " "))
	}
}

// mention is a row whose text may name a player.
type mention struct{ id, text string }

func (t *txn) mentions(query string, args ...any) []mention {
	return collect(t.rows(query, args...), func(m *mention) []any { return []any{&m.id, &m.text} })
}
