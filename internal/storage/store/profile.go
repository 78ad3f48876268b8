package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Profile is everything that a room needs to know about a player. Its maps are never nil.
type Profile struct {
	Player
	// Fallback reports that the database was down: only the flags are known, as last read.
	Fallback bool `json:"-"`
	// Namesake reports that another account logged in under this name first.
	Namesake bool `json:"-"`

	Partner      string `json:"partner"` // empty for a newcomer
	OffsetMS     *int   `json:"-"`       // nil until calibrated
	MusicMuted   bool   `json:"-"`
	PrefersBoard bool   `json:"-"`
	ScrollSpeed  int    `json:"-"` // in percent; 0 until set
	VIP          bool   `json:"-"`
	Op           bool   `json:"-"`
	Allowed      bool   `json:"-"`
	// Ignored are the players whose chat and messages this one does not want.
	Ignored []Player `json:"-"`

	// Possessions are what they have bought, and Owed is what their next purchase must pay back after a void.
	Possessions []Possession `json:"-"`
	Owed        int64        `json:"-"`
	// Partners has those that have a name, training or ribbons, by species.
	Partners map[string]Partner `json:"-"`

	// Flags has those that have no field above: roles and bindings.
	Flags []Flag `json:"-"`

	Balance         int64                 `json:"balance"`
	ContestsEntered int                   `json:"contests_entered"`
	ContestsWon     int                   `json:"contests_won"`
	Ribbons         []Ribbon              `json:"ribbons"`
	Achievements    []Achievement         `json:"achievements"`
	Boards          map[string]BoardStats `json:"boards"`

	// Medals has the highest in each game. Backdated are those that this login gave for earlier runs.
	Medals    map[string]Medal `json:"-"`
	Backdated []Award          `json:"-"`

	Day      Day            `json:"-"` // the day that PaidWins counts
	PaidWins map[string]int `json:"-"` // by game
}

// Ribbon is won by coming first in a category at a rank.
type Ribbon struct {
	Category string `json:"category"`
	Rank     string `json:"rank"`
	Count    int    `json:"count"`
}

// BoardStats sums up a player's runs on one board, not counting tests and refused runs.
type BoardStats struct {
	Game   string    `json:"game"`
	Label  string    `json:"label"`
	Plays  int       `json:"plays"`
	Wins   int       `json:"wins"`
	Best   Best      `json:"best"`   // zero until they score
	Recent []float64 `json:"recent"` // the last ten scores, oldest first
}

// Best is a player's best run. Boards are ordered by score, then points, then the lower tie-break, then the shorter
// time.
type Best struct {
	RunID      string  `json:"run"`
	Score      float64 `json:"score"`
	Points     int     `json:"points"`
	DurationMS int64   `json:"duration_ms"`
	// TieBreakMS is nil for a run that has none, which ranks below an equal run that has one.
	TieBreakMS *int `json:"tie_break_ms,omitempty"`
}

// NewProfile returns a newcomer's profile.
func NewProfile(p Player) Profile {
	return Profile{
		Player: p, Ribbons: []Ribbon{}, Achievements: []Achievement{},
		Boards: map[string]BoardStats{}, PaidWins: map[string]int{}, Partners: map[string]Partner{},
		Medals: map[string]Medal{},
	}
}

// PaidWinsOn returns the paid wins of a game on a day.
func (p *Profile) PaidWinsOn(game string, day Day) int {
	if day != p.Day {
		return 0
	}
	return p.PaidWins[game]
}

// Profile reads a player's profile, with the paid wins of the day of now.
func (s *Store) Profile(ctx context.Context, id uuid.UUID, now time.Time) (Profile, error) {
	p := NewProfile(Player{ID: id})
	p.Day = s.calendar.DayOf(now)
	if s.profileLock != nil {
		if err := s.profileLock.Acquire(ctx, 1); err != nil {
			return p, err
		}
		defer s.profileLock.Release(1)
	}
	err := s.read(ctx, func(t *txn) {
		row := t.rows(`SELECT name, partner, offset_ms, music_muted, prefers_board, scroll_speed,
			owed, balance, contests_entered, contests_won FROM players WHERE id = $1`, id)
		if !row.into(&p.Name, &p.Partner, &p.OffsetMS, &p.MusicMuted, &p.PrefersBoard, &p.ScrollSpeed,
			&p.Owed, &p.Balance, &p.ContestsEntered, &p.ContestsWon) {
			t.failNotFound("player", id.String())
		}
		var first uuid.UUID
		row = t.rows(`SELECT player FROM first_names WHERE name_key = $1`, strings.ToLower(p.Name))
		p.Namesake = row.into(&first) && first != id
		for _, m := range t.marks(`WHERE m.subject = $1`, id) {
			p.Mark(m)
		}
		ribbons := t.rows(`SELECT category, rank, wins FROM ribbons
			WHERE player = $1 ORDER BY category, earned, rank`, id)
		p.Ribbons = collect(ribbons, func(r *Ribbon) []any { return []any{&r.Category, &r.Rank, &r.Count} })
		p.Achievements, p.Ignored = t.achievementsOf(id), t.ignoredBy(id)
		p.Possessions = t.possessions(id)
		paidWins := t.rows(`SELECT game, wins FROM paid_wins WHERE player = $1 AND day = $2`, id, p.Day)
		paidWins.each(func(r *sql.Rows) error {
			var game string
			var wins int
			err := r.Scan(&game, &wins)
			p.PaidWins[game] = wins
			return err
		})
		t.loadPartners(id, p.Partners)
		t.loadBoardStats(id, p.Boards)
		p.Medals = t.medalsOf(id)
	})
	return p, err
}

func (t *txn) loadBoardStats(id uuid.UUID, boards map[string]BoardStats) {
	t.rows(`SELECT t.board, o.game, o.label, t.plays, t.wins, t.recent,
			COALESCE(b.run, ''), COALESCE(b.score, 0), COALESCE(b.points, 0), COALESCE(b.duration_ms, 0),
			NULLIF(b.tie_break_ms, `+noTieBreak+`)
		FROM tallies t JOIN boards o ON o.board = t.board
		LEFT JOIN bests b ON b.board = t.board AND b.period = $2 AND b.player = t.player
		WHERE t.player = $1`, id, AllTime).each(func(r *sql.Rows) error {
		var board, recent string
		var b BoardStats
		if err := r.Scan(&board, &b.Game, &b.Label, &b.Plays, &b.Wins, &recent,
			&b.Best.RunID, &b.Best.Score, &b.Best.Points, &b.Best.DurationMS, &b.Best.TieBreakMS); err != nil {
			return err
		}
		err := json.Unmarshal([]byte(recent), &b.Recent)
		boards[board] = b
		return err
	})
}
