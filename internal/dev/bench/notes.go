//go:build linux

package bench

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/fleet"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/nbs"
)

const (
	fastestTempo = 100
	// The song climbs a note block's 25 keys again and again, so that a note's pitch tells which it is.
	lowestKey, keyCount = 33, 25
	// The song loops after this many ticks.
	songTicks = 400 * keyCount
)

func scaleSong(tempo float64) ([]byte, error) {
	const beatsPerBar, version, instruments = 5, 5, 16
	song := nbs.Song{Version: version, FirstCustom: instruments, BeatsPerBar: beatsPerBar, Tempo: tempo, Loop: nbs.Loop{On: true}}
	for tick := range int32(songTicks) {
		song.Notes = append(song.Notes, nbs.Note{Tick: tick, Key: uint8(lowestKey + tick%keyCount), Velocity: 100, Panning: 100})
	}
	return song.MarshalBinary()
}

// metronome compares the notes of a scaleSong with an even beat.
type metronome struct {
	tempo float64
	first time.Time
	tick  int
	key   int
	// behind is each note's distance from the beat that the first one set.
	behind []time.Duration
}

func (m *metronome) hear(sound fleet.Sound) {
	if sound.Category != protocol.CategoryRecords {
		return
	}
	key := int(math.Round(12*math.Log2(float64(sound.Pitch)))) + keyCount/2
	if m.first.IsZero() {
		m.first, m.key = sound.Arrived, key
	}
	m.tick, m.key = m.tick+(key-m.key+keyCount)%keyCount, key
	m.behind = append(m.behind, sound.Arrived.Sub(m.first)-time.Duration(float64(m.tick)/m.tempo*float64(time.Second)))
}

func quantile(values []time.Duration, share float64) time.Duration {
	return slices.Sorted(slices.Values(values))[max(int(math.Ceil(share*float64(len(values))))-1, 0)]
}

// report takes the most punctual note to have been on time, since the server never sends one early.
func (m *metronome) report() (r report) {
	onTime, tenth := slices.Min(m.behind), max(len(m.behind)/10, 1)
	r.add("notes", float64(len(m.behind)))
	r.add("notes_missing", float64(m.tick+1-len(m.behind)))
	r.add("note_late_p50_ms", milliseconds(quantile(m.behind, 0.5)-onTime))
	r.add("note_late_p99_ms", milliseconds(quantile(m.behind, 0.99)-onTime))
	r.add("note_late_max_ms", milliseconds(slices.Max(m.behind)-onTime))
	r.add("note_drift_ms", milliseconds(quantile(m.behind[len(m.behind)-tenth:], 0.5)-quantile(m.behind[:tenth], 0.5)))
	return r
}

// notes times the lobby's music at the socket of the last player to join, whom their room writes to last.
func notes(ctx context.Context, o Options) (report, error) {
	m := metronome{tempo: math.Round(o.Tempo*100) / 100} // A file holds hundredths.
	song, err := scaleSong(m.tempo)
	if err != nil {
		return nil, err
	}
	return withRig(o, song, func(r *rig) (report, error) {
		if err := errors.Join(r.fill(ctx, o.Players-1), r.fill(ctx, 1)); err != nil {
			return nil, err
		}
		listener := r.fleet.Players[o.Players-1]
		if err := errors.Join(listener.Listen(), r.fleet.Run(ctx, settling)); err != nil {
			return nil, err
		}
		listener.Hear = m.hear
		if err := r.windowOf(ctx, o.length()); err != nil {
			return nil, err
		}
		if len(m.behind) == 0 {
			return nil, errors.New("no note was heard")
		}
		return append(r.report(), m.report()...), nil
	})
}
