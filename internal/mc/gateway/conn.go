package gateway

import (
	"crypto/cipher"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway/outbox"
	"github.com/contesthall/contesthall/internal/mc/gateway/sweep"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// DrainLag is how long an event may have been on this machine and not yet be given by Drain.
const DrainLag = sweep.MaxAge

// bufferSize holds an ordinary tick's packets. More, such as a new world, is written in pieces before Flush.
const bufferSize = 8 << 10

// connState is the protocol state in which the client will read the next packet that it is sent.
type connState int

const (
	stateHandshake connState = iota
	stateLogin
	stateConfiguration
	stateEnteringPlay // told to enter play, and yet to confirm it
	statePlay
)

// socket is a net.Conn, or the sweep.Socket that takes its place.
type socket interface {
	io.ReadWriteCloser
	SetDeadline(time.Time) error
}

// Conn is one player's connection. Its owner calls Drain and Flush every tick. No method waits
// for the network, all are safe on any goroutine, and sending to a closed Conn does nothing.
type Conn struct {
	// Fields that every tick uses are held by value and come first in their group, to cause fewer cache misses.
	gateway *Gateway
	started time.Time
	closed  atomic.Bool
	// unfinished says that collect stopped at its limit. The remaining frames may be buffered already,
	// and a sweep sees only what is still in the socket.
	unfinished atomic.Bool
	inbox      inbox

	// These belong to the connection's own goroutine, or while swept is set, to whoever holds reading.
	reading    sync.Mutex
	swept      *sweep.Socket
	lastKind   protocol.Kind
	frames     wire.FrameReader
	rateLimits rateLimits

	// asleep holds the socket while the connection has no goroutine. Whoever takes it starts one.
	asleep atomic.Pointer[sweep.Socket]
	// unwatch, if set, takes the socket from the sweeper.
	unwatch func()
	slot    *connSlot

	// mu guards the rest. The profile and version do not change after login.
	mu          sync.Mutex
	version     *protocol.Version
	out         *wire.Writer // nil while nothing is buffered
	outbox      *outbox.Outbox
	block       cipher.Block // both directions' key, or nil
	cipher      cipher.Stream
	unacked     int32 // the highest block sequence not yet acknowledged, or 0
	latency     latency
	socket      socket
	profile     Profile
	isGeyser    bool // fixed once in play
	locale      string
	skinParts   byte
	state       connState
	compression *wire.Compression
	watchdog    *time.Timer
}

func newConn(g *Gateway, socket net.Conn, address netip.Addr, slot *connSlot) *Conn {
	c := &Conn{
		gateway:    g,
		socket:     socket,
		started:    time.Now(),
		outbox:     outbox.New(socket, g.options.Limits.Outgoing),
		frames:     *wire.NewFrameReader(socket, loginFrame),
		slot:       slot,
		rateLimits: newRateLimits(g.options.Limits),
		profile:    Profile{Address: address},
	}
	c.inbox.events, c.inbox.notFull.L = c.inbox.few[:0], &c.inbox.mu
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchdog = time.AfterFunc(keepAliveEvery, c.checkTimeouts)
	return c
}

// Profile is who the player is.
func (c *Conn) Profile() Profile { return c.profile }

// IsBedrock reports whether the player is on Bedrock, which shows no boards and cannot click in chat. Geyser's brand
// gives away those whose UUID is not Floodgate's, as when they have linked a Java account.
func (c *Conn) IsBedrock() bool { return c.isGeyser || c.profile.IsBedrock() }

// Version is the protocol that the client speaks.
func (c *Conn) Version() *protocol.Version { return c.version }

// Locale is the client's language, such as "es_mx": lower-case letters, digits and underscores, or empty.
func (c *Conn) Locale() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.locale
}

// SkinParts is the set of outer skin layers that the player shows.
func (c *Conn) SkinParts() byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.skinParts
}

// RoundTrip is the median of the last nine pings and the least of them all; zero before the first.
func (c *Conn) RoundTrip() (median, least time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.latency.median, c.latency.least
}

// RecentRoundTrip is the median of the last five pings.
func (c *Conn) RecentRoundTrip() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.latency.recent
}

// PingQuickly turns five pings a second on or off, for a game that follows changes in the round trip.
func (c *Conn) PingQuickly(on bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latency.quick = on
}

