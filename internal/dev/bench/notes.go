//go:build linux

package bench

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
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
	song := nbs.Song{
		Version: version, FirstCustom: instruments, BeatsPerBar: beatsPerBar, Tempo: tempo, Loop: nbs.Loop{On: true},
	}
	for tick := range int32(songTicks) {
		key := uint8(lowestKey + tick%keyCount)
		song.Notes = append(song.Notes, nbs.Note{Tick: tick, Key: key, Velocity: 100, Panning: 100})
	}
	return song.MarshalBinary()
}

// noteTimer compares the notes of a scaleSong with an even beat.
type noteTimer struct {
	tempo float64
	first time.Time
	tick  int
	key   int
	// behind is each note's distance from the beat that the first one set.
	behind []time.Duration
}

func (t *noteTimer) onSound(sound loadclient.Sound) {
	if sound.Category != protocol.CategoryRecords {
		return
	}
	key := int(math.Round(12*math.Log2(float64(sound.Pitch)))) + keyCount/2
	if t.first.IsZero() {
		t.first, t.key = sound.Arrived, key
	}
	t.tick, t.key = t.tick+(key-t.key+keyCount)%keyCount, key
	t.behind = append(t.behind, sound.Arrived.Sub(t.first)-time.Duration(float64(t.tick)/t.tempo*float64(time.Second)))
}

func quantile(values []time.Duration, share float64) time.Duration {
	return slices.Sorted(slices.Values(values))[max(int(math.Ceil(share*float64(len(values))))-1, 0)]
}

// report takes the most punctual note to have been on time, since the server never sends one early.
func (t *noteTimer) report() (r report) {
	onTime, tenth := slices.Min(t.behind), max(len(t.behind)/10, 1)
	r.add("notes", float64(len(t.behind)))
	r.add("notes_missing", float64(t.tick+1-len(t.behind)))
	r.add("note_late_p50_ms", milliseconds(quantile(t.behind, 0.5)-onTime))
	r.add("note_late_p99_ms", milliseconds(quantile(t.behind, 0.99)-onTime))
	r.add("note_late_max_ms", milliseconds(slices.Max(t.behind)-onTime))
	r.add("note_drift_ms", milliseconds(quantile(t.behind[len(t.behind)-tenth:], 0.5)-quantile(t.behind[:tenth], 0.5)))
	return r
}

// notes times the lobby's music at the socket of the last player to join, whom their room writes to last.
func notes(ctx context.Context, o Options) (report, error) {
	timer := noteTimer{tempo: math.Round(o.Tempo*100) / 100} // A file holds hundredths.
	song, err := scaleSong(timer.tempo)
	if err != nil {
		return nil, err
	}
	return withServer(o, rhythmSetup(song), func(s *benchServer) (report, error) {
		if err := errors.Join(s.addPlayers(ctx, o.Players-1), s.addPlayers(ctx, 1)); err != nil {
			return nil, err
		}
		listener := s.clients.Players[o.Players-1]
		if err := errors.Join(listener.Listen(), s.clients.Run(ctx, settleTime)); err != nil {
			return nil, err
		}
		listener.OnSound = timer.onSound
		if err := s.windowOf(ctx, o.length()); err != nil {
			return nil, err
		}
		if len(timer.behind) == 0 {
			return nil, errors.New("no note was heard")
		}
		return append(s.report(), timer.report()...), nil
	})
}
