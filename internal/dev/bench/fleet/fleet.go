//go:build linux

// Package fleet is thousands of Minecraft clients on one goroutine, cheap enough to share a
// machine with the server that they load. Like the game, each has a tick every 50 ms, in which it
// reads what has come and sends its input. It decodes only the few packets that it must answer.
package fleet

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
	// Players' ticks are spread over this many moments, as those of strangers would be.
	phases = 50
	// catchUp is the most that the game makes up for after a stall.
	catchUp     = 10 * Tick
	scratchSize = 256 << 10
)

// ErrTimeout says that a condition did not come true in time.
var ErrTimeout = errors.New("timed out")

// Fleet is the players of one server. They act only inside Run and RunUntil.
type Fleet struct {
	// Players has everyone who was ever added, in order.
	Players []*Player
	// Ticks counts the ticks that connected players have had.
	Ticks int64

	address netip.AddrPort
	dialect *dialect
	// filler, if set, is all that players send: they speak no protocol.
	filler   []byte
	listener *Player
	phase    int
	due      time.Time
	scratch  []byte
	// closed is the traffic of connections that have ended.
	closed Traffic
}

// New has no players yet. The address must be on loopback.
func New(address netip.AddrPort, version *protocol.Version) *Fleet {
	f := NewBare(address, nil)
	f.dialect = newDialect(version)
	return f
}

// NewBare is a fleet whose players send filler each tick and throw away what they read.
func NewBare(address netip.AddrPort, filler []byte) *Fleet {
	return &Fleet{address: address, filler: filler, due: time.Now(), scratch: make([]byte, scratchSize)}
}

// Add connects more players at once.
func (f *Fleet) Add(count int) ([]*Player, error) {
	first := len(f.Players)
	for i := first; i < first+count; i++ {
		p := &Player{fleet: f, number: i}
		if err := p.Connect(); err != nil {
			return nil, err
		}
		f.Players = append(f.Players, p)
	}
	return f.Players[first:], nil
}

// Run lets the players act for a time.
func (f *Fleet) Run(ctx context.Context, length time.Duration) error {
	if err := f.RunUntil(ctx, length, func() bool { return false }); !errors.Is(err, ErrTimeout) {
		return err
	}
	return nil
}

// RunUntil lets the players act until done, which it asks once a tick.
func (f *Fleet) RunUntil(ctx context.Context, limit time.Duration, done func() bool) error {
	for deadline := time.Now().Add(limit); f.phase != 0 || !done(); f.phase = (f.phase + 1) % phases {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(time.Until(f.due))
		now := time.Now()
		if now.After(deadline) {
			return fmt.Errorf("%w after %s", ErrTimeout, limit)
		}
		if f.due = f.due.Add(Tick / phases); now.Sub(f.due) > catchUp {
			f.due = now
		}
		for i := f.phase; i < len(f.Players); i += phases {
			f.Players[i].tick(now)
		}
		if f.listener != nil {
			f.listener.receive(now)
		}
	}
	return nil
}

// Count is how many players something is true of.
func (f *Fleet) Count(is func(*Player) bool) (count int) {
	for _, p := range f.Players {
		if is(p) {
			count++
		}
	}
	return count
}

// Traffic is the total of all connections so far.
func (f *Fleet) Traffic() Traffic {
	total := f.closed
	for _, p := range f.Players {
		if p.Connected() {
			total.Add(p.socket.traffic(), 1)
		}
	}
	return total
}

// Close disconnects everyone.
func (f *Fleet) Close() {
	for _, p := range f.Players {
		p.Disconnect()
	}
}
