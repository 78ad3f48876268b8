package store

import (
	"context"
	"strings"
	"time"
)

// DeliveryState is the state of a delivery in the outbox.
type DeliveryState string

// The states. Failed and Held deliveries stay so until an admin resends or dismisses them.
const (
	Waiting DeliveryState = "waiting"
	Sending DeliveryState = "sending"
	Sent    DeliveryState = "sent"
	Failed  DeliveryState = "failed"
	Held    DeliveryState = "held"   // it may or may not have arrived
	Parked  DeliveryState = "parked" // until its player is on the target, without holding up the others
)

const (
	// Lease is how long a sender may spend on a delivery before it is assumed to have crashed.
	Lease = time.Minute
	// MaxDelay is the longest that a delivery may be postponed.
	// A due time further ahead is ignored, since it means that the clock has been set back.
	MaxDelay = time.Hour
	// MaxParked is how long a delivery waits for its player. It is less than the 37 days after which another account
	// can take a name that was given up.
	MaxParked = 30 * 24 * time.Hour
)

// Queued is a delivery in the outbox.
type Queued struct {
	Delivery
	Points   int64         `json:"points"` // what its player was credited along with it
	State    DeliveryState `json:"state"`
	Attempts int           `json:"attempts"`
	Due      time.Time     `json:"due"` // of the next attempt, or the end of the lease or of being parked
	Problem  string        `json:"problem,omitempty"`
	Created  time.Time     `json:"created"`
	claim    string
}

const selectQueued = `SELECT id, kind, target, player, body, repeatable, points,
	state, attempts, due, problem, created FROM outbox `

func (q *Queued) fields() []any {
	return []any{&q.ID, &q.Kind, &q.Target, &q.Player, &q.Body, &q.Repeatable, &q.Points, &q.State, &q.Attempts,
		millis{&q.Due}, &q.Problem, millis{&q.Created}}
}

