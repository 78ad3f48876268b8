package gateway

import (
	"math/rand/v2"
	"slices"
	"time"
)

const (
	pingEvery = time.Second
	// The first pings come faster, so that a game started at once has a round trip to go by.
	earlyPings     = 5
	quickPingEvery = 200 * time.Millisecond
	keepAliveEvery = 5 * time.Second
	// The median is taken over so many round trips, and the one that follows a change sooner over fewer.
	medianSamples, recentSamples = 9, 5
	// Pongs within burstTime of each other come from a client that had stalled, and only the last of them counts.
	burstTime = 100 * time.Millisecond
)

// probe is a ping, a keep-alive, or both under one id. Times here count from the connection's start.
type probe struct {
	id     int32
	ponged bool
	sent   time.Duration
}

// latency matches answers to probes. An id cannot be guessed, so none can be answered early.
type latency struct {
	quick         bool
	probed        int
	lastProbe     time.Duration
	lastKeepAlive time.Duration
	// lastAnswered is when the newest probe that has been answered was sent.
	lastAnswered time.Duration
	probes       [32]probe

	// samples has the newest first.
	samples               [medianSamples]time.Duration
	sampled               int
	lastPong              time.Duration
	median, recent, least time.Duration
}

func (l *latency) pingDue(now time.Duration) bool {
	if l.quick || l.probed < earlyPings {
		return l.probed == 0 || now-l.lastProbe >= quickPingEvery
	}
	return now-l.lastProbe >= pingEvery
}

// probe records a new probe and gives its id, which is never 0.
func (l *latency) probe(now time.Duration) int32 {
	id := rand.Int32() | 1 // the global generator is ChaCha8, seeded by the system
	l.probes[l.probed%len(l.probes)] = probe{id: id, sent: now}
	l.probed++
	l.lastProbe = now
	return id
}

// answered records that the client answered a probe. It gives nil for an id that is not a recent probe's.
func (l *latency) answered(id int64) *probe {
	for i := range min(l.probed, len(l.probes)) {
		if p := &l.probes[i]; int64(p.id) == id {
			l.lastAnswered = max(l.lastAnswered, p.sent)
			return p
		}
	}
	return nil
}

func (l *latency) pong(id int64, now time.Duration) {
	p := l.answered(id)
	if p == nil || p.ponged {
		return
	}
	p.ponged = true
	trip := now - p.sent
	if l.sampled == 0 || trip < l.least {
		l.least = trip
	}
	if l.sampled == 0 || now-l.lastPong >= burstTime {
		copy(l.samples[1:], l.samples[:])
		l.sampled++
	}
	l.lastPong, l.samples[0] = now, trip
	l.median, l.recent = l.medianOf(medianSamples), l.medianOf(recentSamples)
}

func (l *latency) medianOf(newest int) time.Duration {
	sorted, n := l.samples, min(l.sampled, newest)
	slices.Sort(sorted[:n])
	return sorted[(n-1)/2]
}
