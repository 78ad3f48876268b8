package gateway

import (
	"net"
	"net/netip"
	"strconv"
	"sync"

	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
)

// connCounter counts pending logins, and connections by address.
type connCounter struct {
	mu        sync.Mutex
	pending   int
	byNetwork map[netip.Prefix]int
}

// connSlot is one connection's entry in the connCounter. Only that connection's goroutine uses it.
type connSlot struct {
	counter *connCounter
	pending bool
	network netip.Prefix // zero when not counted
	// limitErr is the kick for a connection that is over a limit.
	limitErr error
	// dropNow is set at twice a limit: the socket is closed with no message, since sending one costs too much.
	dropNow bool
}

func (c *connCounter) add(address netip.Addr, options Options) *connSlot {
	s := &connSlot{counter: c, pending: true}
	c.mu.Lock()
	c.pending++
	s.checkLimit(c.pending, options.Limits.PendingLogins, "gateway.busy")
	c.mu.Unlock()
	if options.Auth != auth.Velocity && !options.expectsHeaderFrom(address) {
		s.countAddress(address, options.Limits.PerAddress)
	}
	return s
}

// countAddress is called at most once: with the socket's address, or the one that a proxy forwards.
func (s *connSlot) countAddress(address netip.Addr, limit int) {
	if !address.IsValid() || address.IsLoopback() {
		return
	}
	s.network, _ = address.Prefix(min(address.BitLen(), 64))
	c := s.counter
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byNetwork == nil {
		c.byNetwork = map[netip.Prefix]int{}
	}
	c.byNetwork[s.network]++
	s.checkLimit(c.byNetwork[s.network], limit, "gateway.address-limit")
}

func (s *connSlot) checkLimit(count, limit int, key string) {
	if count > limit {
		s.limitErr = kickError{key: key, args: []string{"limit", strconv.Itoa(limit)}}
		s.dropNow = s.dropNow || count > 2*limit
	}
}

// endLogin ends the connection's time as a pending login.
func (s *connSlot) endLogin() {
	s.counter.mu.Lock()
	defer s.counter.mu.Unlock()
	if s.pending {
		s.pending = false
		s.counter.pending--
	}
}

func (s *connSlot) release() {
	s.endLogin()
	c := s.counter
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byNetwork[s.network] > 1 {
		c.byNetwork[s.network]--
	} else {
		delete(c.byNetwork, s.network)
	}
}

func remoteAddress(socket net.Conn) netip.Addr {
	tcp, _ := socket.RemoteAddr().(*net.TCPAddr)
	return tcp.AddrPort().Addr().Unmap().WithZone("")
}
