// Package outbox writes to a socket without ever making its caller wait.
package outbox

import (
	"errors"
	"io"
	"sync"
)

// ErrStalled means that the peer has left more than the limit unread.
var ErrStalled = errors.New("the client has stopped reading")

// Outbox keeps the order of what is written. While the socket has room, a Write is one system
// call on the caller's goroutine; otherwise a goroutine runs for as long as anything is unsent.
type Outbox struct {
	socket io.WriteCloser
	direct tryWriter // nil when the socket cannot be written without waiting
	limit  int
	writer sync.WaitGroup

	mu      sync.Mutex
	backlog []byte // not yet taken by the writer
	unsent  int    // the backlog plus what the writer holds
	ending  bool
	err     error
}

// tryWriter is a socket that can write as much as its buffer has room for, without waiting.
type tryWriter interface{ TryWrite([]byte) (taken int) }

// New holds at most limit bytes that socket has not accepted.
func New(socket io.WriteCloser, limit int) *Outbox {
	o := &Outbox{socket: socket, direct: tcpTryWriter(socket), limit: limit}
	if own, ok := socket.(tryWriter); ok {
		o.direct = own
	}
	return o
}

// Idle reports whether the socket has taken everything.
func (o *Outbox) Idle() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.unsent == 0 && o.err == nil
}

// Write sends b or queues a copy. After an error the socket is closed and nothing more is sent.
func (o *Outbox) Write(b []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil || o.ending {
		return o.err
	}
	idle := o.unsent == 0
	if idle && o.direct != nil {
		b = b[o.direct.TryWrite(b):]
	}
	if len(b) == 0 {
		return nil
	}
	if o.unsent+len(b) > o.limit {
		o.fail(ErrStalled)
		return o.err
	}
	o.backlog = append(o.backlog, b...)
	o.unsent += len(b)
	if idle {
		o.writer.Go(o.writeBacklog)
	}
	return nil
}

// End takes no more bytes, and tells the peer so once it has been sent all that is queued.
func (o *Outbox) End() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.ending && o.unsent == 0 {
		o.closeWrite()
	}
	o.ending = true
}

// Wait follows End, and returns when all is sent or a write has failed. The socket's deadline bounds it.
func (o *Outbox) Wait() { o.writer.Wait() }

func (o *Outbox) writeBacklog() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.unsent > 0 && o.err == nil {
		taken := o.backlog
		o.backlog = nil
		o.mu.Unlock()
		_, err := o.socket.Write(taken)
		o.mu.Lock()
		o.unsent -= len(taken)
		if err != nil && o.err == nil {
			o.fail(err)
		}
	}
	if o.ending {
		o.closeWrite()
	}
}

// fail closes the socket on another goroutine, because Close waits for the socket's reader to wake.
func (o *Outbox) fail(err error) {
	o.err, o.backlog = err, nil
	o.writer.Go(func() { _ = o.socket.Close() })
}

// closeWrite closes only the sending half where it can: closing a TCP socket that holds unread
// bytes resets it, and the peer may then lose the last thing that it was sent.
func (o *Outbox) closeWrite() {
	if half, ok := o.socket.(interface{ CloseWrite() error }); ok {
		_ = half.CloseWrite()
		return
	}
	_ = o.socket.Close()
}
