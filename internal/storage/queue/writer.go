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
	spoolBatch     = 25              // small, since a batch is spooled whole or not at all, and the disk may be full
	slowCommit     = 2 * time.Second // after this long, the waiting writes are spooled and reported as pending
	attemptTimeout = 15 * time.Second
	closeTimeout   = 5 * time.Second // for a commit under way at Close
	firstRetry     = 250 * time.Millisecond
	slowestRetry   = 5 * time.Second
)

type applyFunc func(context.Context, ...store.Change) ([]store.Outcome, error)

// write is a change that is not stored yet.
type write struct {
	change   store.Change
	done     Done
	reported bool // done has been given a Pending result
	spooled  bool
}

// attempt is the result of one try at a commit.
type attempt struct {
	outcomes []store.Outcome
	err      error
}

// writer is the state of the goroutine that handles writes. Commits run on another, one at a time,
// so that writes are still spooled and answered while the database hangs.
type writer struct {
	*Queue
	apply   applyFunc
	spool   *spool
	backlog []*write      // not stored yet, oldest first
	delay   time.Duration // before the next retry
	// replayed is signalled whenever the backlog is empty, or the database has refused it.
	replayed chan struct{}
}

func newWriter(q *Queue, apply applyFunc, s *spool, recovered []store.Change) *writer {
	w := &writer{Queue: q, apply: apply, spool: s, replayed: make(chan struct{}, 1)}
	for _, c := range recovered {
		w.backlog = append(w.backlog, &write{change: c, reported: true, spooled: true})
		q.countPending(c, 1)
	}
	w.shareWaitingMarks()
	if len(recovered) > 0 {
		q.options.Log.Info("storing results that were pending", "count", len(recovered))
	}
	return w
}

func (w *writer) run(ctx context.Context) error {
	for {
		closing := ctx.Err() != nil
		w.receive()
		if len(w.backlog) == 0 {
			if closing {
				return w.closeFolder()
			}
			signal(w.replayed)
			select {
			case <-w.wake:
			case <-ctx.Done():
			}
		} else if !w.commit(ctx) {
			if ctx.Err() != nil {
				return w.shutDown()
			}
			signal(w.replayed)
			w.backOff(ctx)
		}
	}
}

// receive moves valid writes from the inbox to the backlog.
func (w *writer) receive() {
	writes := w.takeInbox()
	for _, item := range writes {
		if err := item.change.Validate(); err != nil {
			w.finish(item, store.Outcome{Err: err})
		} else if item.change.Visit != nil && w.down.Load() {
			// A login need not be kept: the player's first stored result also creates their row.
			w.countPending(item.change, -1)
			w.answer(item, Result{Pending: true})
		} else {
			w.backlog = append(w.backlog, item)
		}
	}
	if repair := w.repairWanted.Swap(false); w.down.Load() && (repair || len(writes) > 0) {
		w.spoolBacklog()
	} else if repair {
		w.repairFolder()
	}
}

// commit tries to store the oldest writes, and reports whether it did.
func (w *writer) commit(ctx context.Context) bool {
	changes := make([]store.Change, min(len(w.backlog), maxBatch))
	for i := range changes {
		changes[i] = w.backlog[i].change
	}
	a := w.applyBatch(ctx, changes)
	if a.err != nil {
		w.markDown(a.err)
		return false
	}
	if w.down.Swap(false) {
		w.options.Log.Info("the database is back", "pending", len(w.backlog))
	}
	w.delay = 0
	batch := slices.Clone(w.backlog[:len(changes)])
	w.backlog = slices.Delete(w.backlog, 0, len(changes))
	w.shareWaitingMarks()
	for i, item := range batch {
		w.finish(item, a.outcomes[i])
	}
	if !slices.ContainsFunc(w.backlog, func(item *write) bool { return item.spooled }) {
		w.spool.clear()
	}
	return true
}

// applyBatch runs one transaction, and goes on receiving writes while it waits.
func (w *writer) applyBatch(ctx context.Context, changes []store.Change) attempt {
	attemptCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), attemptTimeout)
	defer cancel()
	finished := make(chan attempt, 1)
	go func() {
		outcomes, err := w.apply(attemptCtx, changes...)
		finished <- attempt{outcomes, err}
	}()
	slow := time.NewTimer(slowCommit)
	defer slow.Stop()
	for closing := ctx.Done(); ; {
		select {
		case a := <-finished:
			return a
		case <-slow.C:
			w.markDown(fmt.Errorf("no answer in %v", slowCommit))
		case <-w.wake:
			w.receive()
		case <-closing:
			closing = nil
			defer time.AfterFunc(closeTimeout, cancel).Stop()
		}
	}
}

