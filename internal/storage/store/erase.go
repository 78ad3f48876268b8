package store

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
)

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
