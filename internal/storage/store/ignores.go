package store

import "github.com/google/uuid"

// Ignore starts or stops hiding one player's chat and messages from another.
type Ignore struct {
	Player  Player    `json:"player"`
	Ignored uuid.UUID `json:"ignored"`
	On      bool      `json:"on"`
}

func (t *txn) saveIgnore(i Ignore) {
	if i.On {
		t.exec(`INSERT INTO ignores (player, ignored) VALUES ($1, $2) ON CONFLICT DO NOTHING`, i.Player.ID, i.Ignored)
	} else {
		t.exec(`DELETE FROM ignores WHERE player = $1 AND ignored = $2`, i.Player.ID, i.Ignored)
	}
}

// ignoredBy is nil if the player ignores nobody.
func (t *txn) ignoredBy(id uuid.UUID) []Player {
	rows := t.rows(`SELECT p.id, p.name FROM ignores i JOIN players p ON p.id = i.ignored
		WHERE i.player = $1 ORDER BY p.name`, id)
	return append([]Player(nil), collect(rows, func(p *Player) []any { return []any{&p.ID, &p.Name} })...)
}
