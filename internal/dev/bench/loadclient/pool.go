//go:build linux

// Package loadclient runs thousands of Minecraft clients on one goroutine, cheaply enough to share a
// machine with the server that they load. Like the game, each has a tick every 50 ms, in which it
// reads what has come and sends its input. It decodes only the few packets that it must answer.
package loadclient

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const (
	// Tick is a client's tick.
	Tick = 50 * time.Millisecond
	// Players' ticks are spread over this many moments, as those of unrelated clients would be.
	phases = 50
	// catchUp is the most lost time that the game makes up for after a freeze.
	catchUp     = 10 * Tick
	scratchSize = 256 << 10
)

// ErrTimeout says that a condition did not come true in time.
var ErrTimeout = errors.New("timed out")

// Pool holds the players of one server. They act only inside Run and RunUntil.
type Pool struct {
	// Players has everyone who was ever added, in order.
	Players []*Player
	// Ticks counts the ticks that connected players have had.
	Ticks int64
	// FirstNumber is in the first player's name.
	FirstNumber int
	// Waiting keeps every player from moving or playing. They still answer the server.
	Waiting bool

	address netip.AddrPort
	packets *packetTable
	// filler, if set, is all that players send: they speak no protocol.
	filler   []byte
	listener *Player
	phase    int
	due      time.Time
	// scratch takes each read, and plain what it decrypts to.
	scratch, plain []byte
	// closed is the traffic of connections that have ended.
	closed Traffic
}

// New returns a pool with no players yet. The address must be on loopback.
func New(address netip.AddrPort, version *protocol.Version) *Pool {
	pool := NewBare(address, nil)
	pool.packets, pool.plain = newPacketTable(version), make([]byte, scratchSize)
	return pool
}

// NewBare returns a pool whose players send filler each tick and throw away what they read.
func NewBare(address netip.AddrPort, filler []byte) *Pool {
	return &Pool{address: address, filler: filler, due: time.Now(), scratch: make([]byte, scratchSize)}
}

// Add connects more players at once.
func (pool *Pool) Add(count int) ([]*Player, error) {
	first := len(pool.Players)
	for i := first; i < first+count; i++ {
		p := &Player{pool: pool, number: pool.FirstNumber + i}
		if err := p.Connect(); err != nil {
			return nil, err
		}
		pool.Players = append(pool.Players, p)
	}
	return pool.Players[first:], nil
}

// Run lets the players act for a time.
func (pool *Pool) Run(ctx context.Context, length time.Duration) error {
	if err := pool.RunUntil(ctx, length, func() bool { return false }); !errors.Is(err, ErrTimeout) {
		return err
	}
	return nil
}

// RunUntil lets the players act until done, which it asks once a tick.
func (pool *Pool) RunUntil(ctx context.Context, limit time.Duration, done func() bool) error {
	for deadline := time.Now().Add(limit); pool.phase != 0 || !done(); pool.phase = (pool.phase + 1) % phases {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(time.Until(pool.due))
		now := time.Now()
		if now.After(deadline) {
			return fmt.Errorf("%w after %s", ErrTimeout, limit)
		}
		if pool.due = pool.due.Add(Tick / phases); now.Sub(pool.due) > catchUp {
			pool.due = now
		}
		for i := pool.phase; i < len(pool.Players); i += phases {
			pool.Players[i].tick(now)
		}
		if pool.listener != nil {
			pool.listener.receive(now)
		}
	}
	return nil
}

// Count returns the number of players who meet a condition.
func (pool *Pool) Count(is func(*Player) bool) (count int) {
	for _, p := range pool.Players {
		if is(p) {
			count++
		}
	}
	return count
}

// Traffic is the total of all connections so far.
func (pool *Pool) Traffic() Traffic {
	total := pool.closed
	for _, p := range pool.Players {
		if p.Connected() {
			total.Add(p.socket.traffic(), 1)
		}
	}
	return total
}

// Close disconnects everyone.
func (pool *Pool) Close() {
	for _, p := range pool.Players {
		p.Disconnect()
	}
}
