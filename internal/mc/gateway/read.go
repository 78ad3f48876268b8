package gateway

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway/outbox"
	"github.com/contesthall/contesthall/internal/mc/gateway/sweep"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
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

// startSweeping leaves the reading to the sweeper.
func (c *Conn) startSweeping(socket *sweep.Socket) (err error) {
	buffer, decrypter := c.frames.WorkingSet()
	uses := prefetch.Set{
		prefetch.OfFields(&c.gateway, &c.inbox.few[0]), prefetch.OfFields(&c.reading, &c.rateLimits.packets),
		prefetch.Of(socket), buffer, decrypter, prefetch.OfInterface(c.block),
	}
	if c.unwatch, err = c.gateway.sweeper.Watch(socket, collector{c}, uses); err != nil {
		return kickError{key: "gateway.error", cause: err}
	}
	c.sleep(socket)
	c.collect() // A sweep does not see frames that are buffered already.
	return errAsleep
}

// sleep lets the connection's goroutine end, to free its stack. A large frame or an error starts another.
func (c *Conn) sleep(socket *sweep.Socket) {
	c.reading.Lock()
	c.swept = socket
	c.asleep.Store(socket)
	c.reading.Unlock()
	if c.Closed() {
		c.wakeReader(errDone)
	}
}

// wakeReader takes the reading back from the sweeper, for a large frame or a reason to end, unless that has been done.
func (c *Conn) wakeReader(reason error) {
	socket := c.asleep.Swap(nil)
	if socket == nil {
		return
	}
	c.start(func() error {
		c.reading.Lock()
		c.swept = nil
		c.reading.Unlock()
		if errors.Is(reason, wire.ErrLargeFrame) {
			reason = c.readUntilError(socket.Arrived)
		}
		if errors.Is(reason, sweep.ErrEmpty) {
			c.sleep(socket) // What is still buffered is part of a frame, and a sweep will find the rest.
			return errAsleep
		}
		return reason
	})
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
