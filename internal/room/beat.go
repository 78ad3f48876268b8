package room

import (
	"sync"
	"time"
)

// Tick is the time between a room's ticks.
const Tick = 50 * time.Millisecond

// Beat gives a room's tick times. They count from a fixed origin, so lateness never adds up.
type Beat struct {
	next           time.Time
	phase, players int
}

// Next is when the next tick is due.
func (b *Beat) Next() time.Time { return b.next }

// Last is a tick's time before Next. For a new beat, it has passed.
func (b *Beat) Last() time.Time { return b.next.Add(-Tick) }

// Take reports whether a tick is due, and how late it is. Ticks missed in a stall are dropped.
func (b *Beat) Take(now time.Time) (late time.Duration, due bool) {
	if late = now.Sub(b.next); late < 0 {
		return 0, false
	}
	b.next = b.next.Add(late.Truncate(Tick) + Tick)
	return late, true
}

const (
	// A tick has this many moments at which rooms may begin theirs. They are taken phaseStride apart.
	phases, phaseStride = 25, 9
	// phasePlayers is about two milliseconds of work.
	phasePlayers = 128
)

// Rota gives rooms their beats. Small rooms share a moment, since waking the process costs more than
// a small room's tick; the rest are spread out, so that none waits behind many. Goroutines may share it.
type Rota struct {
	mu      sync.Mutex
	origin  time.Time
	players [phases]int
}

// Open is the beat for a room that holds so many players. Its first tick is within a Tick after now.
func (r *Rota) Open(now time.Time, players int) Beat {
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
	offset := Tick / phases * time.Duration(phase*phaseStride%phases)
	sinceLast := ((now.Sub(r.origin)-offset)%Tick + Tick) % Tick
	return Beat{next: now.Add(Tick - sinceLast), phase: phase, players: players}
}

// Close undoes Open.
func (r *Rota) Close(b *Beat) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.players[b.phase] -= b.players
}
