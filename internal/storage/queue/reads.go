package queue

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	readWorkers = 2
	readQueue   = 1024
	readTimeout = 3 * time.Second // from when the read was queued
)

// Read queues a query, and calls done with its answer on a worker goroutine; done must not block.
// If Read returns ErrBusy or ErrClosed, done is never called.
// A read sees every write whose result has been given, but perhaps not those still queued.
func Read[T any](q *Queue, query func(context.Context, *store.Store) (T, error), done func(T, error)) error {
	return enqueueRead(q, q.reads, query, done)
}

// ReadSlowly is Read for a query that can take seconds, such as an open season's standings. Those have one worker of
// their own, so that they hold up only each other.
func ReadSlowly[T any](q *Queue, query func(context.Context, *store.Store) (T, error), done func(T, error)) error {
	return enqueueRead(q, q.slowReads, query, done)
}

type readJob func(context.Context)

func enqueueRead[T any](
	q *Queue, jobs chan<- readJob, query func(context.Context, *store.Store) (T, error), done func(T, error),
) error {
	deadline := time.Now().Add(readTimeout)
	job := func(ctx context.Context) {
		defer q.logPanic()
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		done(query(ctx, q.store))
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return ErrClosed
	}
	select {
	case jobs <- job:
		return nil
	default:
		return ErrBusy
	}
}

func serveReads(ctx context.Context, jobs <-chan readJob) {
	for job := range jobs {
		job(context.WithoutCancel(ctx))
	}
}

// Calendar is the store's.
func (q *Queue) Calendar() store.Calendar { return q.store.Calendar() }

// Profile reads a player's profile again, as Read does.
func (q *Queue) Profile(player uuid.UUID, done func(store.Profile, error)) error {
	return Read(q, func(ctx context.Context, s *store.Store) (store.Profile, error) {
		return s.Profile(ctx, player, time.Now())
	}, done)
}
