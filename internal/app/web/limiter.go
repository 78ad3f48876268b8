package web

import (
	"context"
	"sync"
	"time"
)

// maxWait is how long a request waits for its turn.
const maxWait = 3 * time.Second

// limits bound one kind of work.
type limits struct {
	atOnce, waiting int
	// limit is the longest that one job may take.
	limit time.Duration
	// share is the part of all time that jobs may fill, once they have used up burst.
	share float64
	burst time.Duration
}

// limiter runs jobs within its limits, and refuses the rest.
type limiter struct {
	limits
	admitted, working chan struct{}
	wait              time.Duration

	mu sync.Mutex
	// paidUntil is when the work done so far will have been paid for in idle time.
	paidUntil time.Time
}

func newLimiter(given limits) *limiter {
	return &limiter{
		limits:   given,
		wait:     maxWait,
		admitted: make(chan struct{}, given.atOnce+given.waiting),
		working:  make(chan struct{}, given.atOnce),
	}
}

func (l *limiter) do(ctx context.Context, job func(context.Context) error) error {
	select {
	case l.admitted <- struct{}{}:
		defer func() { <-l.admitted }()
	default:
		return busy(time.Second)
	}
	select {
	case l.working <- struct{}{}:
		defer func() { <-l.working }()
	case <-time.After(l.wait):
		return busy(time.Second)
	case <-ctx.Done():
		return ctx.Err()
	}
	if owed := l.idleTimeOwed(); owed > 0 {
		return busy(owed)
	}
	defer l.charge(time.Now())
	ctx, cancel := context.WithTimeout(ctx, l.limit)
	defer cancel()
	return job(ctx)
}

func (l *limiter) cost(work time.Duration) time.Duration {
	return time.Duration(float64(work) / l.share)
}

func (l *limiter) idleTimeOwed() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.paidUntil.Sub(time.Now().Add(l.cost(l.burst)))
}

func (l *limiter) charge(started time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.paidUntil.Before(started) {
		l.paidUntil = started
	}
	l.paidUntil = l.paidUntil.Add(l.cost(time.Since(started)))
}
