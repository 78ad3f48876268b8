package store

import (
	"context"
	"time"
)

const occurrencesTable = "occurrences"

// occurrencesKept is how many of each schedule's are remembered. It is a count, so that no wrong clock can forget one.
const occurrencesKept = 1000

// ScheduleStep is an announcement of one occurrence of a schedule, or its opening.
type ScheduleStep struct {
	Schedule string
	// At is the time of the occurrence, and Due that of the step. A finished step finishes those due before it too.
	At, Due time.Time
	// Server differs for each process.
	Server string
}

// StepClaim is the answer to ClaimStep.
type StepClaim int

// The answers.
const (
	StepGranted  StepClaim = iota // do the step, and then call FinishStep
	StepReserved                  // for another server, which may have stopped; ask again
	StepFinished
)

// ClaimStep asks to do a step. The server that claims an occurrence first keeps it, until it has left a step
// unfinished for as long as grace.
func (s *Store) ClaimStep(
	ctx context.Context, step ScheduleStep, now time.Time, grace time.Duration,
) (claim StepClaim, err error) {
	err = s.write(ctx, func(t *txn) {
		var server string
		var claimed, finished time.Time
		known := t.rows(`SELECT server, claimed, finished FROM occurrences WHERE schedule = $1 AND at = $2`,
			step.Schedule, step.At).into(&server, millis{&claimed}, millis{&finished})
		inGrace := grace > 0 && (now.Before(claimed.Add(grace)) || now.Before(step.Due.Add(grace)))
		switch {
		case known && !finished.Before(step.Due.Truncate(time.Millisecond)):
			claim = StepFinished
		case known && server != step.Server && inGrace:
			claim = StepReserved
		default:
			t.exec(`INSERT INTO occurrences (schedule, at, server, claimed, finished) VALUES ($1, $2, $3, $4, 0)
				ON CONFLICT (schedule, at) DO UPDATE SET server = excluded.server, claimed = excluded.claimed`,
				step.Schedule, step.At, step.Server, now)
		}
	})
	return claim, err
}

// FinishStep records a step as done and queues its announcements, unless it was done already.
func (s *Store) FinishStep(ctx context.Context, step ScheduleStep, now time.Time, announcements ...Delivery) error {
	return s.write(ctx, func(t *txn) {
		if t.exec(`UPDATE occurrences SET finished = $3 WHERE schedule = $1 AND at = $2 AND finished < $3`,
			step.Schedule, step.At, step.Due) == 0 {
			return
		}
		for _, d := range announcements {
			t.enqueue(d, 0, now)
		}
		t.exec(`DELETE FROM occurrences WHERE schedule = $1 AND at <=
			(SELECT at FROM occurrences WHERE schedule = $1 AND at <= $2 ORDER BY at DESC LIMIT 1 OFFSET $3)`,
			step.Schedule, step.At, occurrencesKept)
	})
}
