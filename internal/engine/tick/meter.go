package tick

import (
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	// MeterStep is the width of a [Meter]'s buckets.
	MeterStep = 250 * time.Microsecond
	// MeterBuckets is their number. The last has no upper end.
	MeterBuckets = 401

	// A second is bad when more than one tick in slowShare is so late that the next is lost. It is bad already when as
	// many are slowTick late, which nobody sees, if ticks took one in busyShare of the cores' time. Otherwise that
	// much is put down to other programs.
	slowShare, busyShare = 10, 3
	slowTick             = 10 * time.Millisecond
	// Each bad second adds one to the strain, up to maxStrain, and any other takes one away. So it
	// takes longer than a burst of joins to reach strainLimit, and one good second does not end an overload.
	strainLimit, maxStrain = 5, 7
)

// Meter counts how late the ticks of all rooms are. Goroutines may share it.
type Meter struct {
	mu      sync.Mutex
	buckets [MeterBuckets]uint64
	strain  int
	// second is the one that ends at due.
	due    time.Time
	second second
}

// second counts the ticks of one second, and the time that they took.
type second struct {
	ticks, slow, lost int
	busy              time.Duration
}

// AddWork counts the time that a tick took.
func (m *Meter) AddWork(took time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.second.busy += took
}

// Record counts one tick.
func (m *Meter) Record(late time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.buckets[min(int(late/MeterStep), MeterBuckets-1)]++
	m.updateStrain(time.Now())
	if m.second.ticks++; late >= slowTick {
		m.second.slow++
	}
	if late >= Interval {
		m.second.lost++
	}
}

// updateStrain scores the seconds that have ended. A second with no tick counts as good, so that a pause of the whole
// machine is not mistaken for load.
func (m *Meter) updateStrain(now time.Time) {
	if now.Before(m.due) {
		return
	}
	change, s := -1, m.second
	busy := s.busy*busyShare > time.Second*time.Duration(runtime.GOMAXPROCS(0))
	if s.lost*slowShare > s.ticks || busy && s.slow*slowShare > s.ticks {
		change = 1
	}
	idle := int(min(now.Sub(m.due)/time.Second, maxStrain))
	m.strain = max(min(m.strain+change, maxStrain)-idle, 0)
	m.due, m.second = now.Add(time.Second), second{}
}

// Counts returns the number of ticks in each bucket so far.
func (m *Meter) Counts() []uint64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.buckets[:])
}

// Strained reports whether ticks have been late for long enough that the server should take no more players.
func (m *Meter) Strained() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.updateStrain(time.Now())
	return m.strain >= strainLimit
}
