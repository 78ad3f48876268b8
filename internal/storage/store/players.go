package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/google/uuid"
)

const (
	// unseenPrefix starts the subject of a flag that was given by name to someone who has never joined.
	unseenPrefix = "name:"
	// offlineUUID is the UUID version of offline-mode players, whose UUID is made from their name.
	offlineUUID = 3
)

// Find returns the player with this UUID, or the last to log in with this name in any case.
func (s *Store) Find(ctx context.Context, nameOrUUID string) (p Player, err error) {
	err = s.read(ctx, func(t *txn) { p = t.mustFind(parsePlayer(nameOrUUID)) })
	return p, err
}

func parsePlayer(nameOrUUID string) Player {
	if id, err := uuid.Parse(nameOrUUID); err == nil {
		return Player{ID: id}
	}
	return Player{Name: nameOrUUID}
}

// NamesLike lists names that a mistyped one may stand for: those of about its length, that start or end as it does.
func (s *Store) NamesLike(ctx context.Context, name string) (names []string, err error) {
	const part, slack = 2, 3
	key := strings.ToLower(name)
	if len(key) < part {
		return nil, nil
	}
	err = s.read(ctx, func(t *txn) {
		rows := t.rows(`SELECT name FROM players WHERE (name_key LIKE $1 OR name_key LIKE $2)
			AND LENGTH(name_key) BETWEEN $3 AND $4 LIMIT 5000`,
			key[:part]+"%", "%"+key[len(key)-part:], len(key)-slack, len(key)+slack)
		names = column[string](rows)
	})
	return names, err
}

// SearchPlayers lists those with some letters in their name, in any case: the shortest names first, so that a whole
// name leads. It leaves out the banned.
func (s *Store) SearchPlayers(
	ctx context.Context, letters string, now time.Time, page Page,
) (found []Player, err error) {
	err = s.read(ctx, func(t *txn) {
		rows := t.rows(`SELECT id, name FROM players WHERE REPLACE(name_key, $1, '') <> name_key
			AND NOT `+bannedAt("players.id", "$2")+` ORDER BY LENGTH(name_key), name_key`+page.clause(),
			strings.ToLower(letters), now)
		found = collect(rows, func(p *Player) []any { return []any{&p.ID, &p.Name} })
	})
	return found, err
}

// find completes a player given by UUID or by name, and reports whether they have been seen.
func (t *txn) find(p Player) (Player, bool) {
	var found bool
	if p.ID != uuid.Nil {
		found = t.rows(`SELECT name FROM players WHERE id = $1`, p.ID).into(&p.Name)
	} else if p.Name != "" {
		found = t.rows(`SELECT id, name FROM players WHERE name_key = $1 LIMIT 1`,
			strings.ToLower(p.Name)).into(&p.ID, &p.Name)
	}
	return p, found
}

func (t *txn) mustFind(p Player) Player {
	p, found := t.find(p)
	if !found && p.ID != uuid.Nil {
		t.failNotFound("player", p.ID.String())
	} else if !found {
		t.failNotFound("player", p.Name)
	}
	return p
}

// recordLogin creates or renames a player.
// They take the name from anyone who had it, with any flags and sanctions given to that name.
func (t *txn) recordLogin(p Player, at time.Time) {
	key := strings.ToLower(p.Name)
	if t.exec(`INSERT INTO players (id, name, name_key, first_seen) VALUES ($1, $2, $3, $4)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name, name_key = excluded.name_key
		WHERE players.name <> excluded.name OR players.name_key <> excluded.name_key`, p.ID, p.Name, key, at) == 0 {
		return
	}
	if p.ID.Version() != offlineUUID {
		t.exec(`INSERT INTO first_names (name_key, player) VALUES ($1, $2) ON CONFLICT DO NOTHING`, key, p.ID)
	}
	t.exec(`UPDATE players SET name_key = '' WHERE name_key = $1 AND id <> $2`, key, p.ID)
	t.exec(`DELETE FROM marks WHERE subject = $1 AND flag IN (SELECT flag FROM marks WHERE subject = $2)`,
		p.ID, unseenPrefix+key)
	t.exec(`UPDATE marks SET subject = $1 WHERE subject = $2`, p.ID, unseenPrefix+key)
	t.bindSanctions(p)
}

