package tick

import (
	"sync"
	"time"
)

// Interval is the time between a room's ticks.
const Interval = 50 * time.Millisecond

// Schedule gives a room's tick times. They count from a fixed origin, so lateness never adds up.
type Schedule struct {
	next           time.Time
	phase, players int
}

// Next is when the next tick is due.
func (b *Schedule) Next() time.Time { return b.next }

// Last is a tick's time before Next. For a new schedule, it has passed.
func (b *Schedule) Last() time.Time { return b.next.Add(-Interval) }

// Take reports whether a tick is due, and how late it is. Ticks missed in a stall are dropped.
func (b *Schedule) Take(now time.Time) (late time.Duration, due bool) {
	if late = now.Sub(b.next); late < 0 {
		return 0, false
	}
	b.next = b.next.Add(late.Truncate(Interval) + Interval)
	return late, true
}

const (
	// A tick has this many moments at which rooms may begin theirs. They are taken phaseStride apart.
	phases, phaseStride = 25, 9
	// phasePlayers is about two milliseconds of work.
	phasePlayers = 128
)

// Scheduler gives rooms their schedules. Small rooms share a moment, since waking the process costs more than
// a small room's tick; the rest are spread out, so that none waits behind many. Goroutines may share it.
type Scheduler struct {
	mu      sync.Mutex
	origin  time.Time
	players [phases]int
}

// Open is the schedule for a room that holds so many players. Its first tick is within a Interval after now.
func (r *Scheduler) Open(now time.Time, players int) Schedule {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.origin.IsZero() {
		r.origin = now
	}
	phase := 0
	for other := 1; other < phases && r.players[phase] >= phasePlayers; other++ {
		if r.players[other] < r.players[phase] {
			phase = other
		}
	}
	r.players[phase] += players
	offset := Interval / phases * time.Duration(phase*phaseStride%phases)
	sinceLast := ((now.Sub(r.origin)-offset)%Interval + Interval) % Interval
	return Schedule{next: now.Add(Interval - sinceLast), phase: phase, players: players}
}

// Close undoes Open.
func (r *Scheduler) Close(b *Schedule) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.players[b.phase] -= b.players
}
