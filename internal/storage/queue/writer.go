package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	maxBatch       = 250
	spoolBatch     = 25              // small, since on a full disk a batch that does not fit is not kept at all
	patience       = 2 * time.Second // before a slow commit makes the waiting writes pending
	attemptTimeout = 15 * time.Second
	closeTimeout   = 5 * time.Second // for a commit under way at Close
	firstRetry     = 250 * time.Millisecond
	slowestRetry   = 5 * time.Second
)

type applyFunc func(context.Context, ...store.Change) ([]store.Outcome, error)

type write struct {
	change  store.Change
	done    Done
	told    bool // that it is pending
	spooled bool
}

type attempt struct {
	outcomes []store.Outcome
	err      error
}

// writer is the state of the keeper's goroutine. Commits run on another, one at a time,
// so that writes are still spooled and answered while the database hangs.
type writer struct {
	*Queue
	apply applyFunc
	spool *spool
	queue []*write // not stored yet, oldest first
	delay time.Duration
}

func newWriter(k *Queue, apply applyFunc, s *spool, left []store.Change) *writer {
	w := &writer{Queue: k, apply: apply, spool: s}
	for _, c := range left {
		w.queue = append(w.queue, &write{change: c, told: true, spooled: true})
	}
	w.shareWaitingMarks()
	if len(left) > 0 {
		k.pending.Add(int64(len(left)))
		k.options.Log.Info("storing results that were pending", "count", len(left))
	}
	return w
}

func (w *writer) run(ctx context.Context) error {
	for {
		closing := ctx.Err() != nil
		w.receive()
		if len(w.queue) == 0 {
			if closing {
				return w.spool.close()
			}
			select {
			case <-w.wake:
			case <-ctx.Done():
			}
		} else if !w.commit(ctx) {
			if ctx.Err() != nil {
				return w.abandon()
			}
			w.rest(ctx)
		}
	}
}

// receive moves the inbox to the queue.
func (w *writer) receive() {
	fresh := w.takeInbox()
	for _, item := range fresh {
		if err := item.change.Validate(); err != nil {
			w.finish(item, store.Outcome{Err: err})
		} else if item.change.Visit != nil && w.away.Load() {
			// Logins are not worth keeping: a player's first stored result creates them too.
			w.pending.Add(-1)
			w.answer(item, Result{Pending: true})
		} else {
			w.queue = append(w.queue, item)
		}
	}
	if len(fresh) > 0 && w.away.Load() {
		w.hold()
	}
}

// commit tries the front of the queue, and reports whether it was stored.
func (w *writer) commit(ctx context.Context) bool {
	changes := make([]store.Change, min(len(w.queue), maxBatch))
	for i := range changes {
		changes[i] = w.queue[i].change
	}
	a := w.await(ctx, changes)
	if a.err != nil {
		w.goAway(a.err)
		return false
	}
	if w.away.Swap(false) {
		w.options.Log.Info("the database is back", "pending", len(w.queue))
	}
	w.delay = 0
	batch := slices.Clone(w.queue[:len(changes)])
	w.queue = slices.Delete(w.queue, 0, len(changes))
	w.shareWaitingMarks()
	for i, item := range batch {
		w.finish(item, a.outcomes[i])
	}
	if !slices.ContainsFunc(w.queue, func(item *write) bool { return item.spooled }) {
		w.spool.clear()
	}
	return true
}

func (w *writer) await(ctx context.Context, changes []store.Change) attempt {
	attemptCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), attemptTimeout)
	defer cancel()
	finished := make(chan attempt, 1)
	go func() {
		outcomes, err := w.apply(attemptCtx, changes...)
		finished <- attempt{outcomes, err}
	}()
	slow := time.NewTimer(patience)
	defer slow.Stop()
	for closing := ctx.Done(); ; {
		select {
		case a := <-finished:
			return a
		case <-slow.C:
			w.goAway(fmt.Errorf("no answer in %v", patience))
		case <-w.wake:
			w.receive()
		case <-closing:
			closing = nil
			defer time.AfterFunc(closeTimeout, cancel).Stop()
		}
	}
}

