package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/google/uuid"
)

// SanctionKind says what a sanction does to its player.
type SanctionKind string

// The kinds of sanction. A new ban or mute replaces the one in force. A warning is in force until it is lifted,
// which happens when the player has been shown it. A kick ends as it starts, and is kept only for the history.
const (
	Ban     SanctionKind = "ban"
	Mute    SanctionKind = "mute"
	Warning SanctionKind = "warning"
	Kick    SanctionKind = "kick"
)

// Sanction is something that staff have done to a player.
// If it names someone who has never joined, it moves to their UUID at their first login.
type Sanction struct {
	ID     string       `json:"id"` // from NewID
	Player Player       `json:"player"`
	Kind   SanctionKind `json:"kind"`
	Reason string       `json:"reason,omitempty"`
	By     string       `json:"by"`
	From   time.Time    `json:"from,omitzero"`  // zero for a ban by the first release, which kept no time
	Until  time.Time    `json:"until,omitzero"` // zero for ever

	// Lifted and LiftedBy are only read back, for a sanction that was ended early or replaced.
	Lifted   time.Time `json:"-"`
	LiftedBy string    `json:"-"`
}

// InForce reports whether the sanction has neither been lifted nor run out.
func (s Sanction) InForce(now time.Time) bool {
	return s.Lifted.IsZero() && (s.Until.IsZero() || now.Before(s.Until))
}

// Replaces is the lift that comes with a new sanction. It reports false for kinds that add up.
func (s Sanction) Replaces() (Lift, bool) {
	return Lift{Player: s.Player, Kind: s.Kind, By: s.By}, s.Kind == Ban || s.Kind == Mute
}

// Lift ends a player's sanctions of one kind.
type Lift struct {
	Player Player       `json:"player"`
	Kind   SanctionKind `json:"kind"`
	Only   string       `json:"only,omitempty"` // if set, the id of the one to end
	By     string       `json:"by,omitempty"`
}

// Is reports whether two mentions are of one player: by UUID if both have one, and otherwise by name.
func (p Player) Is(other Player) bool {
	if p.ID != uuid.Nil && other.ID != uuid.Nil {
		return p.ID == other.ID
	}
	return p.Name != "" && strings.EqualFold(p.Name, other.Name)
}

// releasedBan is the flag as which the first release kept bans.
const releasedBan Flag = "ban"

// Upgraded turns a ban or pardon that the first release wrote to a file into a Sanction or a Lift.
// It returns any other change as it is.
func (c Change) Upgraded() Change {
	m := c.Mark
	if m == nil || m.Flag != releasedBan {
		return c
	}
	if c.Mark = nil; m.On {
		c.Sanction = &Sanction{ID: c.ID, Player: m.Player, Kind: Ban, Reason: m.Reason, By: m.By, From: c.At}
	} else {
		c.Lift = &Lift{Player: m.Player, Kind: Ban, By: m.By}
	}
	return c
}

const nextRevision = `(SELECT COALESCE(max(revision), 0) + 1 FROM sanctions)`

// inForceAt is a condition on a row of sanctions. Now is the placeholder of a time.
func inForceAt(now string) string { return `lifted IS NULL AND (ends IS NULL OR ends > ` + now + `)` }

// bannedAt is the condition that the player whose UUID is in a column is banned. Now is the placeholder of a time.
func bannedAt(column, now string) string {
	return `EXISTS (SELECT 1 FROM sanctions WHERE sanctions.subject = ` + column +
		` AND sanctions.kind = 'ban' AND ` + inForceAt(now) + `)`
}

// subjectOf completes a player, and returns the key under which their flags and sanctions are kept.
func (t *txn) subjectOf(named Player) (p Player, subject string) {
	if p, _ = t.find(named); p.ID == uuid.Nil {
		return p, unseenPrefix + strings.ToLower(p.Name)
	}
	return p, p.ID.String()
}

func (t *txn) saveSanction(s Sanction, at time.Time) {
	if earlier, ok := s.Replaces(); ok {
		t.lift(earlier, at)
	}
	p, subject := t.subjectOf(s.Player)
	t.exec(`INSERT INTO sanctions (id, subject, name, kind, reason, author, starts, ends, revision)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, `+nextRevision+`)`,
		s.ID, subject, p.Name, s.Kind, s.Reason, s.By, nullMillis{&s.From}, nullMillis{&s.Until})
}

func (t *txn) lift(l Lift, at time.Time) {
	p, subject := t.subjectOf(l.Player)
	t.exec(`UPDATE sanctions SET lifted = $1, lifted_by = $2, revision = `+nextRevision+`
		WHERE subject IN ($3, $4) AND kind = $5 AND (id = $6 OR $6 = '') AND `+inForceAt("$1"),
		at, l.By, subject, unseenPrefix+strings.ToLower(p.Name), l.Kind, l.Only)
}

// bindSanctions follows a first login or a new name: the player takes the sanctions that were given to that name.
func (t *txn) bindSanctions(p Player) {
	t.exec(`UPDATE sanctions SET subject = $1, revision = `+nextRevision+` WHERE subject IN ($1, $2)`,
		p.ID, unseenPrefix+strings.ToLower(p.Name))
}

// SanctionsRevision is a number that rises whenever Apply or Erase changes a sanction. It is cheap to ask for.
func (s *Store) SanctionsRevision(ctx context.Context) (revision int64, err error) {
	err = s.read(ctx, func(t *txn) { t.rows(`SELECT COALESCE(max(revision), 0) FROM sanctions`).into(&revision) })
	return revision, err
}

// Sanctions lists those in force, oldest first. Someone named but not seen yet has a zero ID.
func (s *Store) Sanctions(ctx context.Context, now time.Time) (all []Sanction, err error) {
	err = s.read(ctx, func(t *txn) { all = t.sanctions(`WHERE `+inForceAt("$1")+` ORDER BY s.seq`, now) })
	return all, err
}

// Conduct is what staff know of one player. Its lists are newest first.
type Conduct struct {
	Player    Player
	Sanctions []Sanction
	// Reports are those about the player.
	Reports []Report
}

// Conduct reads up to MaxPage of a player's sanctions, and as many reports.
func (s *Store) Conduct(ctx context.Context, p Player) (c Conduct, err error) {
	err = s.read(ctx, func(t *txn) {
		var subject string
		c.Player, subject = t.subjectOf(p)
		page := Page{Limit: MaxPage}.clause()
		c.Sanctions = t.sanctions(`WHERE s.subject = $1 ORDER BY s.seq DESC`+page, subject)
		c.Reports = t.reports(`WHERE r.subject = $1 ORDER BY r.seq DESC`+page, subject)
	})
	return c, err
}

func (t *txn) sanctions(clause string, args ...any) (all []Sanction) {
	t.rows(`SELECT s.id, s.subject, COALESCE(p.name, s.name), s.kind, s.reason, s.author, s.starts, s.ends, s.lifted,
		s.lifted_by FROM sanctions s LEFT JOIN players p ON p.id = s.subject `+clause, args...,
	).each(func(r *sql.Rows) error {
		var s Sanction
		var subject string
		err := r.Scan(&s.ID, &subject, &s.Player.Name, &s.Kind, &s.Reason, &s.By,
			nullMillis{&s.From}, nullMillis{&s.Until}, nullMillis{&s.Lifted}, &s.LiftedBy)
		if err == nil && !strings.HasPrefix(subject, unseenPrefix) {
			s.Player.ID, err = uuid.Parse(subject)
		}
		all = append(all, s)
		return err
	})
	return all
}
