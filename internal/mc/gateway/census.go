package gateway

import (
	"net"
	"net/netip"
	"strconv"
	"sync"

	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
)

// census counts pending logins, and connections by address.
type census struct {
	mu        sync.Mutex
	pending   int
	byNetwork map[netip.Prefix]int
}

// place is one connection's part in the census. Only that connection's goroutine uses it.
type place struct {
	census  *census
	pending bool
	network netip.Prefix // zero when not counted
	// over is the refusal owed to a connection past a limit.
	over error
	// hopeless is past twice a limit, where even saying so costs too much.
	hopeless bool
}

func (c *census) enter(address netip.Addr, options Options) *place {
	p := &place{census: c, pending: true}
	c.mu.Lock()
	c.pending++
	p.judge(c.pending, options.Limits.PendingLogins, "gateway.busy")
	c.mu.Unlock()
	if options.Auth != auth.Velocity {
		p.countAddress(address, options.Limits.PerAddress)
	}
	return p
}

// countAddress is called at most once: with the socket's address, or the one that a proxy forwards.
func (p *place) countAddress(address netip.Addr, limit int) {
	if !address.IsValid() || address.IsLoopback() {
		return
	}
	p.network, _ = address.Prefix(min(address.BitLen(), 64))
	c := p.census
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byNetwork == nil {
		c.byNetwork = map[netip.Prefix]int{}
	}
	c.byNetwork[p.network]++
	p.judge(c.byNetwork[p.network], limit, "gateway.address-limit")
}

func (p *place) judge(count, limit int, key string) {
	if count > limit {
		p.over = refusal{key: key, args: []string{"limit", strconv.Itoa(limit)}}
		p.hopeless = p.hopeless || count > 2*limit
	}
}

// settle ends the connection's time as a pending login.
func (p *place) settle() {
	p.census.mu.Lock()
	defer p.census.mu.Unlock()
	if p.pending {
		p.pending = false
		p.census.pending--
	}
}

func (p *place) leave() {
	p.settle()
	c := p.census
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byNetwork[p.network] > 1 {
		c.byNetwork[p.network]--
	} else {
		delete(c.byNetwork, p.network)
	}
}

func remoteAddress(socket net.Conn) netip.Addr {
	tcp, _ := socket.RemoteAddr().(*net.TCPAddr)
	return tcp.AddrPort().Addr().Unmap().WithZone("")
}
