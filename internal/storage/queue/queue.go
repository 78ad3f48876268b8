// Package queue lets rooms use the store without blocking: only Open, Login and Close wait for the disk or database.
//
// Writes are committed in the order given, many to a transaction. While the database is down they
// wait in a spool file, and are retried until they are stored, by the next process if need be.
package queue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contesthall/contesthall/internal/storage/diskspace"
	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// Errors for work that the queue did not accept.
var (
	ErrBusy   = errors.New("too many lookups are waiting")
	ErrClosed = errors.New("the write queue is closed")
)

// Options configures a queue. The zero value spools in memory.
type Options struct {
	Dir string // the folder for the spool
	Log *slog.Logger
	// FreeSpace is [diskspace.Free], except in tests.
	FreeSpace func(dir string) int64
	// Publish, if set, is called after the commit with each run and contest that was stored, in commit order.
	// That includes those found in the spool. It runs on the writer's goroutine, and must not block.
	Publish func(events.Event)
}

// Result is the answer to a write.
type Result struct {
	// Pending reports that the write is not stored yet, and the Outcome is empty. Another Result follows when it is.
	Pending bool
	// InMemory reports that a pending write is not on the disk either, so stopping would lose it.
	InMemory bool
	store.Outcome
}

// Done receives a write's results on the writer's goroutine, and must not block. It may be nil.
type Done func(Result)

// Status describes the queue, for health checks and metrics.
type Status struct {
	Away    bool // the database is not taking writes
	Pending int  // writes not stored yet
	// PendingTournaments is how many of them change a tournament.
	PendingTournaments int
	// Full says that a result is not sure to reach the database or the spool, so nothing that has one may begin.
	Full bool
}

// Queue queues work for a store. Its methods may be called from any goroutine.
// Values given to it, their slices included, must not be changed afterwards.
type Queue struct {
	store   *store.Store
	options Options

	mu     sync.Mutex // guards inbox and closed, and sends on reads and slowReads
	inbox  []*write
	closed bool
	wake   chan struct{}

	reads, slowReads chan readJob

	down         atomic.Bool
	noRoom       atomic.Bool // the disk is all but full, or the reserve is not whole
	inMemory     atomic.Bool // a pending write could not be spooled
	repairWanted atomic.Bool
	pending      atomic.Int64
	tournaments  atomic.Int64 // of the pending writes
	retention    atomic.Int64 // a time.Duration
	marks        atomic.Pointer[[]store.Mark]
	waitingMarks atomic.Pointer[[]store.Mark] // not stored yet
	marksChanged chan struct{}                // signalled when a flag or a sanction has been written
	followMark   atomic.Pointer[func(store.Mark)]
	sanctions    sanctionsCopy
	copies       copyFiles

	stop     context.CancelFunc
	workers  sync.WaitGroup
	closeErr error // what Close returns; set by the writer as it ends
}

// Open starts a queue, which first stores whatever an earlier process left in the spool. It waits a little for that,
// so that what the server reads as it starts is up to date.
// The caller closes the store, after closing the queue.
func Open(s *store.Store, o Options) (*Queue, error) { return open(s, s.Apply, o) }

func open(s *store.Store, apply applyFunc, o Options) (*Queue, error) {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	if o.FreeSpace == nil {
		o.FreeSpace = diskspace.Free
	}
	spool, recovered, err := openSpool(o.Dir, o.Log)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	q := &Queue{
		store: s, options: o, stop: stop,
		reads: make(chan readJob, readQueue), slowReads: make(chan readJob, readQueue),
		wake: make(chan struct{}, 1), marksChanged: make(chan struct{}, 1),
	}
	q.copies.taken = &spool.taken
	q.loadMarks()
	q.loadSanctions(recovered)
	if !s.Shared() { // No login asks again, and the file may be missing or older than a restored database.
		q.refreshSanctions(ctx)
	}
	w := newWriter(q, apply, spool, recovered)
	q.workers.Go(func() { q.closeErr = w.run(ctx) })
	q.workers.Go(func() { q.runPeriodicWork(ctx) })
	for range readWorkers {
		q.workers.Go(func() { serveReads(ctx, q.reads) })
	}
	q.workers.Go(func() { serveReads(ctx, q.slowReads) })
	if len(recovered) > 0 {
		select {
		case <-w.replayed:
		case <-time.After(slowCommit):
		}
	}
	return q, nil
}

// SetRetention says how long replays are kept from now on; see store.Prune. At first, and with 0, all are kept.
func (q *Queue) SetRetention(age time.Duration) { q.retention.Store(int64(age)) }

// SaveRun stores a run and pays its claim.
func (q *Queue) SaveRun(r store.Run, done Done) { q.submit(store.Change{Run: &r}, done) }

// SaveContest stores a contest and gives out its prizes.
func (q *Queue) SaveContest(c store.Contest, done Done) { q.submit(store.Change{Contest: &c}, done) }

