package rewards

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	maxAttempts  = 16
	firstRetry   = 5 * time.Second
	slowestRetry = 10 * time.Minute
	pollEvery    = 2 * time.Second
	sendTimeout  = 10 * time.Second // well inside store.Lease
	storeTimeout = 5 * time.Second
)

// Target is a place that deliveries go to. It prints without its address or secret.
type Target struct {
	Kind    Kind
	Name    string
	Address string // host:port for RCON, otherwise a URL
	Secret  string // the RCON password, or the key that signs webhooks
}

func (t Target) String() string { return string(t.Kind) + " " + t.Name }

// DialFunc opens a connection, as net.Dialer.DialContext does.
type DialFunc func(ctx context.Context, network, address string) (net.Conn, error)

// Options configures a sender. Both fields may be nil.
type Options struct {
	Log  *slog.Logger
	Dial DialFunc
}

// Sender works through the outbox, with one goroutine for each target. Many servers may each run one on the same database.
type Sender struct {
	store  *store.Store
	log    *slog.Logger
	dial   DialFunc
	client *http.Client

	mu       sync.Mutex
	couriers map[string]*courier // nil once closed
	running  sync.WaitGroup
}

// courier is the goroutine of one target.
type courier struct {
	target Target // guarded by Sender.mu
	wake   chan struct{}
	stop   context.CancelFunc
}

// verdict is what came of one attempt. Waiting means that it is safe to try again.
type verdict struct {
	state   store.DeliveryState
	problem error
	pause   time.Duration // that the target asked for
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
	client := &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &Sender{store: s, log: o.Log, dial: o.Dial, client: client, couriers: map[string]*courier{}}
}

// SetTargets replaces the targets, at start and on reload. Deliveries to a target that is gone wait for its return.
func (s *Sender) SetTargets(targets []Target) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.couriers
	if old == nil {
		return
	}
	s.couriers = map[string]*courier{}
	for _, t := range targets {
		key := t.String()
		if s.couriers[key] != nil {
			continue
		}
		c := old[key]
		delete(old, key)
		if c == nil {
			ctx, stop := context.WithCancel(context.Background())
			c = &courier{wake: make(chan struct{}, 1), stop: stop}
			s.running.Go(func() { s.work(ctx, c) })
		}
		c.target, s.couriers[key] = t, c
	}
	for _, c := range old {
		c.stop()
	}
}

// Wake makes the sender look at the outbox now, not within two seconds. It never blocks.
func (s *Sender) Wake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.couriers {
		select {
		case c.wake <- struct{}{}:
		default:
		}
	}
}

// Close lets the attempts under way finish, so that their outcome is known, and ends the sender.
func (s *Sender) Close() {
	s.mu.Lock()
	for _, c := range s.couriers {
		c.stop()
	}
	s.couriers = nil
	s.mu.Unlock()
	s.running.Wait()
}

func (s *Sender) work(ctx context.Context, c *courier) {
	for ctx.Err() == nil {
		s.mu.Lock()
		target := c.target
		s.mu.Unlock()
		if q, ok := s.claim(target); ok {
			v := s.send(target, q)
			s.settle(ctx, q, v)
			if v.state == store.Sent {
				wait(ctx, v.pause, nil)
			}
		} else {
			wait(ctx, pollEvery, c.wake)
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

func (s *Sender) send(t Target, q store.Queued) verdict {
	ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
	defer cancel()
	b, err := decode(q)
	if err != nil {
		return verdict{state: store.Failed, problem: err}
	}
	switch t.Kind {
	case RCON:
		return s.sendCommand(ctx, t, b)
	case Webhook:
		return s.sendWebhook(ctx, t, q, b)
	case Discord:
		return s.announce(ctx, t, b)
	}
	return verdict{state: store.Failed, problem: fmt.Errorf("unknown kind of target %q", t.Kind)}
}

// settle stores a verdict, and keeps trying while the database is away: a forgotten one would be held or repeated.
func (s *Sender) settle(ctx context.Context, q store.Queued, v verdict) {
	q = v.apply(q, time.Now())
	switch q.State {
	case store.Waiting:
		s.log.Warn("a reward will be tried again", "id", q.ID, "target", q.Target, "attempt", q.Attempts, "problem", q.Problem)
	case store.Failed, store.Held:
		s.log.Error("a reward needs an admin", "id", q.ID, "state", q.State, "target", q.Target, "reward", Describe(q), "problem", q.Problem)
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

func (v verdict) apply(q store.Queued, now time.Time) store.Queued {
	q.State, q.Problem = v.state, ""
	if v.problem != nil {
		q.Problem = v.problem.Error()
	}
	switch {
	case v.state != store.Waiting:
	case v.pause > 0:
		q.Attempts-- // Being asked to wait is not a failure.
		q.Due = now.Add(v.pause)
	case q.Attempts >= maxAttempts:
		q.State = store.Failed
	default:
		q.Due = now.Add(min(firstRetry<<(q.Attempts-1), slowestRetry))
	}
	return q
}
