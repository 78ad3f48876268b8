package queue

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	readWorkers   = 2
	readQueue     = 1024
	readTimeout   = 3 * time.Second // from when the read was queued
	loginWait     = 3 * time.Second
	awayLoginWait = 500 * time.Millisecond

	marksEvery = time.Minute
	pruneEvery = 6 * time.Hour
)

// Read queues a query, and calls done with its answer on a worker goroutine; done must not block.
// If Read returns ErrBusy or ErrClosed, done is never called.
// A read sees every write whose result has been given, but perhaps not those still queued.
func Read[T any](k *Queue, query func(context.Context, *store.Store) (T, error), done func(T, error)) error {
	deadline := time.Now().Add(readTimeout)
	job := func(ctx context.Context) {
		defer k.survivePanic()
		ctx, cancel := context.WithDeadline(ctx, deadline)
		defer cancel()
		done(query(ctx, k.store))
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closed {
		return ErrClosed
	}
	select {
	case k.reads <- job:
		return nil
	default:
		return ErrBusy
	}
}

func (k *Queue) serveReads(ctx context.Context) {
	for job := range k.reads {
		job(context.WithoutCancel(ctx))
	}
}

// Profile reads a player's profile again, as Read does.
func (k *Queue) Profile(player uuid.UUID, done func(store.Profile, error)) error {
	return Read(k, func(ctx context.Context, s *store.Store) (store.Profile, error) {
		return s.Profile(ctx, player, time.Now())
	}, done)
}

// Login creates or renames the player and returns their profile, with every earlier write in it unless those are pending.
// It waits, three seconds at most, so call it from the connection's goroutine.
// If the profile cannot be read, it returns the LastKnown.
func (k *Queue) Login(ctx context.Context, p store.Player) store.Profile {
	ctx, cancel := context.WithTimeout(ctx, loginWait)
	defer cancel()
	results := make(chan Result, 2)
	k.submit(store.Change{Visit: &p}, func(r Result) { results <- r })
	select {
	case r := <-results:
		if r.Pending { // Reading is still worth a try: a full disk allows it.
			ctx, cancel = context.WithTimeout(ctx, awayLoginWait)
			defer cancel()
		}
	case <-ctx.Done():
	}
	waiting := *k.waitingMarks.Load()
	profile, err := k.store.Profile(ctx, p.ID, time.Now())
	if err != nil {
		profile = k.LastKnown(p)
	}
	profile.Player = p
	applyMarks(&profile, waiting)
	return profile
}

// LastKnown is a Fallback profile: only the player's flags, as last read. It does not ask the database.
func (k *Queue) LastKnown(p store.Player) store.Profile {
	profile := store.NewProfile(p, time.Now())
	profile.Fallback = true
	applyMarks(&profile, *k.marks.Load())
	applyMarks(&profile, *k.waitingMarks.Load())
	return profile
}

// tend does the slow, periodic work.
func (k *Queue) tend(ctx context.Context) {
	k.refreshMarks(ctx)
	marks, prune := time.NewTicker(marksEvery), time.NewTimer(time.Minute)
	defer marks.Stop()
	defer prune.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-marks.C:
			k.refreshMarks(ctx)
		case <-k.marked:
			k.refreshMarks(ctx)
		case <-prune.C:
			k.prune(ctx)
			prune.Reset(pruneEvery)
		}
	}
}

func (k *Queue) prune(ctx context.Context) {
	retention := time.Duration(k.retention.Load())
	if retention <= 0 {
		return
	}
	switch dropped, err := k.store.Prune(ctx, retention, time.Now()); {
	case err != nil && ctx.Err() == nil:
		k.options.Log.Warn("old replays were not dropped", "error", err)
	case dropped > 0:
		k.options.Log.Info("dropped old replays", "count", dropped)
	}
}
