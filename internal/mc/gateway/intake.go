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

// readOn reads on the connection's goroutine until there is an error.
func (c *Conn) readOn(arrived func() time.Time) error {
	for {
		packet, err := c.next()
		if err == nil {
			err = c.receive(packet, arrived())
		}
		if err != nil {
			return err
		}
	}
}

// readSwept leaves the reading to sweeps, and does only what they hand back.
func (c *Conn) readSwept(socket *sweep.Socket) error {
	stop, err := c.gateway.sweeper.Watch(socket, collector{c})
	if err != nil {
		return refusal{key: "gateway.error", cause: err}
	}
	defer stop()
	defer c.setSwept(nil)
	for !c.Closed() {
		c.setSwept(socket)
		c.collect() // No sweep would find frames that have left the socket already.
		if err = <-c.handedBack; errors.Is(err, wire.ErrHeavy) {
			err = c.readOn(socket.Arrived)
		}
		if !errors.Is(err, sweep.ErrEmpty) {
			return err
		}
	}
	return errOver
}

func (c *Conn) setSwept(socket *sweep.Socket) {
	c.reading.Lock()
	defer c.reading.Unlock()
	c.swept = socket
}

// collector keeps Collect out of Conn's own methods.
type collector struct{ conn *Conn }

func (c collector) Collect() { c.conn.collect() }

// collect takes in what has come on a swept socket. Other players wait meanwhile, so it takes
// only light frames, and no more than the inbox has room for.
func (c *Conn) collect() {
	defer c.contain()
	c.reading.Lock()
	defer c.reading.Unlock()
	if c.swept != nil {
		c.unfinished.Store(!c.takeLightFrames())
	}
}

// takeLightFrames reports whether it got to the end of them. It needs reading.
func (c *Conn) takeLightFrames() bool {
	for range c.inbox.space() {
		packet, err := c.checked(c.frames.NextLight())
		if err == nil {
			err = c.receive(packet, c.swept.Arrived())
		}
		if err == nil {
			continue
		}
		if !errors.Is(err, sweep.ErrEmpty) {
			c.swept = nil
			c.handBack(err)
		}
		return true
	}
	return false
}

// handBack wakes readSwept with a heavy frame or a reason to end, unless it has one already.
func (c *Conn) handBack(reason error) {
	select {
	case c.handedBack <- reason:
	default:
	}
}
