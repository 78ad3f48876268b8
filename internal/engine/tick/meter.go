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

	// A server is nearly full when, in the mean of recentSeconds, more than slowPerMille of the ticks are slowTick
	// late, which nobody sees, and rooms took busyLoad of the cores' time. With less load, that much lateness is put
	// down to other programs.
	recentSeconds, slowPerMille = 10, 20
	slowTick                    = 15 * time.Millisecond
	busyLoad                    = 1.0 / 3
	// So that a short burst refuses nobody, no second counts for more than mostSlowPerMille, and at least
	// leastSlowSeconds must each be over slowPerMille.
	mostSlowPerMille, leastSlowSeconds = 100, 3
	// Headroom falls towards 0 at fullLoad, since the database, the collector and bursts need the rest. It stops at
	// leastHeadroom, or a full queue of logins or matches would outlast its clients' time-outs.
	fullLoad, leastHeadroom = 0.6, 0.5

	// A second is bad, whatever the load, when more than one tick in lostShare is so late that the next is lost.
	lostShare = 10
	// Each bad second adds one to the strain, up to maxStrain, and any other takes one away. So it
	// takes longer than a burst of joins to reach strainLimit, and one good second does not end an overload.
	strainLimit, maxStrain = 5, 7
)

// Meter counts how late the ticks of all rooms are. Goroutines may share it.
type Meter struct {
	mu      sync.Mutex
	buckets [MeterBuckets]uint64
	strain  int
	// second is the one that ends at due, and ended has those before it, the newest first.
	due    time.Time
	second period
	ended  [recentSeconds]period
}

// period counts some ticks, and the time for which rooms ran.
type period struct {
	ticks, slow, lost int
	busy              time.Duration
}

// AddWork counts time for which a room has run.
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
	m.endSeconds()
	if m.second.ticks++; late >= slowTick {
		m.second.slow++
	}
	if late >= Interval {
		m.second.lost++
	}
}

// endSeconds scores those that are over. A second with no tick counts as good, so that a pause of the whole machine is
// not mistaken for load.
func (m *Meter) endSeconds() {
	now := time.Now()
	if now.Before(m.due) {
		return
	}
	for range 1 + min(now.Sub(m.due)/time.Second, recentSeconds) {
		if m.second.lost*lostShare > m.second.ticks {
			m.strain = min(m.strain+1, maxStrain)
		} else {
			m.strain = max(m.strain-1, 0)
		}
		copy(m.ended[1:], m.ended[:])
		m.ended[0], m.second = m.second, period{}
	}
	m.due = now.Add(time.Second)
}

// recent sums up the last seconds. Load is the share of the cores' time for which rooms ran.
func (m *Meter) recent() (tooSlow bool, load float64) {
	m.endSeconds()
	slow, slowSeconds := 0, 0
	for _, second := range m.ended {
		perMille := 1000 * second.slow / max(second.ticks, 1)
		slow += min(perMille, mostSlowPerMille)
		if perMille > slowPerMille {
			slowSeconds++
		}
		load += min(second.busy.Seconds()/float64(runtime.GOMAXPROCS(0)), 1) / recentSeconds
	}
	return slow > slowPerMille*recentSeconds && slowSeconds >= leastSlowSeconds, load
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
	tooSlow, load := m.recent()
	return m.strain >= strainLimit || load > busyLoad && tooSlow
}

// Headroom is 1 for an idle server, and falls as it fills. It paces logins and new matches, which cost far more than a
// tick.
func (m *Meter) Headroom() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	_, load := m.recent()
	return max(1-load/fullLoad, leastHeadroom)
}
