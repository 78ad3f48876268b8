package console

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	maxBacklog = 1 << 20
	// closeWait is how long a reader that has stalled may hold up the exit.
	closeWait = time.Second
)

// A backlog is a writer that never waits: what its destination is too slow for is dropped, and counted.
type backlog struct {
	wake, done chan struct{}

	mu      sync.Mutex
	waiting []byte
	dropped int
	closed  bool
}

func newBacklog(to io.Writer) *backlog {
	b := &backlog{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go b.drain(to)
	return b
}

func (b *backlog) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return len(line), nil
	}
	if b.dropped > 0 || len(b.waiting) >= maxBacklog {
		b.dropped++
	} else {
		b.waiting = append(b.waiting, line...)
	}
	select {
	case b.wake <- struct{}{}:
	default:
	}
	return len(line), nil
}

func (b *backlog) drain(to io.Writer) {
	defer close(b.done)
	for range b.wake {
		b.mu.Lock()
		lines, dropped := b.waiting, b.dropped
		b.waiting, b.dropped = nil, 0
		b.mu.Unlock()
		if dropped > 0 {
			lines = fmt.Appendf(lines, "(%d lines were dropped, because nothing was reading this output)\n", dropped)
		}
		if len(lines) > 0 {
			_, _ = to.Write(lines) // There is nowhere left to report a failure.
		}
	}
}

func (b *backlog) close() {
	b.mu.Lock()
	if !b.closed {
		b.closed = true
		close(b.wake)
	}
	b.mu.Unlock()
	select {
	case <-b.done:
	case <-time.After(closeWait):
	}
}
