package room

import (
	"sync/atomic"
	"time"
)

// Tick is the time between a room's ticks.
const Tick = 50 * time.Millisecond

// Beat gives a room's tick times. They count from a fixed origin, so lateness never adds up.
type Beat struct{ next time.Time }

// NewBeat has its first tick at now.
func NewBeat(now time.Time) Beat { return Beat{next: now} }

// Next is when the next tick is due.
func (b *Beat) Next() time.Time { return b.next }

// Take reports whether a tick is due, and how late it is. Ticks missed in a stall are dropped.
func (b *Beat) Take(now time.Time) (late time.Duration, due bool) {
	if late = now.Sub(b.next); late < 0 {
		return 0, false
	}
	b.next = b.next.Add(late.Truncate(Tick) + Tick)
	return late, true
}

const (
	// MeterStep is the width of a [Meter]'s buckets, and MeterBuckets their number. The last has no upper end.
	MeterStep    = 250 * time.Microsecond
	MeterBuckets = 401
	// The server is strained while ticks are on average this late, over about the last strainMemory of them.
	strainLimit  = 20 * time.Millisecond
	strainMemory = 2000
)

// Meter counts how late the ticks of all rooms are. Goroutines may share it.
type Meter struct {
	buckets [MeterBuckets]atomic.Uint64
	average atomic.Int64
}

// Record counts one tick.
func (m *Meter) Record(late time.Duration) {
	m.buckets[min(int(late/MeterStep), MeterBuckets-1)].Add(1)
	// A stall counts as one tick at most, so that a pause of the whole machine is not taken for load.
	m.average.Add((int64(min(late, Tick)) - m.average.Load()) / strainMemory)
}

// Counts has the number of ticks in each bucket so far.
func (m *Meter) Counts() []uint64 {
	counts := make([]uint64, MeterBuckets)
	for i := range counts {
		counts[i] = m.buckets[i].Load()
	}
	return counts
}

// Strained reports whether more players would spoil the game for those already here.
func (m *Meter) Strained() bool { return time.Duration(m.average.Load()) > strainLimit }