// rest waits out the back-off, still spooling what arrives.
func (w *writer) rest(ctx context.Context) {
	w.delay = min(max(2*w.delay, firstRetry), slowestRetry)
	retry := time.NewTimer(w.delay)
	defer retry.Stop()
	for {
		select {
		case <-w.wake:
			w.receive()
		case <-retry.C:
			return
		case <-ctx.Done():
			return
		}
	}
}

func (w *writer) goAway(cause error) {
	if !w.away.Swap(true) {
		w.options.Log.Error("the database is not taking writes; results are pending until it does", "database", w.store.String(), "error", cause)
	}
	w.hold()
}

// hold spools the writes that are not spooled, and only then says that they are pending.
func (w *writer) hold() {
	for batch := range slices.Chunk(w.unspooled(), spoolBatch) {
		if !w.spool.add(batch) {
			break
		}
		for _, item := range batch {
			item.spooled = true
		}
	}
	w.shareWaitingMarks()
	for _, item := range w.queue {
		if !item.told {
			item.told = true
			w.answer(item, Result{Pending: true, InMemory: !item.spooled})
		}
	}
}

func (w *writer) unspooled() (fresh []*write) {
	for _, item := range w.queue {
		if !item.spooled && item.change.Visit == nil {
			fresh = append(fresh, item)
		}
	}
	return fresh
}

func (w *writer) finish(item *write, outcome store.Outcome) {
	c := item.change
	// An admin who mistypes a name is told so at once, and nothing needs keeping.
	if outcome.Err != nil && (item.told || !errors.Is(outcome.Err, store.ErrNotFound)) {
		w.options.Log.Error("a write can never be stored", "change", describe(c), "error", outcome.Err)
		w.spool.reject(c, outcome.Err)
	}
	if c.Mark != nil {
		signal(w.marked)
	}
	w.pending.Add(-1)
	w.answer(item, Result{Outcome: outcome})
	w.publish(c, outcome)
}

// publish announces a run or contest that this change stored.
func (w *writer) publish(c store.Change, outcome store.Outcome) {
	switch {
	case w.options.Publish == nil || outcome.Err != nil || outcome.Repeat:
	case c.Run != nil:
		run := *c.Run
		run.Finished, run.Replay, run.Material = cmp.Or(run.Finished, c.At), nil, nil
		w.options.Publish(events.RunFinished{Run: run, Credit: outcome.For(run.Player.ID)})
	case c.Contest != nil:
		contest := *c.Contest
		contest.Finished = cmp.Or(contest.Finished, c.At)
		w.options.Publish(events.ContestDecided{Contest: contest, Credits: outcome.Credits})
	}
}

// abandon leaves the queue to the next process.
func (w *writer) abandon() error {
	w.receive()
	w.hold()
	lost := w.unspooled()
	for _, item := range lost {
		w.options.Log.Error("lost: neither the database nor the disk would take it", "change", describe(item.change))
	}
	err := w.spool.close()
	if len(lost) > 0 {
		return errors.Join(fmt.Errorf("%d pending results could not be saved anywhere; the log lists them", len(lost)), err)
	}
	return err
}

// describe says enough about a change for an admin to make up for it.
func describe(c store.Change) string {
	switch {
	case c.Run != nil && c.Run.Claim != nil:
		return fmt.Sprintf("run %s: %s claimed %d points for %s", c.Run.ID, c.Run.Player.Name, c.Run.Claim.Points, c.Run.Game)
	case c.Run != nil:
		return fmt.Sprintf("run %s: %s scored %.3f in %s", c.Run.ID, c.Run.Player.Name, c.Run.Score, c.Run.Game)
	case c.Contest != nil:
		text := fmt.Sprintf("contest %s in %s", c.Contest.ID, c.Contest.Hall)
		for _, s := range c.Contest.Standings {
			text += fmt.Sprintf("; place %d %s, %d points", s.Place, s.Name, s.Points)
		}
		return text
	case c.Gift != nil:
		return fmt.Sprintf("%s gave %s %d points", c.Gift.By, c.Gift.To.Name, c.Gift.Points)
	case c.Mark != nil:
		return fmt.Sprintf("%s of %s set to %t", c.Mark.Flag, c.Mark.Player.Name, c.Mark.On)
	}
	return "a login, booster or setting"
}
