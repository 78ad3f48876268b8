package gateway

import (
	"sync"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// inboxSize is several seconds of a busy player's events.
const inboxSize = 256

// inbox carries events from a connection's reader to its owner, who polls it every tick.
type inbox struct {
	mu      sync.Mutex
	events  []protocol.Event
	closed  bool
	notFull sync.Cond
	// few holds an ordinary tick's events. A tick with more allocates, and that memory is not kept.
	few [4]protocol.Event
}

// put waits while the inbox is full. The socket then holds the rest of a burst, so that a
// player who comes back from a lag spike loses nothing.
func (in *inbox) put(e protocol.Event) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for len(in.events) == inboxSize && !in.closed {
		in.notFull.Wait()
	}
	if !in.closed {
		in.events = append(in.events, e)
	}
}

func (in *inbox) space() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	return inboxSize - len(in.events)
}

func (in *inbox) drain(buf []protocol.Event) []protocol.Event {
	in.mu.Lock()
	defer in.mu.Unlock()
	buf = append(buf, in.events...)
	if len(in.events) == inboxSize {
		in.notFull.Signal()
	}
	in.events = in.few[:0]
	return buf
}

func (in *inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
	in.notFull.Signal()
}