func (t *txn) enqueue(d Delivery, points int64, at time.Time) {
	state, due := Waiting, time.UnixMilli(0)
	if d.Parked {
		state, due = Parked, at.Add(MaxParked)
	}
	t.exec(`INSERT INTO outbox (id, kind, target, player, body, repeatable, points, state, due, created)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		d.ID, d.Kind, d.Target, d.Player, d.Body, d.Repeatable, points, state, due, at)
}

// ParkedDeliveries lists a target's, oldest first.
func (s *Store) ParkedDeliveries(ctx context.Context, kind, target string) (all []Queued, err error) {
	err = s.read(ctx, func(t *txn) {
		const parked = `WHERE state <> 'sent' AND state = 'parked' AND kind = $1 AND target = $2 ORDER BY seq`
		all = collect(t.rows(selectQueued+parked, kind, target), (*Queued).fields)
	})
	return all, err
}

// Unpark makes deliveries due at once, in their old places in the queue. It leaves any that is no longer parked.
func (s *Store) Unpark(ctx context.Context, ids []string) error {
	return s.write(ctx, func(t *txn) {
		for _, id := range ids {
			t.exec(`UPDATE outbox SET state = 'waiting', attempts = 0, due = 0 WHERE id = $1 AND state = 'parked'`, id)
		}
	})
}

// ClaimDelivery durably marks a target's oldest open delivery as Sending and returns it, if its time has come.
// So a target gets one delivery at a time, in order, however many servers send. One whose lease
// has run out is claimed again if it is Repeatable, and otherwise Held.
func (s *Store) ClaimDelivery(ctx context.Context, kind, target string, now time.Time) (q Queued, ok bool, err error) {
	due := func(t *txn) bool {
		oldest := t.rows(selectQueued+`WHERE kind = $1 AND target = $2 AND state IN ('waiting', 'sending')
			ORDER BY seq LIMIT 1`, kind, target)
		return oldest.into(q.fields()...) && (!q.Due.After(now) || q.Due.After(now.Add(MaxDelay+Lease)))
	}
	// Looking first keeps an idle sender from taking the write lock.
	if err = s.read(ctx, func(t *txn) { ok = due(t) }); err != nil || !ok {
		return q, false, err
	}
	err = s.write(ctx, func(t *txn) {
		for ok = due(t); ok && q.State == Sending && !q.Repeatable; ok = due(t) {
			t.exec(`UPDATE outbox SET state = $2, problem = $3 WHERE id = $1`,
				q.ID, Held, "the server stopped while sending it")
		}
		if ok {
			q.State, q.Attempts, q.Due, q.claim = Sending, q.Attempts+1, now.Add(Lease), NewID()
			t.exec(`UPDATE outbox SET state = $2, attempts = $3, due = $4, claim = $5 WHERE id = $1`,
				q.ID, q.State, q.Attempts, q.Due, q.claim)
		}
	})
	return q, ok && err == nil, err
}

// SettleDelivery stores the State, Attempts, Due and Problem of a claimed delivery,
// unless it has since been claimed again. A purchase that has failed, with nothing delivered, is refunded.
func (s *Store) SettleDelivery(ctx context.Context, q Queued) error {
	return s.write(ctx, func(t *txn) {
		settled := t.exec(`UPDATE outbox SET state = $3, attempts = $4, due = $5, problem = $6, claim = ''
			WHERE id = $1 AND claim = $2 AND claim <> ''`,
			q.ID, q.claim, q.State, q.Attempts, q.Due, q.Problem)
		if settled > 0 && q.State == Failed {
			t.refundIfNothingArrived(q.ID, time.Now())
		}
	})
}

// Undelivered lists what has not been sent: failed and held deliveries first, then the queue, then the parked
// ones, each oldest first.
func (s *Store) Undelivered(ctx context.Context, page Page) (all []Queued, err error) {
	err = s.read(ctx, func(t *txn) {
		const unsent = `WHERE state <> 'sent' ORDER BY state = 'parked', state IN ('waiting', 'sending'), seq`
		all = collect(t.rows(selectQueued+unsent+page.clause()), (*Queued).fields)
	})
	return all, err
}

// CountUndelivered counts the deliveries in each state but Sent.
func (s *Store) CountUndelivered(ctx context.Context) (map[DeliveryState]int, error) {
	type stateCount struct {
		state DeliveryState
		count int
	}
	counts := map[DeliveryState]int{}
	err := s.read(ctx, func(t *txn) {
		for _, c := range collect(t.rows(`SELECT state, count(*) FROM outbox WHERE state <> 'sent' GROUP BY state`),
			func(c *stateCount) []any { return []any{&c.state, &c.count} }) {
			counts[c.state] = c.count
		}
	})
	return counts, err
}

// Resend makes an undelivered reward due at once, under the same id.
func (s *Store) Resend(ctx context.Context, id string) error { return s.resolve(ctx, id, Waiting) }

// Dismiss counts an undelivered reward as sent.
func (s *Store) Dismiss(ctx context.Context, id string) error { return s.resolve(ctx, id, Sent) }

func (s *Store) resolve(ctx context.Context, id string, state DeliveryState) error {
	return s.write(ctx, func(t *txn) {
		if t.exec(`UPDATE outbox SET state = $3, attempts = 0, due = 0, claim = ''
			WHERE id IN ($1, $2) AND state IN ('failed', 'held', 'waiting', 'parked')`,
			id, strings.ToLower(id), state) == 0 {
			t.failNotFound("undelivered reward", id)
		}
	})
}

// ResendFailed queues every failed delivery again and returns how many. Held ones stay held.
func (s *Store) ResendFailed(ctx context.Context) (n int64, err error) {
	err = s.write(ctx, func(t *txn) {
		n = t.exec(`UPDATE outbox SET state = 'waiting', attempts = 0, due = 0
			WHERE state <> 'sent' AND state = 'failed'`)
	})
	return n, err
}
