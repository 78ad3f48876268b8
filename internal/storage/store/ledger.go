package store

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/google/uuid"
)

// EntryType says where points came from.
type EntryType string

// The types of ledger entry.
const (
	GameEntry    EntryType = "game"
	ContestEntry EntryType = "contest"
	AdminEntry   EntryType = "admin"
	ReviewEntry  EntryType = "review" // points that a void took back, or that undoing it returned

	TournamentEntry EntryType = "tournament"
	DailyEntry      EntryType = "daily"

	ShopEntry   EntryType = "shop"
	RefundEntry EntryType = "refund" // of a purchase
)

// Entry is a line of the ledger.
type Entry struct {
	Type    EntryType `json:"type"`
	Source  string    `json:"source"` // the id of the run, contest, tournament, gift or review
	Points  int64     `json:"points"`
	Balance int64     `json:"balance"` // after this entry
	Note    string    `json:"note"`    // the game, the category, or the admin's note
	By      string    `json:"by,omitempty"`
	At      time.Time `json:"at"`
}

// Ledger lists a player's entries, newest first.
func (s *Store) Ledger(ctx context.Context, player uuid.UUID, page Page) (entries []Entry, err error) {
	err = s.read(ctx, func(t *txn) {
		entries = collect(t.rows(`SELECT type, source, points, balance, note, author, at FROM ledger
			WHERE player = $1 ORDER BY seq DESC`+page.clause(), player), func(e *Entry) []any {
			return []any{&e.Type, &e.Source, &e.Points, &e.Balance, &e.Note, &e.By, millis{&e.At}}
		})
	})
	return entries, err
}

// addLedgerEntry appends an entry and returns the new balance. Nothing else changes a balance.
func (t *txn) addLedgerEntry(player uuid.UUID, e Entry) (balance int64) {
	t.rows(`UPDATE players SET balance = balance + $2 WHERE id = $1 RETURNING balance`, player, e.Points).into(&balance)
	t.exec(`INSERT INTO ledger (player, type, source, points, balance, note, author, at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		player, e.Type, e.Source, e.Points, balance, e.Note, e.By, e.At)
	return balance
}

func (t *txn) balance(player uuid.UUID) (balance int64) {
	t.rows(`SELECT balance FROM players WHERE id = $1`, player).into(&balance)
	return balance
}

func (t *txn) give(g Gift, id string, at time.Time) Credit {
	to := t.mustFind(g.To)
	points := max(g.Points, -t.balance(to.ID))
	entry := Entry{Type: AdminEntry, Source: id, Points: points, Note: g.Note, By: g.By, At: at}
	balance := t.addLedgerEntry(to.ID, entry)
	return Credit{Player: to, Points: points, Balance: balance}
}

// payClaim pays a run's claim, or says in credit why not.
func (t *txn) payClaim(r Run, credit *Credit) {
	if r.Kind == DailyRun && r.Refused == "" {
		t.payDaily(r, credit)
		return
	}
	player, day := r.Player.ID, t.calendar.DayOf(r.Finished)
	t.rows(`SELECT wins FROM paid_wins WHERE player = $1 AND day = $2 AND game = $3`,
		player, day, r.Game).into(&credit.PaidWins)
	switch {
	case !r.Won || r.Kind != FreePlay || r.Refused != "":
		credit.Unpaid = NotEligible
		return
	case credit.PaidWins >= r.Claim.DailyLimit:
		credit.Unpaid = DailyLimitReached
		return
	}
	credit.PaidWins++
	t.exec(`INSERT INTO paid_wins (player, day, game, wins) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player, day, game) DO UPDATE SET wins = excluded.wins`,
		player, day, r.Game, credit.PaidWins)
	credit.Multiplier = max(1, r.Claim.Multiplier, t.booster(player, r.Finished).Factor)
	credit.Points = int64(math.Round(float64(r.Claim.Points) * credit.Multiplier))
	entry := Entry{Type: GameEntry, Source: r.ID, Points: credit.Points, Note: r.Game, At: r.Finished}
	credit.Balance = t.addLedgerEntry(player, entry)
	for _, d := range r.Claim.Deliveries {
		t.enqueue(d, credit.Points, r.Finished)
	}
}

// Booster returns the largest booster that applies to a player now. Its Factor is 0 if there is none.
func (s *Store) Booster(ctx context.Context, player uuid.UUID, now time.Time) (b Booster, err error) {
	err = s.read(ctx, func(t *txn) { b = t.booster(player, now) })
	return b, err
}

func (t *txn) booster(player uuid.UUID, at time.Time) (b Booster) {
	t.rows(`SELECT player, factor, starts, ends, author FROM boosters
		WHERE player IN ($1, $2) AND starts <= $3 AND $3 < ends AND factor > 1
		ORDER BY factor DESC, ends DESC LIMIT 1`, player, uuid.Nil, at).
		into(&b.Player.ID, &b.Factor, millis{&b.From}, millis{&b.Until}, &b.By)
	return b
}

func (t *txn) saveBooster(b Booster, at time.Time) {
	if b.Player != (Player{}) {
		b.Player = t.mustFind(b.Player)
	}
	t.exec(`DELETE FROM boosters WHERE player = $1`, b.Player.ID)
	t.exec(`INSERT INTO boosters (player, factor, starts, ends, author) VALUES ($1, $2, $3, $4, $5)`,
		b.Player.ID, b.Factor, cmp.Or(b.From, at), b.Until, b.By)
}
