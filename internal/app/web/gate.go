package web

import (
	"context"
	"sync"
	"time"
)

// patience is how long a request waits for its turn.
const patience = 3 * time.Second

// allowance bounds one kind of work.
type allowance struct {
	atOnce, waiting int
	// limit is the longest that one job may take.
	limit time.Duration
	// share is the part of all time that jobs may fill, once they have used up burst.
	share float64
	burst time.Duration
}

// gate runs jobs within an allowance, and refuses the rest.
type gate struct {
	allowance
	admitted, working chan struct{}

	mu sync.Mutex
	// rested is when the work done so far will have been paid for in idle time.
	rested time.Time
}

func newGate(a allowance) *gate {
	return &gate{allowance: a, admitted: make(chan struct{}, a.atOnce+a.waiting), working: make(chan struct{}, a.atOnce)}
}

func (g *gate) do(ctx context.Context, job func(context.Context) error) error {
	select {
	case g.admitted <- struct{}{}:
		defer func() { <-g.admitted }()
	default:
		return busy(time.Second)
	}
	select {
	case g.working <- struct{}{}:
		defer func() { <-g.working }()
	case <-time.After(patience):
		return busy(time.Second)
	case <-ctx.Done():
		return ctx.Err()
	}
	if rest := g.restOwed(); rest > 0 {
		return busy(rest)
	}
	defer g.charge(time.Now())
	ctx, cancel := context.WithTimeout(ctx, g.limit)
	defer cancel()
	return job(ctx)
}

func (g *gate) cost(work time.Duration) time.Duration { return time.Duration(float64(work) / g.share) }

func (g *gate) restOwed() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.rested.Sub(time.Now().Add(g.cost(g.burst)))
}

func (g *gate) charge(started time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.rested.Before(started) {
		g.rested = started
	}
	g.rested = g.rested.Add(g.cost(time.Since(started)))
}

// recent keeps a reading for a second, so that many visitors cost the halls no more than one.
type recent[T any] struct {
	mu    sync.Mutex
	value T
	taken time.Time
}

func (r *recent[T]) get(read func() T) T {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Since(r.taken) >= time.Second {
		r.value = read()
		r.taken = time.Now()
	}
	return r.value
}
