package console

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// maxBacklog is how many bytes may wait before lines are dropped.
	maxBacklog = 1 << 20
	// closeWait is how long a reader that has stalled may hold up the exit.
	closeWait = time.Second
)

// AsyncWriter is a writer that never waits. Lines that its destination is too slow for are dropped, and counted.
// It is safe for concurrent use.
type AsyncWriter struct {
	wake, done chan struct{}

	mu      sync.Mutex
	waiting []byte
	dropped int
	closed  bool
}

// NewAsyncWriter starts a goroutine that does the writing. The caller must Close it.
func NewAsyncWriter(to io.Writer) *AsyncWriter {
	w := &AsyncWriter{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go w.drain(to)
	return w
}

// Write queues one whole line. It never fails.
func (w *AsyncWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return len(line), nil
	}
	if w.dropped > 0 || len(w.waiting) >= maxBacklog {
		w.dropped++
	} else {
		w.waiting = append(w.waiting, line...)
	}
	select {
	case w.wake <- struct{}{}:
	default:
	}
	return len(line), nil
}

func (w *AsyncWriter) drain(to io.Writer) {
	defer close(w.done)
	for range w.wake {
		w.mu.Lock()
		lines, dropped := w.waiting, w.dropped
		w.waiting, w.dropped = nil, 0
		w.mu.Unlock()
		if dropped > 0 {
			lines = fmt.Appendf(lines, "(%d lines were dropped, because nothing was reading this output)\n", dropped)
		}
		if len(lines) > 0 {
			_, _ = to.Write(lines) // There is nowhere left to report a failure.
		}
	}
}

// Close writes what is queued, waiting a second at most, and drops later writes. It leaves the destination open.
func (w *AsyncWriter) Close() {
	w.mu.Lock()
	if !w.closed {
		w.closed = true
		close(w.wake)
	}
	w.mu.Unlock()
	select {
	case <-w.done:
	case <-time.After(closeWait):
	}
}
