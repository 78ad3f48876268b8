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

// errOver ends a connection with nothing to say: the client left, or has had its answer.
var errOver = errors.New("the connection is over")

// refusal ends a connection with a message.
type refusal struct {
	key  string
	args []string
	// cause is for the log, and marks a fault that the server's owner may have to mend.
	cause error
}

func (r refusal) Error() string {
	if r.cause != nil {
		return r.key + ": " + r.cause.Error()
	}
	return r.key
}

// run is the connection's goroutine.
func (c *Conn) run() {
	defer c.release()
	defer c.contain()
	c.refuse(c.converse())
}

// converse takes the client through each phase, and says why it stopped.
func (c *Conn) converse() error {
	hello, err := c.handshake()
	if err != nil {
		return err
	}
	if hello.wantsStatus {
		return c.status(hello)
	}
	if err := c.login(hello); err != nil {
		return err
	}
	if err := c.configure(); err != nil {
		return err
	}
	return c.play()
}

// next returns a packet, which is valid until the next call. It waits for one, unless the socket is swept.
func (c *Conn) next() ([]byte, error) { return c.checked(c.frames.Next()) }

// checked turns a failed read, or any read after the end, into errOver.
func (c *Conn) checked(packet []byte, err error) ([]byte, error) {
	switch {
	case errors.Is(err, sweep.ErrEmpty) || errors.Is(err, wire.ErrHeavy) || errors.Is(err, wire.ErrFrameSize) || errors.Is(err, wire.ErrCompressed):
		return nil, err
	case err != nil || c.Closed():
		return nil, errOver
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
	defer c.shut()
	switch c.stage {
	case stageGreeting:
	case stageLogin:
		c.frame(loginDisconnect, func(w *wire.Writer) { w.ByteArray(protocol.JSON(reason)) })
	case stageConfiguration:
		c.append(protocol.ConfigDisconnect{Reason: reason})
	case stageFinishing, stagePlay:
		c.append(protocol.Disconnect{Reason: reason})
	}
	c.write()
}

// refuse ends the connection because of err. Any error but a refusal or errOver is a bad packet.
func (c *Conn) refuse(err error) {
	if c.Closed() || errors.Is(err, errOver) {
		return
	}
	c.mu.Lock()
	profile := c.profile
	c.mu.Unlock()
	c.gateway.report(profile, err)
	r := refusal{key: "gateway.bad-packet"}
	errors.As(err, &r)
	c.Kick(c.say(r.key, r.args...))
}

func (c *Conn) say(key string, args ...string) text.Text {
	return c.gateway.options.Say(c.Locale(), key, args...)
}

// report logs why a connection ended. Strangers are logged only when debugging, and a flood not at all.
func (g *Gateway) report(who Profile, err error) {
	var r refusal
	level := slog.LevelInfo
	errors.As(err, &r)
	switch {
	case r.cause != nil:
		level = slog.LevelWarn
	case who.Name == "" || r.key == "gateway.closing":
		level = slog.LevelDebug
	}
	ctx := context.Background()
	if logger := g.options.Logger; logger.Enabled(ctx, level) && g.logRate.Allow() {
		logger.Log(ctx, level, "connection ended", "player", who.Name, "address", who.Address, "reason", text.Clean(err.Error()))
	}
}

// contain, when deferred, keeps a panic to this connection.
func (c *Conn) contain() {
	if fault := recover(); fault != nil {
		c.gateway.options.Logger.Error("panic in a connection", "panic", text.Clean(fmt.Sprint(fault)), "stack", string(debug.Stack()))
		defer c.step(c.shut)
		defer func() { _ = recover() }() // the fault may lie in Say itself
		c.Kick(c.say("gateway.error"))
	}
}

// shut stops all traffic but what the outbox already holds. It needs mu.
func (c *Conn) shut() {
	if c.closed.Swap(true) {
		return
	}
	c.watchdog.Stop()
	c.inbox.close()
	c.handBack(errOver)
	_ = c.socket.SetDeadline(time.Now().Add(lingerTime))
	c.outbox.End()
}

// release reads on until the client hangs up, so that closing cannot reset the last message away.
func (c *Conn) release() {
	c.step(c.shut)
	_, _ = io.CopyN(io.Discard, c.socket, 16*playFrame)
	c.outbox.Wait()
	_ = c.socket.Close()
	c.place.leave()
}

// watch runs every few seconds. It enforces the time limits, so that reading a packet sets no
// deadline, and keeps the client alive while nobody is flushing.
func (c *Conn) watch() {
	defer c.contain()
	c.mu.Lock()
	if !c.Closed() {
		c.watchdog.Reset(keepAliveEvery)
	}
	age, stage, heard, lastProbe := time.Since(c.started), c.stage, c.latency.heard, c.latency.lastProbe
	c.mu.Unlock()
	limits := c.gateway.options.Limits
	switch {
	case stage == stageGreeting && age >= greetingTime, stage != stagePlay && age >= limits.LoginTime:
		c.refuse(refusal{key: "gateway.slow-login"})
	case stage == stageConfiguration:
		c.keepConfiguring()
	case stage == stagePlay && age-heard >= limits.Silence:
		c.refuse(refusal{key: "gateway.timed-out"})
	case stage == stagePlay && age-lastProbe > 2*pingEvery:
		c.Flush()
	}
}
