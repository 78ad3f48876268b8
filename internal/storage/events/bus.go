package events

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

const (
	// maxBacklog is how many events may wait for one subscriber. It loses any more.
	maxBacklog = 10_000
	// closeTimeout is how long Close waits for the subscribers.
	closeTimeout = 5 * time.Second
)

// Bus passes events to subscribers. Its methods may be called from any goroutine, a subscriber's included.
type Bus struct {
	log *slog.Logger

	mu          sync.Mutex
	subscribers map[*subscriber]struct{} // nil once closed
}

// subscriber is one call of Subscribe. Bus.mu guards its backlog, dropping and stopping.
type subscriber struct {
	handle   func(Event)
	backlog  []Event // oldest first
	dropping bool    // it has lost an event since it last caught up
	stopping bool    // its goroutine ends once the backlog is empty
	changed  *sync.Cond
	ended    chan struct{}
}

// NewBus returns a bus with no subscribers. The log may be nil.
func NewBus(log *slog.Logger) *Bus {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	return &Bus{log: log, subscribers: map[*subscriber]struct{}{}}
}

// Publish queues an event for every subscriber, and waits for none of them.
// A subscriber that already has 10,000 events waiting loses this one.
func (b *Bus) Publish(e Event) {
	overflowed := 0
	b.mu.Lock()
	for s := range b.subscribers {
		if len(s.backlog) < maxBacklog {
			s.backlog = append(s.backlog, e)
			s.changed.Signal()
		} else if !s.dropping {
			s.dropping = true
			overflowed++
		}
	}
	b.mu.Unlock()
	for range overflowed {
		b.log.Warn("an event subscriber is too slow, and is losing new events", "waiting", maxBacklog)
	}
}

// Subscribe calls handle with each event published from now on, in order, on a goroutine of its own.
// If handle panics, that is logged and it gets the next event. After Close, Subscribe does nothing.
//
// Cancel drops the events that are waiting. It does not wait for a call of handle that is under way.
func (b *Bus) Subscribe(handle func(Event)) (cancel func()) {
	s := &subscriber{handle: handle, changed: sync.NewCond(&b.mu), ended: make(chan struct{})}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.subscribers == nil {
		return func() {}
	}
	b.subscribers[s] = struct{}{}
	go func() {
		defer close(s.ended)
		for e, ok := b.next(s); ok; e, ok = b.next(s) {
			b.deliver(s, e)
		}
	}()
	return func() { b.remove(s) }
}

// next waits for a subscriber's next event, and reports false when there will be no more.
func (b *Bus) next(s *subscriber) (Event, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(s.backlog) == 0 {
		s.backlog, s.dropping = nil, false // Free the memory that a long backlog took.
		if s.stopping {
			return nil, false
		}
		s.changed.Wait()
	}
	e := s.backlog[0]
	s.backlog[0], s.backlog = nil, s.backlog[1:]
	return e, true
}

func (b *Bus) deliver(s *subscriber, e Event) {
	defer func() {
		if p := recover(); p != nil {
			b.log.Error("an event subscriber panicked",
				"event", fmt.Sprintf("%T", e), "panic", p, "stack", string(debug.Stack()))
		}
	}()
	s.handle(e)
}

// remove ends a subscription, and returns how many waiting events it dropped.
func (b *Bus) remove(s *subscriber) (dropped int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.subscribers, s)
	dropped = len(s.backlog)
	s.backlog, s.stopping = nil, true
	s.changed.Signal()
	return dropped
}

// Close delivers the events that are waiting, and ends every subscription. After five seconds it drops the rest
// and returns, even if a subscriber is still running. A second call returns at once.
func (b *Bus) Close() {
	b.mu.Lock()
	subscribers := b.subscribers
	b.subscribers = nil
	for s := range subscribers {
		s.stopping = true
		s.changed.Signal()
	}
	b.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	for s := range subscribers {
		select {
		case <-s.ended:
		case <-ctx.Done():
		}
	}
	for s := range subscribers {
		select {
		case <-s.ended:
		default:
			b.log.Warn("an event subscriber did not finish in time", "waited", closeTimeout, "dropped", b.remove(s))
		}
	}
}