// WorkingSet is the connection's own memory that Drain, Send and Flush use in an ordinary tick.
func (c *Conn) WorkingSet() prefetch.Set {
	c.mu.Lock()
	defer c.mu.Unlock()
	return prefetch.Set{
		prefetch.OfFields(&c.gateway, &c.inbox.few[0]), prefetch.OfFields(&c.mu, &c.latency.lastAnswered),
		prefetch.Of(c.outbox), prefetch.OfInterface(c.socket), prefetch.OfInterface(c.cipher),
		prefetch.OfInterface(c.block),
	}
}

// Closed says that the connection has ended, for whatever reason. Drain still gives what came before.
func (c *Conn) Closed() bool { return c.closed.Load() }

// Drain appends the events that have arrived since the last call to buf, oldest first, and may leave those of the
// last [DrainLag]. Their text is cleaned as by text.Clean. Pongs, keep-alives, tick ends and ignored packets are
// left out. The next Flush acknowledges their block sequences, so the blocks that answer them must be sent before it.
func (c *Conn) Drain(buf []protocol.Event) []protocol.Event {
	if !c.gateway.sweeper.CatchUp() || c.unfinished.Load() {
		c.collect()
	}
	earlier := len(buf)
	buf = c.inbox.drain(buf)
	for i := earlier; i < len(buf); i++ {
		if buf[i].Sequence > 0 {
			c.mu.Lock()
			c.unacked = max(c.unacked, buf[i].Sequence)
			c.mu.Unlock()
		}
	}
	return buf
}

// Send buffers p until the next Flush, or until the buffer is full.
func (c *Conn) Send(p protocol.Packet) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.Closed() {
		c.append(p)
	}
}

// SendShared buffers a packet that is encoded once for all players of a version.
func (c *Conn) SendShared(s *protocol.Shared) { c.SendFrames(s.Frames(c.version)) }

// SendFrames buffers a copy of whole frames, encoded for this connection's version.
func (c *Conn) SendFrames(frames []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for len(frames) > 0 && !c.Closed() {
		c.makeRoom(1)
		out := c.buffer()
		fits := min(len(frames), bufferSize-out.Len())
		out.Raw(frames[:fits])
		frames = frames[fits:]
	}
}

// Flush sends what is buffered, along with any ping, keep-alive or block acknowledgement that is due.
// It drops a client that has stopped reading.
func (c *Conn) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Closed() {
		return
	}
	if c.unacked > 0 {
		c.append(protocol.BlockChangedAck{Sequence: c.unacked})
		c.unacked = 0
	}
	if now := time.Since(c.started); c.latency.pingDue(now) {
		id := c.latency.probe(now)
		c.append(protocol.Ping{ID: id})
		if now-c.latency.lastKeepAlive >= keepAliveEvery {
			c.latency.lastKeepAlive = now
			c.append(protocol.KeepAlive{ID: int64(id)})
		}
	}
	c.write()
}

// buffer takes an output buffer from the pool until the next write, so that a connection holds none between ticks.
// It needs mu.
func (c *Conn) buffer() *wire.Writer {
	if c.out == nil {
		c.out = c.gateway.buffers.Get().(*wire.Writer)
	}
	return c.out
}

// returnBuffer leaves one that a long packet has grown to the garbage collector.
func (c *Conn) returnBuffer() {
	if c.out.Reset(); cap(c.out.Buf) <= bufferSize {
		c.gateway.buffers.Put(c.out)
	}
	c.out = nil
}

// makeRoom writes the buffer unless so many more bytes fit. It needs mu.
func (c *Conn) makeRoom(more int) {
	if c.out != nil && c.out.Len()+more > bufferSize {
		c.write()
	}
}

// append needs mu.
func (c *Conn) append(p protocol.Packet) {
	const mostPackets = 2 << 10
	c.makeRoom(mostPackets)
	out := c.buffer()
	out.Buf = c.version.Append(out.Buf, p)
}

// write hands the buffer to the socket. It needs mu.
func (c *Conn) write() {
	if c.out == nil {
		return
	}
	defer c.returnBuffer()
	b := c.out.Buf
	if len(b) == 0 || c.Closed() {
		return
	}
	if c.cipher != nil {
		c.cipher.XORKeyStream(b, b)
	}
	if err := c.outbox.Write(b); err != nil {
		c.markClosed()
		if errors.Is(err, outbox.ErrStalled) {
			c.gateway.logDisconnect(c.profile, err)
		}
	}
}

// updateAndSend runs change while holding mu and sends what it buffered, so that no kick can come between the two.
func (c *Conn) updateAndSend(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.write()
}
