package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway/sweep"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// errDone ends a connection with no message: the client left, or has had its answer.
var errDone = errors.New("the connection is over")

// errAsleep ends a connection's goroutine, and not the connection.
var errAsleep = errors.New("the sweeper reads the connection")

// kickError ends a connection with a message.
type kickError struct {
	key  string
	args []string
	// cause is for the log, and marks a problem that the server's owner may have to fix.
	cause error
}

func (e kickError) Error() string {
	if e.cause != nil {
		return e.key + ": " + e.cause.Error()
	}
	return e.key
}

// start runs read as the connection's goroutine, and then ends the connection unless it is asleep.
func (c *Conn) start(read func() error) {
	c.gateway.running.Go(func() {
		asleep := false
		defer func() {
			if !asleep {
				c.closeSocket()
			}
		}()
		defer c.recoverPanic()
		err := read()
		if asleep = errors.Is(err, errAsleep); !asleep {
			c.disconnect(err)
		}
	})
}

// runStates takes the client through each protocol state, and returns why it stopped.
func (c *Conn) runStates() error {
	headerMissing, err := c.readProxyHeader()
	if err != nil {
		return err
	}
	request, err := c.handshake()
	if err != nil {
		return err
	}
	if request.wantsStatus {
		return c.status(request)
	}
	if err := c.login(request, headerMissing); err != nil {
		return err
	}
	if err := c.configure(); err != nil {
		return err
	}
	return c.play()
}

// nextPacket returns a packet, which is valid until the next call. It waits for one, unless the socket is swept.
func (c *Conn) nextPacket() ([]byte, error) { return c.checkRead(c.frames.Next()) }

// checkRead turns a failed read, or any read after the end, into errDone.
func (c *Conn) checkRead(packet []byte, err error) ([]byte, error) {
	switch {
	case errors.Is(err, sweep.ErrEmpty), errors.Is(err, wire.ErrLargeFrame),
		errors.Is(err, wire.ErrFrameSize), errors.Is(err, wire.ErrCompressed):
		return nil, err
	case err != nil || c.Closed():
		return nil, errDone
	}
	return packet, nil
}

// Kick sends what is buffered, then reason, and closes. Only the first call counts.
func (c *Conn) Kick(reason text.Text) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Closed() {
		return
	}
	defer c.markClosed()
	switch c.state {
	case stateHandshake:
	case stateLogin:
		c.frame(loginDisconnect, func(w *wire.Writer) { w.ByteArray(protocol.JSON(reason)) })
	case stateConfiguration:
		c.append(protocol.ConfigDisconnect{Reason: reason})
	case stateEnteringPlay, statePlay:
		c.append(protocol.Disconnect{Reason: reason})
	}
	c.write()
}

// disconnect ends the connection because of err. Any error but a kickError or errDone is a bad packet.
func (c *Conn) disconnect(err error) {
	if c.Closed() || errors.Is(err, errDone) {
		return
	}
	c.mu.Lock()
	profile := c.profile
	c.mu.Unlock()
	c.gateway.logDisconnect(profile, err)
	kick := kickError{key: "gateway.bad-packet"}
	errors.As(err, &kick)
	c.Kick(c.translate(kick.key, kick.args...))
}

func (c *Conn) translate(key string, args ...string) text.Text {
	return c.gateway.options.Say(c.Locale(), key, args...)
}

// logDisconnect logs why a connection ended. Clients that never logged in are logged at debug level,
// and lines over the log's rate limit are dropped.
func (g *Gateway) logDisconnect(who Profile, err error) {
	var kick kickError
	level := slog.LevelInfo
	errors.As(err, &kick)
	switch {
	case kick.cause != nil:
		level = slog.LevelWarn
	case who.Name == "" || kick.key == "gateway.closing":
		level = slog.LevelDebug
	}
	ctx := context.Background()
	if logger := g.options.Logger; logger.Enabled(ctx, level) && g.logRate.Allow() {
		logger.Log(ctx, level, "connection ended",
			"player", who.Name, "address", who.Address, "reason", text.Clean(err.Error()))
	}
}

// recoverPanic, when deferred, makes a panic end only this connection.
func (c *Conn) recoverPanic() {
	if fault := recover(); fault != nil {
		c.gateway.options.Logger.Error("panic in a connection",
			"panic", text.Clean(fmt.Sprint(fault)), "stack", string(debug.Stack()))
		defer c.updateAndSend(c.markClosed)
		defer func() { _ = recover() }() // the fault may lie in Say itself
		c.Kick(c.translate("gateway.error"))
	}
}

// markClosed stops all traffic but what the outbox already holds. It needs mu.
func (c *Conn) markClosed() {
	if c.closed.Swap(true) {
		return
	}
	c.watchdog.Stop()
	c.inbox.close()
	c.wakeReader(errDone)
	_ = c.socket.SetDeadline(time.Now().Add(closeTimeout))
	c.outbox.End()
}

// closeSocket reads until the client hangs up, since closing with bytes unread could lose it the last message.
func (c *Conn) closeSocket() {
	c.updateAndSend(c.markClosed)
	if c.unwatch != nil {
		c.unwatch()
	}
	_, _ = io.CopyN(io.Discard, c.socket, 16*playFrame)
	c.outbox.Wait()
	_ = c.socket.Close()
	c.slot.release()
	c.gateway.forget(c)
}

// checkTimeouts runs every few seconds. It enforces the time limits, so that reading a packet sets no
// deadline, and keeps the client alive while nobody is flushing.
func (c *Conn) checkTimeouts() {
	defer c.recoverPanic()
	c.mu.Lock()
	if !c.Closed() {
		c.watchdog.Reset(keepAliveEvery)
	}
	age, state, lastAnswered, lastProbe := time.Since(c.started), c.state, c.latency.lastAnswered, c.latency.lastProbe
	c.mu.Unlock()
	limits := c.gateway.options.Limits
	switch {
	case state == stateHandshake && age >= handshakeTimeout, state != statePlay && age >= limits.LoginTime:
		c.disconnect(kickError{key: "gateway.slow-login"})
	case state == stateConfiguration:
		c.sendConfigKeepAlive()
	case state == statePlay && age-lastAnswered >= limits.Silence:
		c.disconnect(kickError{key: "gateway.timed-out"})
	case state == statePlay && age-lastProbe > 2*pingEvery:
		c.Flush()
	}
}
