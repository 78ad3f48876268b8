package gateway

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway/outbox"
	"github.com/contesthall/contesthall/internal/mc/gateway/sweep"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// detach takes the socket from Go's poller, if the system allows and no write is waiting on it. It needs mu.
func (c *Conn) detach() *sweep.Socket {
	if c.Closed() || !c.outbox.Idle() {
		return nil
	}
	detached := sweep.Detach(c.socket)
	if detached != nil {
		c.socket, c.outbox = detached, outbox.New(detached, c.gateway.options.Limits.Outgoing)
		c.frames.SetSource(detached.Arrivals())
	}
	return detached
}

// readUntilError reads on the connection's goroutine until there is an error.
func (c *Conn) readUntilError(arrived func() time.Time) error {
	for {
		packet, err := c.nextPacket()
		if err == nil {
			err = c.receive(packet, arrived())
		}
		if err != nil {
			return err
		}
	}
}

// readSwept leaves the reading to the sweeper, and wakes only for a large frame or an error.
func (c *Conn) readSwept(socket *sweep.Socket) error {
	stop, err := c.gateway.sweeper.Watch(socket, collector{c})
	if err != nil {
		return kickError{key: "gateway.error", cause: err}
	}
	defer stop()
	defer c.setSwept(nil)
	for !c.Closed() {
		c.setSwept(socket)
		c.collect() // A sweep does not see frames that are buffered already.
		if err = <-c.wake; errors.Is(err, wire.ErrLargeFrame) {
			err = c.readUntilError(socket.Arrived)
		}
		if !errors.Is(err, sweep.ErrEmpty) {
			return err
		}
	}
	return errDone
}

func (c *Conn) setSwept(socket *sweep.Socket) {
	c.reading.Lock()
	defer c.reading.Unlock()
	c.swept = socket
}

// collector keeps Collect out of Conn's own methods.
type collector struct{ conn *Conn }

func (c collector) Collect() { c.conn.collect() }

// collect reads what has arrived on a swept socket. Other players wait meanwhile, so it takes
// only small frames, and no more than the inbox has room for.
func (c *Conn) collect() {
	defer c.recoverPanic()
	c.reading.Lock()
	defer c.reading.Unlock()
	if c.swept != nil {
		c.unfinished.Store(!c.readSmallFrames())
	}
}

// readSmallFrames reports whether it got to the end of them. It needs reading.
func (c *Conn) readSmallFrames() bool {
	for range c.inbox.space() {
		packet, err := c.checkRead(c.frames.NextSmall())
		if err == nil {
			err = c.receive(packet, c.swept.Arrived())
		}
		if err == nil {
			continue
		}
		if !errors.Is(err, sweep.ErrEmpty) {
			c.swept = nil
			c.wakeReader(err)
		}
		return true
	}
	return false
}

// wakeReader wakes readSwept for a large frame or a reason to end, unless it has been woken already.
func (c *Conn) wakeReader(reason error) {
	select {
	case c.wake <- reason:
	default:
	}
}
