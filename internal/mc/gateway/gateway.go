// Package gateway takes sockets through the server list, login and configuration, and hands each
// player over as a Conn that a room can use without ever waiting. It enforces every limit on clients.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/gateway/sweep"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

const (
	// acceptPause follows a failed accept, which usually means that file descriptors have run out.
	acceptPause = 250 * time.Millisecond
	// Ended connections are logged at no more than this rate, so that unauthenticated clients cannot fill a disk.
	logsPerSecond = 2
	logBurst      = 100
)

// Gateway serves any number of listeners.
type Gateway struct {
	options Options
	key     func() (*auth.Key, error)
	ctx     context.Context
	cancel  context.CancelFunc
	// running counts the connections, and their goroutines.
	running   sync.WaitGroup
	counter   connCounter
	sweeper   sweep.Sweeper
	logRate   *rate.Limiter
	loginRate *rate.Limiter
	// buffers holds *wire.Writer, each with room for bufferSize.
	buffers sync.Pool

	mu        sync.Mutex
	conns     map[*Conn]struct{}
	listeners []net.Listener
}

// New checks the options. It does no slow work: the RSA key is made at the first online login.
func New(options Options) (*Gateway, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options.Limits = options.Limits.withDefaults()
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	g := &Gateway{options: options, key: sync.OnceValues(auth.NewKey), conns: map[*Conn]struct{}{}}
	g.logRate = rate.NewLimiter(logsPerSecond, logBurst)
	g.loginRate = rate.NewLimiter(loginRate(1), loginBurst)
	g.buffers.New = func() any { return &wire.Writer{Buf: make([]byte, 0, bufferSize)} }
	g.ctx, g.cancel = context.WithCancel(context.Background())
	return g, nil
}

// Serve accepts connections until Close, which also closes listener, and then returns nil.
// It returns an error only if something else closes listener.
func (g *Gateway) Serve(listener net.Listener) error {
	g.mu.Lock()
	g.listeners = append(g.listeners, listener)
	if g.ctx.Err() != nil {
		_ = listener.Close()
	}
	g.mu.Unlock()
	for {
		socket, err := listener.Accept()
		switch {
		case err == nil:
			g.start(socket)
		case g.ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return err
		default:
			g.options.Logger.Warn("cannot accept a connection", "error", err)
			time.Sleep(acceptPause)
		}
	}
}

func (g *Gateway) start(socket net.Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	address := remoteAddress(socket)
	if g.ctx.Err() != nil {
		_ = socket.Close()
		return
	}
	slot := g.counter.add(address, g.options)
	if slot.dropNow {
		slot.release()
		_ = socket.Close()
		return
	}
	c := newConn(g, socket, address, slot)
	g.conns[c] = struct{}{}
	g.running.Add(1)
	c.start(c.runStates)
}

// forget is the last thing that happens to a connection.
func (g *Gateway) forget(c *Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.conns, c)
	g.running.Done()
}

// Close stops listening, tells everyone still connected that the server is stopping, and waits
// for their connections to end: at most two seconds, once any hooks in progress have returned.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.cancel()
	for _, listener := range g.listeners {
		_ = listener.Close()
	}
	g.listeners = nil
	conns := slices.Collect(maps.Keys(g.conns))
	g.mu.Unlock()
	for _, c := range conns {
		func() {
			defer c.recoverPanic()
			c.disconnect(kickError{key: "gateway.closing"})
		}()
	}
	g.running.Wait()
	g.sweeper.Wait()
}
