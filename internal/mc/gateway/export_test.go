package gateway

import "github.com/contesthall/contesthall/internal/mc/gateway/sweep"

// IsSwept reports whether the sweeper has taken the socket over.
func (c *Conn) IsSwept() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, swept := c.socket.(*sweep.Socket)
	return swept
}

// IsAsleep reports whether the connection has no goroutine.
func (c *Conn) IsAsleep() bool { return c.asleep.Load() != nil }
