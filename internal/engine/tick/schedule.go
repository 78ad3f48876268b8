// Package tick times the rooms' 20 ticks a second.
//
// A [Scheduler] gives each room a [Schedule] of tick times, the room sleeps until the next on an [Alarm] of the shared
// [Clock], and a [Meter] records how late the ticks ran.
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
func (s *Schedule) Next() time.Time { return s.next }

// Last is one Interval before Next. For a new schedule it is not in the future.
func (s *Schedule) Last() time.Time { return s.next.Add(-Interval) }

// Take reports whether a tick is due and how late it is, and if so moves on to the next.
// Ticks missed in a stall are dropped.
func (s *Schedule) Take(now time.Time) (late time.Duration, due bool) {
	if late = now.Sub(s.next); late < 0 {
		return 0, false
	}
	s.next = s.next.Add(late.Truncate(Interval) + Interval)
	return late, true
}

const (
	// A phase is an offset within the Interval at which rooms start their ticks. Phases that fill one after another
	// are phaseStride apart in time, to spread the load.
	phases, phaseStride = 25, 9
	// phasePlayers is how many players fill a phase: about a millisecond of work.
	phasePlayers = 32
)

// Scheduler gives rooms their schedules. Small rooms share a phase, since waking the process costs more than
// a small room's tick; the rest are spread out, so that none waits behind many. Goroutines may share it.
type Scheduler struct {
	mu      sync.Mutex
	origin  time.Time
	players [phases]int
}

// Open returns the schedule for a room of this many players. Its first tick is at most one Interval after now.
func (s *Scheduler) Open(now time.Time, players int) Schedule {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.origin.IsZero() {
		s.origin = now
	}
	phase := 0
	for other := 1; other < phases && s.players[phase] >= phasePlayers; other++ {
		if s.players[other] < s.players[phase] {
			phase = other
		}
	}
	s.players[phase] += players
	offset := Interval / phases * time.Duration(phase*phaseStride%phases)
	sinceLast := ((now.Sub(s.origin)-offset)%Interval + Interval) % Interval
	return Schedule{next: now.Add(Interval - sinceLast), phase: phase, players: players}
}

// Close frees a schedule's share of its phase, when its room closes.
func (s *Scheduler) Close(schedule *Schedule) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.players[schedule.phase] -= schedule.players
}
