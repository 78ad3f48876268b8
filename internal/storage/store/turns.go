package store

import (
	"database/sql"
	"encoding/json"
)

// Turn is what one round of a contest gave a contestant. A standing's turns and vote points add up to its appeal.
type Turn struct {
	Round int `json:"round"` // from 1
	// Move and Category are ids. They are empty if no move was picked.
	Move     string `json:"move"`
	Category string `json:"category"`
	// Points is what the move earned by itself, after any combo or repeat.
	Points int  `json:"points"`
	Combo  bool `json:"combo,omitempty"`
	Repeat bool `json:"repeat,omitempty"`
	// Judge is their part of what the category's judge gave to so many Sharers.
	Judge   int `json:"judge"`
	Sharers int `json:"sharers"`
	Crowd   int `json:"crowd,omitempty"`
	// Jam is what their own jam won from the performer before, or if negative lost to a guard.
	Jam int `json:"jam,omitempty"`
	// Jammed is what their guard won from the next performer, or if negative what that one's jam took.
	Jammed int `json:"jammed,omitempty"`
}

// Total is what the round added to the appeal.
func (t Turn) Total() int { return t.Points + t.Judge + t.Crowd + t.Jam + t.Jammed }

// encodeTurns gives the column turns, which is empty for none.
func (t *txn) encodeTurns(turns []Turn) string {
	if len(turns) == 0 {
		return ""
	}
	encoded, err := json.Marshal(turns)
	t.fail(err)
	return string(encoded)
}

// loadTurns completes a contest that has been read.
func (t *txn) loadTurns(c *Contest) {
	if t.beforeReviews {
		return
	}
	line := 0
	t.rows(`SELECT s.turns FROM contests c JOIN standings s ON s.contest_seq = c.seq
		WHERE c.id = $1 ORDER BY s.place, s.line`, c.ID).each(func(r *sql.Rows) error {
		var encoded []byte
		err := r.Scan(&encoded)
		if err == nil && len(encoded) > 0 {
			err = json.Unmarshal(encoded, &c.Standings[line].Turns)
		}
		line++
		return err
	})
}