// backOff waits before a retry, longer each time, and spools the writes that arrive meanwhile.
func (w *writer) backOff(ctx context.Context) {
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

// markDown notes that the database is not taking writes, and spools the backlog.
func (w *writer) markDown(cause error) {
	if !w.down.Swap(true) {
		w.options.Log.Error("the database is not taking writes; results are pending until it does",
			"database", w.store.String(), "error", cause)
	}
	w.spoolBacklog()
}

// spoolBacklog spools the writes that are not spooled, and only then says that they are pending.
func (w *writer) spoolBacklog() {
	w.repairFolder()
	failed := false
	for batch := range slices.Chunk(w.unspooled(), spoolBatch) {
		if failed = !w.spool.add(batch); failed {
			break
		}
		for _, item := range batch {
			item.spooled = true
		}
	}
	w.inMemory.Store(failed)
	w.shareWaitingMarks()
	for _, item := range w.backlog {
		if !item.reported {
			item.reported = true
			w.answer(item, Result{Pending: true, InMemory: !item.spooled})
		}
	}
}

func (w *writer) unspooled() (writes []*write) {
	for _, item := range w.backlog {
		if !item.spooled && item.change.Visit == nil {
			writes = append(writes, item)
		}
	}
	return writes
}

// finish reports a write that is stored, or that never can be.
func (w *writer) finish(item *write, outcome store.Outcome) {
	c := item.change
	// An admin who mistypes a name is told so at once, and nothing needs keeping.
	if outcome.Err != nil && (item.reported || !errors.Is(outcome.Err, store.ErrNotFound)) {
		w.options.Log.Error("a write can never be stored", "change", describe(c), "error", outcome.Err)
		w.spool.reject(c, outcome.Err)
	}
	if changesSanctions(c) {
		w.sanctions.finish(c.ID)
	}
	if c.Mark != nil || changesSanctions(c) {
		signal(w.marksChanged)
	}
	w.countPending(c, -1)
	w.answer(item, Result{Outcome: outcome})
	w.publish(c, outcome)
}

// publish announces a run, contest or finished tournament that this change stored.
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
	case c.Tournament != nil && c.Tournament.State == store.Finished:
		w.options.Publish(events.TournamentFinished{Tournament: *c.Tournament})
	}
}

// shutDown spools the backlog for the next process, and fails if part of it could not be kept.
func (w *writer) shutDown() error {
	w.receive()
	w.spoolBacklog()
	lost := w.unspooled()
	for _, item := range lost {
		w.options.Log.Error("lost: neither the database nor the disk would take it", "change", describe(item.change))
	}
	err := w.closeFolder()
	if len(lost) > 0 {
		unsaved := fmt.Errorf("%d pending results could not be saved anywhere; the log lists them", len(lost))
		return errors.Join(unsaved, err)
	}
	return err
}

// describe sums up a change for the log, so that an admin can redo it by hand.
func describe(c store.Change) string {
	switch {
	case c.Run != nil && c.Run.Claim != nil:
		return fmt.Sprintf("run %s: %s claimed %d points for %s",
			c.Run.ID, c.Run.Player.Name, c.Run.Claim.Points, c.Run.Game)
	case c.Run != nil:
		return fmt.Sprintf("run %s: %s scored %.3f in %s", c.Run.ID, c.Run.Player.Name, c.Run.Score, c.Run.Game)
	case c.Contest != nil:
		text := fmt.Sprintf("contest %s in %s", c.Contest.ID, c.Contest.Hall)
		for _, s := range c.Contest.Standings {
			text += fmt.Sprintf("; place %d %s, %d points", s.Place, s.Name, s.Points)
		}
		return text
	case c.Tournament != nil:
		return fmt.Sprintf("tournament %s, %s: %s", c.Tournament.Name, c.Tournament.State, c.Tournament.Facts)
	case c.Purchase != nil:
		return fmt.Sprintf("%s buys %s for %d points", c.Purchase.Player.Name, c.Purchase.Item.ID, c.Purchase.Price)
	case c.Gift != nil:
		return fmt.Sprintf("%s gave %s %d points", c.Gift.By, c.Gift.To.Name, c.Gift.Points)
	case c.Mark != nil:
		return fmt.Sprintf("%s of %s set to %t", c.Mark.Flag, c.Mark.Player.Name, c.Mark.On)
	case c.Sanction != nil:
		return fmt.Sprintf("%s of %s by %s: %s",
			c.Sanction.Kind, c.Sanction.Player.Name, c.Sanction.By, c.Sanction.Reason)
	case c.Lift != nil:
		return fmt.Sprintf("%s of %s lifted", c.Lift.Kind, c.Lift.Player.Name)
	case c.Report != nil:
		return fmt.Sprintf("%s reported %s: %s", c.Report.Reporter.Name, c.Report.About.Name, c.Report.Words)
	case c.Review != nil:
		return fmt.Sprintf("%s of %s by %s",
			c.Review.Verdict, cmp.Or(c.Review.RunID, c.Review.Player.Name), c.Review.By)
	case c.StaffAction != nil:
		return fmt.Sprintf("staff log: %s gave /%s", c.StaffAction.By.Name, c.StaffAction.Command)
	}
	return "a login, booster or setting"
}
