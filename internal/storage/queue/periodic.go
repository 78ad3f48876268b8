package queue

import (
	"context"
	"time"
)

const (
	marksEvery = time.Minute
	// sharedMarksEvery is for a database that other servers write to.
	sharedMarksEvery = 10 * time.Second
	pruneEvery       = 6 * time.Hour
)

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
			q.saveCopies()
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
