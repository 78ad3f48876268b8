package store

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"
)

// refund undoes a purchase, once, and cancels what it has not sent.
func (t *txn) refund(purchase string, at time.Time) {
	var player uuid.UUID
	entry := Entry{Type: RefundEntry, Source: purchase, At: at}
	if !t.rows(`UPDATE purchases SET refunded = 1, worn = 0 WHERE id = $1 AND refunded = 0
		RETURNING player, item, price`, purchase).into(&player, &entry.Note, &entry.Points) {
		return
	}
	t.addLedgerEntry(player, entry)
	t.exec(`UPDATE players SET spent = spent - $2 WHERE id = $1`, player, entry.Points)
	t.exec(`UPDATE outbox SET state = 'sent', claim = '' WHERE purchase = $1 AND purchase <> ''`, purchase)
}

// refundIfNothingArrived is for a delivery that has failed for good. If another of its purchase may have arrived, an
// admin must decide.
func (t *txn) refundIfNothingArrived(delivery string, at time.Time) {
	var purchase string
	if t.rows(`SELECT purchase FROM outbox d WHERE id = $1 AND purchase <> '' AND NOT EXISTS (SELECT 1 FROM outbox o
		WHERE o.purchase = d.purchase AND o.purchase <> '' AND o.state IN ('sent', 'sending', 'held'))`, delivery).
		into(&purchase) {
		t.refund(purchase, at)
	}
}

// Refund undoes the purchase that an undelivered reward belongs to. It finds none while a part is being sent.
func (s *Store) Refund(ctx context.Context, delivery string, now time.Time) error {
	return s.write(ctx, func(t *txn) {
		var purchase string
		if !t.rows(`SELECT purchase FROM outbox d WHERE id IN ($1, $2) AND purchase <> '' AND state <> 'sent'
			AND NOT EXISTS (SELECT 1 FROM outbox o
				WHERE o.purchase = d.purchase AND o.purchase <> '' AND o.state = 'sending')`,
			delivery, strings.ToLower(delivery)).into(&purchase) {
			t.failNotFound("undelivered purchase", delivery)
		}
		t.refund(purchase, now)
	})
}

// returnItems refunds what a player has to wear, newest first, until they can pay what a void takes back.
func (t *txn) returnItems(player uuid.UUID, needed int64, at time.Time) {
	var purchase string
	for t.rows(`SELECT b.id FROM purchases b JOIN players p ON p.id = b.player
		WHERE b.player = $1 AND b.type <> $2 AND b.refunded = 0 AND b.price > 0 AND p.balance - p.owed < $3
		ORDER BY b.at DESC, b.id LIMIT 1`, player, RewardItem, needed).into(&purchase) {
		t.refund(purchase, at)
	}
}

// oweForRewards follows a change to a player's void_shortfall. They owe as much of it as they had spent.
func (t *txn) oweForRewards(player uuid.UUID, before, after int64) {
	var spent, owed int64
	t.rows(`SELECT spent, owed FROM players WHERE id = $1`, player).into(&spent, &owed)
	owed = min(after, owed+max(0, min(after-before, spent-owed)))
	t.exec(`UPDATE players SET owed = $2 WHERE id = $1`, player, owed)
}
