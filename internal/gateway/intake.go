package gateway

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/internal/gateway/outbox"
	"github.com/contesthall/contesthall/internal/gateway/sweep"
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

// readWaiting reads on the connection's goroutine, and stamps packets as it wakes for them.
func (c *Conn) readWaiting() error {
	for {
		packet, err := c.next()
		if err == nil {
			err = c.receive(packet, time.Now())
		}
		if err != nil {
			return err
		}
	}
}

// readSwept leaves the reading to the sweeper and to Drain, until the connection ends.
func (c *Conn) readSwept(socket *sweep.Socket) error {
	stop, err := c.gateway.sweeper.Watch(socket, c.collect)
	if err != nil {
		return refusal{key: "gateway.error", cause: err}
	}
	defer stop()
	c.setSwept(socket)
	defer c.setSwept(nil)
	return <-c.ending
}

func (c *Conn) setSwept(socket *sweep.Socket) {
	c.reading.Lock()
	defer c.reading.Unlock()
	c.swept = socket
}

// collect takes in what has come on a swept socket. It takes no more than the inbox has room for,
// so that it never waits, and a flood holds nobody up.
func (c *Conn) collect() {
	defer c.contain()
	c.reading.Lock()
	defer c.reading.Unlock()
	if c.swept == nil {
		return
	}
	for range c.inbox.space() {
		packet, err := c.next()
		if err == nil {
			err = c.receive(packet, c.swept.Arrived())
		}
		if err == nil {
			continue
		}
		if !errors.Is(err, sweep.ErrEmpty) {
			c.swept = nil
			c.end(err)
		}
		return
	}
}

// end tells readSwept why to return. Only the first reason counts.
func (c *Conn) end(reason error) {
	select {
	case c.ending <- reason:
	default:
	}
}
