package testclient

import (
	"net"
	"net/netip"
	"sync"
	"time"
)

// Link describes an in-memory connection. The zero value is an instant one from loopback.
type Link struct {
	Delay  time.Duration // one way, in each direction
	Jitter time.Duration // each write is late by up to this much more; order is kept
	Seed   uint64        // of the jitter
	From   string        // the "ip:port" that the server sees; 127.0.0.1:50000 when empty
	Buffer int           // unread bytes, each way, beyond which a write blocks; 1 MiB when zero
}

// Listener is an in-memory net.Listener. Make it inside the synctest bubble that uses it.
type Listener struct {
	mu      sync.Mutex
	changed sync.Cond
	backlog []*Conn
	closed  bool
}

// NewListener returns a listener that claims to be at 127.0.0.1:25565.
func NewListener() *Listener {
	l := &Listener{}
	l.changed.L = &l.mu
	return l
}

// Dial connects without waiting for Accept. After Close, the connection is already hung up.
func (l *Listener) Dial(link Link) *Conn {
	client, server := Pipe(link)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		server.Close()
		return client
	}
	l.backlog = append(l.backlog, server)
	l.changed.Signal()
	return client
}

// Accept waits for the next Dial.
func (l *Listener) Accept() (net.Conn, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.backlog) == 0 {
		if l.closed {
			return nil, net.ErrClosed
		}
		l.changed.Wait()
	}
	conn := l.backlog[0]
	l.backlog = l.backlog[1:]
	return conn, nil
}

// Close ends Accept and hangs up on connections that were not accepted.
func (l *Listener) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.backlog {
		conn.Close()
	}
	l.backlog, l.closed = nil, true
	l.changed.Broadcast()
	return nil
}

// Addr is a TCP address, so that servers treat the listener like a real one.
func (l *Listener) Addr() net.Addr { return tcpAddr(serverAddress) }

const serverAddress = "127.0.0.1:25565"

func tcpAddr(address string) net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address))
}

// Conn is one end of a buffered in-memory connection, with deadlines.
type Conn struct {
	in, out       *stream
	local, remote net.Addr
}

// Pipe returns both ends of a connection. It panics if link.From is not an "ip:port".
func Pipe(link Link) (client, server *Conn) {
	if link.From == "" {
		link.From = "127.0.0.1:50000"
	}
	if link.Buffer == 0 {
		link.Buffer = 1 << 20
	}
	up, down := newStream(link, 0), newStream(link, 1)
	from, to := tcpAddr(link.From), tcpAddr(serverAddress)
	return &Conn{down, up, from, to}, &Conn{up, down, to, from}
}

// Freeze makes Read block, past its deadline too, until Thaw or Close: a stalled client.
func (c *Conn) Freeze() { c.in.change(func() { c.in.frozen = true }) }

// Thaw undoes Freeze.
func (c *Conn) Thaw() { c.in.change(func() { c.in.frozen = false }) }

// SetDelay changes the link's delay, both ways, for what is written from now on. The link must have had one.
func (c *Conn) SetDelay(delay time.Duration) {
	c.in.change(func() { c.in.link.Delay = delay })
	c.out.change(func() { c.out.link.Delay = delay })
}

// Read returns bytes whose delay has passed.
func (c *Conn) Read(p []byte) (int, error) { return c.in.read(p) }

// Write blocks only while the link's buffer is full.
func (c *Conn) Write(p []byte) (int, error) { return c.out.write(p) }

// Close lets the other end read what was written, and then io.EOF.
func (c *Conn) Close() error {
	c.in.change(func() { c.in.readerGone = true })
	c.out.hangUp()
	return nil
}

// LocalAddr is a *net.TCPAddr.
func (c *Conn) LocalAddr() net.Addr { return c.local }

// RemoteAddr is a *net.TCPAddr.
func (c *Conn) RemoteAddr() net.Addr { return c.remote }

// SetDeadline sets both deadlines.
func (c *Conn) SetDeadline(t time.Time) error {
	_ = c.SetReadDeadline(t)
	return c.SetWriteDeadline(t)
}

// SetReadDeadline applies to a Read that is waiting too.
func (c *Conn) SetReadDeadline(t time.Time) error {
	c.in.change(func() { c.in.readDeadline = t })
	return nil
}

// SetWriteDeadline applies to a Write that is waiting too.
func (c *Conn) SetWriteDeadline(t time.Time) error {
	c.out.change(func() { c.out.writeDeadline = t })
	return nil
}