// ensurePlayer creates a player whose login was missed because the database was down.
func (t *txn) ensurePlayer(p Player, at time.Time) {
	if _, found := t.find(p); !found {
		t.recordLogin(p, at)
	}
}

func (t *txn) savePreferences(p Preferences, at time.Time) {
	t.ensurePlayer(p.Player, at)
	if p.Partner != nil {
		t.exec(`UPDATE players SET partner = $2 WHERE id = $1`, p.Player.ID, *p.Partner)
	}
	if p.PartnerEdit != nil {
		t.editPartner(p.Player.ID, *p.PartnerEdit)
	}
	if p.UnnamePartners {
		t.exec(`UPDATE partners SET name = '' WHERE player = $1`, p.Player.ID)
	}
	if p.OffsetMS != nil || p.ClearOffset {
		t.exec(`UPDATE players SET offset_ms = $2 WHERE id = $1`, p.Player.ID, p.OffsetMS)
	}
	if p.MusicMuted != nil {
		t.exec(`UPDATE players SET music_muted = $2 WHERE id = $1`, p.Player.ID, *p.MusicMuted)
	}
	if p.PrefersBoard != nil {
		t.exec(`UPDATE players SET prefers_board = $2 WHERE id = $1`, p.Player.ID, *p.PrefersBoard)
	}
	if p.ScrollSpeed != nil {
		t.exec(`UPDATE players SET scroll_speed = $2 WHERE id = $1`, p.Player.ID, *p.ScrollSpeed)
	}
}

// saveMark reports false if it was to clear a flag that is not set.
func (t *txn) saveMark(m Mark) bool {
	p, subject := t.subjectOf(m.Player)
	cleared := t.exec(`DELETE FROM marks WHERE subject = $1 AND flag = $2`, subject, m.Flag)
	if m.On {
		t.exec(`INSERT INTO marks (subject, flag, name, reason, author) VALUES ($1, $2, $3, $4, $5)`,
			subject, m.Flag, p.Name, m.Reason, m.By)
	}
	return m.On || cleared > 0
}

// Marks lists every flag that is set. Someone named but not seen yet has a zero ID.
func (s *Store) Marks(ctx context.Context) (marks []Mark, err error) {
	err = s.read(ctx, func(t *txn) { marks = t.marks(`ORDER BY m.flag, m.subject`) })
	return marks, err
}

func (t *txn) marks(clause string, args ...any) (marks []Mark) {
	t.rows(`SELECT m.subject, COALESCE(p.name, m.name), m.flag, m.reason, m.author
		FROM marks m LEFT JOIN players p ON p.id = m.subject `+clause, args...).each(func(r *sql.Rows) error {
		m := Mark{On: true}
		var subject string
		err := r.Scan(&subject, &m.Player.Name, &m.Flag, &m.Reason, &m.By)
		if err == nil && !strings.HasPrefix(subject, unseenPrefix) {
			m.Player.ID, err = uuid.Parse(subject)
		}
		marks = append(marks, m)
		return err
	})
	return marks
}

// Positions returns each hall's counter for sequential selection.
func (s *Store) Positions(ctx context.Context) (map[string]int, error) {
	positions := map[string]int{}
	err := s.read(ctx, func(t *txn) {
		rows := t.rows(`SELECT hall, next FROM positions`)
		for _, p := range collect(rows, func(p *Position) []any { return []any{&p.Hall, &p.Next} }) {
			positions[p.Hall] = p.Next
		}
	})
	return positions, err
}
