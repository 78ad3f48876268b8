// Package queue is the front of the store that halls use: no call but Login and Close waits for a disk or a database.
//
// Writes are committed in the order given, many to a transaction. While the database is away they
// wait in a spool file, and are retried until they are stored, by the next process if need be.
package queue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// Errors for work that the keeper did not take.
var (
	ErrBusy   = errors.New("too many lookups are waiting")
	ErrClosed = errors.New("the keeper is closed")
)

// Options configures a keeper. The zero value spools in memory.
type Options struct {
	Dir string // the folder for the spool
	Log *slog.Logger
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

// Done receives a write's results on the keeper's goroutine, and must not block. It may be nil.
type Done func(Result)

// Status describes the keeper, for health checks and metrics.
type Status struct {
	Away    bool // the database is not taking writes
	Pending int  // writes not stored yet
}

// Queue queues work for a store. Its methods may be called from any goroutine.
// Values given to it, their slices included, must not be changed afterwards.
type Queue struct {
	store   *store.Store
	options Options

	mu     sync.Mutex // guards inbox and closed, and sends on reads
	inbox  []*write
	closed bool
	wake   chan struct{}
	reads  chan func(context.Context)

	away         atomic.Bool
	pending      atomic.Int64
	retention    atomic.Int64 // a time.Duration
	marks        atomic.Pointer[[]store.Mark]
	waitingMarks atomic.Pointer[[]store.Mark] // not stored yet
	marked       chan struct{}                // a flag has changed

	stop    context.CancelFunc
	workers sync.WaitGroup
	lost    error // set by the writer as it ends
}

// Open starts a keeper, which first stores whatever an earlier process left in the spool.
// The store stays the caller's to close, after the keeper.
func Open(s *store.Store, o Options) (*Queue, error) { return open(s, s.Apply, o) }

func open(s *store.Store, apply applyFunc, o Options) (*Queue, error) {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	spool, left, err := openSpool(o.Dir, o.Log)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	k := &Queue{
		store: s, options: o, stop: stop,
		wake: make(chan struct{}, 1), marked: make(chan struct{}, 1), reads: make(chan func(context.Context), readQueue),
	}
	k.loadMarks()
	w := newWriter(k, apply, spool, left)
	k.workers.Go(func() { k.lost = w.run(ctx) })
	k.workers.Go(func() { k.tend(ctx) })
	for range readWorkers {
		k.workers.Go(func() { k.serveReads(ctx) })
	}
	return k, nil
}

// SetRetention says how long replays are kept from now on; see store.Prune. At first, and with 0, all are kept.
func (k *Queue) SetRetention(age time.Duration) { k.retention.Store(int64(age)) }

// SaveRun stores a run and pays its claim.
func (k *Queue) SaveRun(r store.Run, done Done) { k.submit(store.Change{Run: &r}, done) }

// SaveContest stores a contest and gives out its prizes.
func (k *Queue) SaveContest(c store.Contest, done Done) { k.submit(store.Change{Contest: &c}, done) }

// Give changes a balance. The one credit in the outcome names the player.
func (k *Queue) Give(g store.Gift, done Done) { k.submit(store.Change{Gift: &g}, done) }

// SavePreferences stores a player's choices.
func (k *Queue) SavePreferences(p store.Preferences, done Done) {
	k.submit(store.Change{Preferences: &p}, done)
}

// Mark sets or clears a player's flag.
func (k *Queue) Mark(m store.Mark, done Done) { k.submit(store.Change{Mark: &m}, done) }

// Boost starts or replaces a booster.
func (k *Queue) Boost(b store.Booster, done Done) { k.submit(store.Change{Booster: &b}, done) }

// SavePosition stores a hall's counter for sequential selection.
func (k *Queue) SavePosition(hall string, next int) {
	k.submit(store.Change{Position: &store.Position{Hall: hall, Next: next}}, nil)
}

// submit queues a change. After Close it calls done at once, with ErrClosed.
func (k *Queue) submit(c store.Change, done Done) {
	c.ID, c.At = store.NewID(), time.Now().UTC()
	w := &write{change: c, done: done}
	k.mu.Lock()
	closed := k.closed
	if !closed {
		k.inbox = append(k.inbox, w)
		k.pending.Add(1)
	}
	k.mu.Unlock()
	if closed {
		k.options.Log.Error("a write came after the store was closed", "change", describe(c))
		k.answer(w, Result{Outcome: store.Outcome{Err: ErrClosed}})
		return
	}
	signal(k.wake)
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (k *Queue) takeInbox() []*write {
	k.mu.Lock()
	defer k.mu.Unlock()
	taken := k.inbox
	k.inbox = nil
	return taken
}

func (k *Queue) answer(w *write, r Result) {
	if w.done != nil {
		defer k.survivePanic()
		w.done(r)
	}
}

// survivePanic, deferred around a callback, keeps one hall's fault from stopping everyone's writes.
func (k *Queue) survivePanic() {
	if p := recover(); p != nil {
		k.options.Log.Error("a store callback panicked", "panic", p)
	}
}

// Status reports how the writes stand.
func (k *Queue) Status() Status { return Status{Away: k.away.Load(), Pending: int(k.pending.Load())} }

// Close stores or spools every queued write, answers every queued read, and ends the keeper's goroutines.
// It fails only if some write could be neither stored nor spooled.
func (k *Queue) Close() error {
	k.mu.Lock()
	if !k.closed {
		k.closed = true
		close(k.reads)
	}
	k.mu.Unlock()
	k.stop()
	k.workers.Wait()
	return k.lost
}
