package store

import (
	"strings"

	"github.com/google/uuid"
)

// The most training that a partner can have in one category, and in all.
const (
	MaxStatTraining = 60
	MaxTraining     = 120
)

// Partner is what a player has made of their partner of one species.
type Partner struct {
	Name string `json:"name,omitempty"`
	// Trained has the points of training, by category.
	Trained map[string]int `json:"trained,omitempty"`
	// Moves are the learnt moves that the player has swapped in.
	Moves   []string `json:"moves,omitempty"`
	Ribbons int      `json:"ribbons"`
}

// Total is the training in all categories.
func (p Partner) Total() (points int) {
	for _, trained := range p.Trained {
		points += trained
	}
	return points
}

// Train adds as many points to a category as the caps allow, and returns how many that was.
func (p *Partner) Train(category string, points int) int {
	if points = min(points, MaxStatTraining-p.Trained[category], MaxTraining-p.Total()); points <= 0 {
		return 0
	}
	if p.Trained == nil {
		p.Trained = map[string]int{}
	}
	p.Trained[category] += points
	return points
}

// Training asks for a run to train a partner.
type Training struct {
	Species  string `json:"species"`
	Category string `json:"category"`
	Points   int    `json:"points"` // before the caps
}

// PartnerEdit changes a player's partner of one species. Empty fields change nothing.
type PartnerEdit struct {
	Species string    `json:"species"`
	Name    *string   `json:"name,omitempty"`
	Moves   *[]string `json:"moves,omitempty"`
	// Reset is a category whose training is given up.
	Reset string `json:"reset,omitempty"`
}

// train stores what a run adds to its partner, and returns that. A held run adds it once it is approved.
func (t *txn) train(r Run, seq int64) (points int) {
	if r.Training == nil || !r.Ranked() {
		return 0
	}
	partners := map[string]Partner{}
	t.loadTraining(r.Player.ID, r.Training.Species, partners)
	partner := partners[r.Training.Species]
	if points = partner.Train(r.Training.Category, r.Training.Points); points > 0 {
		t.exec(`INSERT INTO training (player, species, run_seq, category, points) VALUES ($1, $2, $3, $4, $5)`,
			r.Player.ID, r.Training.Species, seq, r.Training.Category, points)
	}
	if r.Held() {
		return 0
	}
	return points
}

// loadTraining adds up the runs that count, for one species or, with none, for all. It applies the caps again, since
// staff may have restored or approved a run after others took its room.
func (t *txn) loadTraining(player uuid.UUID, species string, partners map[string]Partner) {
	rows := t.rows(`SELECT g.species, g.category, g.points FROM training g CROSS JOIN runs r
		WHERE g.player = $1 AND ($2 = '' OR g.species = $2) AND r.seq = g.run_seq AND `+isShown+`
		ORDER BY g.species, g.run_seq`, player, species)
	for _, g := range collect(rows, func(g *Training) []any { return []any{&g.Species, &g.Category, &g.Points} }) {
		partner := partners[g.Species]
		partner.Train(g.Category, g.Points)
		partners[g.Species] = partner
	}
}

func (t *txn) loadPartners(player uuid.UUID, partners map[string]Partner) {
	type row struct {
		species, name, moves string
		ribbons              int
	}
	rows := t.rows(`SELECT species, name, moves, 0 FROM partners WHERE player = $1
		UNION ALL SELECT partner, '', '', count(*) FROM standings
		WHERE player = $1 AND ribbon = 1 AND voided = '' GROUP BY partner`, player)
	for _, r := range collect(rows, func(r *row) []any { return []any{&r.species, &r.name, &r.moves, &r.ribbons} }) {
		partner := partners[r.species]
		partner.Name += r.name
		partner.Moves = append(partner.Moves, strings.Fields(r.moves)...)
		partner.Ribbons += r.ribbons
		partners[r.species] = partner
	}
	t.loadTraining(player, "", partners)
}

func (t *txn) editPartner(player uuid.UUID, e PartnerEdit) {
	set := func(column, value string) {
		t.exec(`INSERT INTO partners (player, species, `+column+`) VALUES ($1, $2, $3)
			ON CONFLICT (player, species) DO UPDATE SET `+column+` = $3`, player, e.Species, value)
	}
	if e.Name != nil {
		set("name", *e.Name)
	}
	if e.Moves != nil {
		set("moves", strings.Join(*e.Moves, " "))
	}
	if e.Reset != "" {
		t.exec(`DELETE FROM training WHERE player = $1 AND species = $2 AND category = $3`, player, e.Species, e.Reset)
	}
}
