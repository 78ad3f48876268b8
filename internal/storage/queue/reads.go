package queue

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	readWorkers   = 2
	readQueue     = 1024
	readTimeout   = 3 * time.Second // from when the read was queued
	loginWait     = 3 * time.Second
	downLoginWait = 500 * time.Millisecond

	marksEvery = time.Minute
	// sharedMarksEvery is for a database that other servers write to.
	sharedMarksEvery = 10 * time.Second
	pruneEvery       = 6 * time.Hour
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

// Login creates or renames the player and returns their profile, which includes every earlier write that is not
// pending, and brings the sanctions up to date.
// It waits for up to three seconds, so call it from the connection's goroutine.
// If the profile cannot be read, it returns what LastKnown does.
func (q *Queue) Login(ctx context.Context, p store.Player) store.Profile {
	ctx, cancel := context.WithTimeout(ctx, loginWait)
	defer cancel()
	results := make(chan Result, 2)
	q.submit(store.Change{Visit: &p}, func(r Result) { results <- r })
	var backdated []store.Award
	select {
	case r := <-results:
		backdated = r.For(p.ID).Medals
		if r.Pending { // Reads may still work, as they do when the disk is full.
			ctx, cancel = context.WithTimeout(ctx, downLoginWait)
			defer cancel()
		}
	case <-ctx.Done():
	}
	waiting := *q.waitingMarks.Load()
	profile, err := q.store.Profile(ctx, p.ID, time.Now())
	if err != nil {
		profile = q.LastKnown(p)
	} else if q.store.Shared() {
		q.checkSanctions(ctx)
	}
	profile.Player, profile.Backdated = p, backdated
	profile.ApplyMarks(waiting)
	return profile
}

// LastKnown returns a Fallback profile, with only the player's flags, as last read. It makes no query.
func (q *Queue) LastKnown(p store.Player) store.Profile {
	profile := store.NewProfile(p)
	profile.Fallback = true
	profile.ApplyMarks(*q.marks.Load())
	profile.ApplyMarks(*q.waitingMarks.Load())
	return profile
}

// LastKnownOf is LastKnown for someone of whom only the name or only the UUID is given.
func (q *Queue) LastKnownOf(p store.Player) store.Profile {
	for _, m := range *q.marks.Load() {
		if p.ID == uuid.Nil && strings.EqualFold(m.Player.Name, p.Name) || p.ID != uuid.Nil && m.Player.ID == p.ID {
			return q.LastKnown(m.Player)
		}
	}
	return q.LastKnown(p)
}

// runPeriodicWork refreshes the copies of the flags and sanctions, and deletes old replays, until ctx ends.
func (q *Queue) runPeriodicWork(ctx context.Context) {
	refresh := func() {
		q.refreshSanctions(ctx)
		q.refreshMarks(ctx)
	}
	refresh()
	every := marksEvery
	if q.store.Shared() {
		every = sharedMarksEvery
	}
	others, marks, prune := time.NewTicker(sanctionsEvery), time.NewTicker(every), time.NewTimer(time.Minute)
	defer others.Stop()
	defer marks.Stop()
	defer prune.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-marks.C:
			refresh()
		case <-q.marksChanged:
			refresh()
		case <-others.C:
			q.checkSanctions(ctx)
		case <-prune.C:
			q.prune(ctx)
			prune.Reset(pruneEvery)
		}
	}
}

func (q *Queue) prune(ctx context.Context) {
	retention := time.Duration(q.retention.Load())
	if retention <= 0 {
		return
	}
	switch dropped, err := q.store.Prune(ctx, retention, time.Now()); {
	case err != nil && ctx.Err() == nil:
		q.options.Log.Warn("old replays were not dropped", "error", err)
	case dropped > 0:
		q.options.Log.Info("dropped old replays", "count", dropped)
	}
}