// SaveTournament stores a change to a tournament, and gives out its prizes if that finishes it.
func (q *Queue) SaveTournament(t store.Tournament, done Done) {
	q.submit(store.Change{Tournament: &t}, done)
}

// SaveSeries stores a duel or a cup.
func (q *Queue) SaveSeries(s store.Series, done Done) { q.submit(store.Change{Series: &s}, done) }

// TryDaily asks for a try of the daily challenge, or gives one back.
func (q *Queue) TryDaily(t store.DailyTry, done Done) { q.submit(store.Change{DailyTry: &t}, done) }

// Give changes a balance. The one credit in the outcome names the player.
func (q *Queue) Give(g store.Gift, done Done) { q.submit(store.Change{Gift: &g}, done) }

// Buy makes a purchase, unless its outcome says that it was declined.
func (q *Queue) Buy(p store.Purchase, done Done) { q.submit(store.Change{Purchase: &p}, done) }

// Wear stores which item of a type a player has on.
func (q *Queue) Wear(w store.Wear, done Done) { q.submit(store.Change{Wear: &w}, done) }

// SavePreferences stores a player's choices.
func (q *Queue) SavePreferences(p store.Preferences, done Done) {
	q.submit(store.Change{Preferences: &p}, done)
}

// Mark sets or clears a player's flag.
func (q *Queue) Mark(m store.Mark, done Done) { q.submit(store.Change{Mark: &m}, done) }

// Report files a complaint about a player.
func (q *Queue) Report(r store.Report, done Done) { q.submit(store.Change{Report: &r}, done) }

// CloseReport closes one that is open.
func (q *Queue) CloseReport(c store.Closure, done Done) { q.submit(store.Change{Closure: &c}, done) }

// Ignore stores whether one player ignores another.
func (q *Queue) Ignore(i store.Ignore) { q.submit(store.Change{Ignore: &i}, nil) }

// LogStaff adds a line to the staff log.
func (q *Queue) LogStaff(a store.StaffAction) { q.submit(store.Change{StaffAction: &a}, nil) }

// Review approves, voids or restores results.
func (q *Queue) Review(r store.Review, done Done) { q.submit(store.Change{Review: &r}, done) }

// Boost starts or replaces a booster.
func (q *Queue) Boost(b store.Booster, done Done) { q.submit(store.Change{Booster: &b}, done) }

// SavePosition stores a hall's counter for sequential selection.
func (q *Queue) SavePosition(hall string, next int) {
	q.submit(store.Change{Position: &store.Position{Hall: hall, Next: next}}, nil)
}

// submit queues a change. After Close it calls done at once, with ErrClosed.
func (q *Queue) submit(c store.Change, done Done) {
	c.ID, c.At = store.NewID(), time.Now().UTC()
	w := &write{change: c, done: done}
	if changesSanctions(c) && c.Validate() == nil {
		q.sanctions.expect(c)
	}
	q.mu.Lock()
	closed := q.closed
	if !closed {
		q.inbox = append(q.inbox, w)
		q.countPending(c, 1)
	}
	q.mu.Unlock()
	if closed {
		q.options.Log.Error("a write came after the store was closed", "change", describe(c))
		q.answer(w, Result{Outcome: store.Outcome{Err: ErrClosed}})
		return
	}
	signal(q.wake)
}

func (q *Queue) countPending(c store.Change, by int64) {
	q.pending.Add(by)
	if c.Tournament != nil {
		q.tournaments.Add(by)
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (q *Queue) takeInbox() []*write {
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := q.inbox
	q.inbox = nil
	return taken
}

func (q *Queue) answer(w *write, r Result) {
	if w.done != nil {
		defer q.logPanic()
		w.done(r)
	}
}

// logPanic, deferred around a callback, keeps a panic in one room from stopping everyone's writes.
func (q *Queue) logPanic() {
	if p := recover(); p != nil {
		q.options.Log.Error("a store callback panicked", "panic", p)
	}
}

// Shared reports whether other servers may be writing to the database.
func (q *Queue) Shared() bool { return q.store.Shared() }

// Status reports whether writes are being stored, and how many are waiting.
func (q *Queue) Status() Status {
	away := q.down.Load()
	full := away && q.inMemory.Load() || q.noRoom.Load() && (away || !q.store.Shared())
	return Status{Away: away, Pending: int(q.pending.Load()), PendingTournaments: int(q.tournaments.Load()), Full: full}
}

// Close stores or spools every queued write, answers every queued read, and ends the queue's goroutines.
// It fails only if some write could be neither stored nor spooled.
func (q *Queue) Close() error {
	q.mu.Lock()
	if !q.closed {
		q.closed = true
		close(q.reads)
		close(q.slowReads)
	}
	q.mu.Unlock()
	q.stop()
	q.workers.Wait()
	return q.closeErr
}
