package rewards

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	maxAttempts  = 16
	firstRetry   = 5 * time.Second
	slowestRetry = 10 * time.Minute
	pollEvery    = 2 * time.Second
	sendTimeout  = 10 * time.Second // much shorter than store.Lease
	storeTimeout = 5 * time.Second
)

var errGone = errors.New("not sent, because Discord has refused this webhook; correct its URL and reload")

// Target is a place that deliveries go to. It prints without its address or secret.
type Target struct {
	Kind    Kind
	Name    string
	Address string // host:port for RCON, otherwise a URL
	Secret  string // the RCON password, or the key that signs webhooks
	// Refusals are words that make an RCON reply a failure, besides the usual ones.
	Refusals []string
	// Content has the words and names of a Discord announcement.
	Content *content.Snapshot
}

func (t Target) String() string { return string(t.Kind) + " " + t.Name }

// DialFunc opens a connection, as net.Dialer.DialContext does.
type DialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// Options configures a sender. Both fields may be nil.
type Options struct {
	Log  *slog.Logger
	Dial DialFunc
}

// Sender works through the outbox, with one goroutine for each target.
// Many servers may each run one on the same database.
type Sender struct {
	store  *store.Store
	log    *slog.Logger
	dial   DialFunc
	client *http.Client

	mu      sync.Mutex
	workers map[string]*worker // nil once closed
	running sync.WaitGroup
}

// worker is the goroutine of one target.
type worker struct {
	target Target // guarded by Sender.mu
	wake   chan struct{}
	stop   context.CancelFunc
	gone   atomic.Bool // as in sendResult, until the next SetTargets
}

// sendResult is the outcome of one attempt to send. Waiting means that it is safe to try again.
type sendResult struct {
	state   store.DeliveryState
	problem error
	pause   time.Duration // how long the target asked us to wait
	status  int           // of a refusal over HTTP
	// gone says that the target's address is no longer valid. Discord blocks those who keep trying one.
	gone bool
}

// NewSender returns a sender that is idle until it is given targets.
func NewSender(s *store.Store, o Options) *Sender {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	transport := &http.Transport{DialContext: o.Dial, DisableKeepAlives: true}
	if o.Dial == nil {
		o.Dial, transport.Proxy = (&net.Dialer{}).DialContext, http.ProxyFromEnvironment
	}
	// A redirect would turn the POST into a GET, or carry a signed result to somewhere that the config does not name.
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := &http.Client{Transport: transport, CheckRedirect: noRedirects}
	return &Sender{store: s, log: o.Log, dial: o.Dial, client: client, workers: map[string]*worker{}}
}

// SetTargets replaces the targets, at start and on reload.
// Deliveries to a target that is removed wait until it is added again.
func (s *Sender) SetTargets(targets []Target) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.workers
	if old == nil {
		return
	}
	s.workers = map[string]*worker{}
	for _, t := range targets {
		key := t.String()
		if s.workers[key] != nil {
			continue
		}
		w := old[key]
		delete(old, key)
		if w == nil {
			ctx, stop := context.WithCancel(context.Background())
			w = &worker{wake: make(chan struct{}, 1), stop: stop}
			s.running.Go(func() { s.work(ctx, w) })
		}
		w.target, s.workers[key] = t, w
		w.gone.Store(false)
	}
	for _, w := range old {
		w.stop()
	}
}

// Wake makes the sender look at the outbox now, not within two seconds. It never blocks.
func (s *Sender) Wake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, w := range s.workers {
		select {
		case w.wake <- struct{}{}:
		default:
		}
	}
}

// Close lets the attempts under way finish, so that their outcome is known, and ends the sender.
func (s *Sender) Close() {
	s.mu.Lock()
	for _, w := range s.workers {
		w.stop()
	}
	s.workers = nil
	s.mu.Unlock()
	s.running.Wait()
}

func (s *Sender) work(ctx context.Context, w *worker) {
	var poller presencePoller
	defer poller.close()
	for ctx.Err() == nil {
		s.mu.Lock()
		target := w.target
		s.mu.Unlock()
		s.unparkPresent(&poller, target)
		if q, ok := s.claim(target); ok {
			poller.close() // Some servers take one connection at a time.
			result := sendResult{state: store.Failed, problem: errGone}
			if !w.gone.Load() {
				result = s.send(target, q)
				w.gone.Store(result.gone)
			}
			s.settle(ctx, q, result)
			if result.state == store.Sent {
				wait(ctx, result.pause, nil)
			}
		} else {
			wait(ctx, pollEvery, w.wake)
		}
	}
}

func wait(ctx context.Context, d time.Duration, wake <-chan struct{}) {
	select {
	case <-time.After(d):
	case <-wake:
	case <-ctx.Done():
	}
}

func (s *Sender) claim(t Target) (store.Queued, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	q, ok, err := s.store.ClaimDelivery(ctx, string(t.Kind), t.Name, time.Now())
	if err != nil {
		s.log.Debug("the outbox cannot be read", "error", err)
	}
	return q, ok
}

func (s *Sender) send(t Target, q store.Queued) sendResult {
	ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
	defer cancel()
	b, err := decode(q)
	if err != nil {
		return sendResult{state: store.Failed, problem: err}
	}
	switch t.Kind {
	case RCON:
		return s.sendCommand(ctx, t, b)
	case Webhook:
		return s.sendWebhook(ctx, t, q, b)
	case Discord:
		return s.announce(ctx, t, b)
	}
	return sendResult{state: store.Failed, problem: fmt.Errorf("unknown kind of target %q", t.Kind)}
}

// settle stores the outcome of an attempt, and keeps trying while the database is down.
// If it were not stored, the delivery would be held or sent again.
func (s *Sender) settle(ctx context.Context, q store.Queued, result sendResult) {
	q = result.applyTo(q, time.Now())
	switch q.State {
	case store.Waiting:
		s.log.Warn("a reward will be tried again",
			"id", q.ID, "target", q.Target, "attempt", q.Attempts, "problem", q.Problem)
	case store.Failed, store.Held:
		s.log.Error("a reward needs an admin",
			"id", q.ID, "state", q.State, "target", q.Target, "reward", Describe(q), "problem", q.Problem)
	}
	for {
		attempt, cancel := context.WithTimeout(context.Background(), storeTimeout)
		err := s.store.SettleDelivery(attempt, q)
		cancel()
		if err == nil {
			return
		}
		if ctx.Err() != nil {
			s.log.Error("a reward's outcome was not recorded", "id", q.ID, "state", q.State, "error", err)
			return
		}
		wait(ctx, pollEvery, nil)
	}
}

func (result sendResult) applyTo(q store.Queued, now time.Time) store.Queued {
	q.State, q.Problem = result.state, ""
	if result.problem != nil {
		q.Problem = result.problem.Error()
	}
	switch {
	case result.state == store.Parked:
		if q.Due = q.Created.Add(store.MaxParked); q.Due.Before(now) {
			q.State, q.Problem = store.Failed, "its player did not come in time"
		}
	case result.state != store.Waiting:
	case result.pause > 0:
		q.Attempts-- // Being asked to wait is not a failure.
		q.Due = now.Add(result.pause)
	case q.Attempts >= maxAttempts:
		q.State = store.Failed
	default:
		q.Due = now.Add(min(firstRetry<<(q.Attempts-1), slowestRetry))
	}
	return q
}
