// Package audio renders songs to WAV with synthesised instruments, so that they
// can be heard without the game. Pitches are those that the game would play.
package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/nbs"
	"github.com/faiface/beep"
	"github.com/faiface/beep/wav"
)

// maxLength is the longest song that is rendered: about 640 MB of WAV.
const maxLength = time.Hour

const sampleRate beep.SampleRate = 44100

// Options are the extras of a rendering.
type Options struct {
	// Clicks are times at which a click is added, such as those of a chart's notes.
	Clicks []time.Duration
	// Progress, if set, is called with the share done: at most once for each
	// hundredth, and last with 1.
	Progress func(done float64)
}

// Render writes one pass of the performance as 16-bit stereo WAV at 44.1 kHz.
// The WAV starts at offset 0 of w.
func Render(w io.WriteSeeker, p *nbs.Performance, o Options) error {
	parts, length, err := arrange(p, o.Clicks)
	if err != nil {
		return err
	}
	m := &master{source: beep.Take(length, beep.Mix(parts...)), length: length, progress: o.Progress}
	if err := wav.Encode(w, m, beep.Format{SampleRate: sampleRate, NumChannels: 2, Precision: 2}); err != nil {
		return err
	}
	return correctRIFFSize(w)
}

// correctRIFFSize fixes beep's header, which counts its own first 8 bytes.
func correctRIFFSize(w io.WriteSeeker) error {
	size, err := w.Seek(0, io.SeekCurrent)
	if err == nil {
		_, err = w.Seek(4, io.SeekStart)
	}
	if err == nil {
		err = binary.Write(w, binary.LittleEndian, uint32(size-8))
	}
	if err == nil {
		_, err = w.Seek(size, io.SeekStart)
	}
	return err
}

// arrange gives a streamer for each instrument and for the clicks, and the
// number of frames until the last sound has died away.
func arrange(p *nbs.Performance, clicks []time.Duration) (streamers []beep.Streamer, length int, err error) {
	clicks = slices.Sorted(slices.Values(clicks))
	var end time.Duration
	if len(p.Sounds) > 0 {
		end = p.Sounds[len(p.Sounds)-1].At
	}
	if len(clicks) > 0 {
		end = max(end, clicks[len(clicks)-1])
	}
	if end > maxLength {
		return nil, 0, fmt.Errorf("the song lasts %.0f minutes, and at most %.0f can be rendered",
			math.Ceil(end.Minutes()), maxLength.Minutes())
	}
	const clickPart = nbs.TrumpetOxidized + 1
	var parts [clickPart + 1]part
	samples, level := sampleCache{}, masterLevel(p)
	for _, s := range p.Sounds {
		// Panning keeps the power constant.
		right, left := math.Sincos(float64(s.Pan+1) * math.Pi / 4)
		gain := level * float64(s.Volume)
		sample := samples.of(s.Instrument, s.Pitch())
		parts[min(s.Instrument, nbs.TrumpetOxidized)].add(note{frameAt(s.At), sample, gain * left, gain * right})
	}
	click := clickTimbre().synthesise(1)
	for _, at := range clicks {
		parts[clickPart].add(note{frameAt(max(at, 0)), click, 0.5, 0.5})
	}
	for i := range parts {
		if part := &parts[i]; part.length > 0 {
			streamers, length = append(streamers, part), max(length, part.length)
		}
	}
	if length == 0 {
		return nil, 0, errors.New("there is nothing to render")
	}
	return streamers, length, nil
}

func frameAt(at time.Duration) int { return int(math.Round(at.Seconds() * float64(sampleRate))) }

// masterLevel is a gain at which all but the heaviest chords stay below the limiter.
func masterLevel(p *nbs.Performance) float64 {
	weights := []float64{1}
	for chord := range p.Chords() {
		var weight float64
		for _, s := range chord {
			weight += float64(s.Volume)
		}
		weights = append(weights, weight)
	}
	slices.Sort(weights)
	return 0.7 / math.Pow(max(weights[len(weights)*9/10], 1), 0.75)
}

// master is the last beep.Streamer before the file: it limits peaks and reports progress.
type master struct {
	source        beep.Streamer
	frame, length int
	progress      func(float64)
	percent       int
}

func (m *master) Stream(frames [][2]float64) (int, bool) {
	n, ok := m.source.Stream(frames)
	for i, f := range frames[:n] {
		frames[i] = [2]float64{limit(f[0]), limit(f[1])}
	}
	m.frame += n
	if percent := int(100 * int64(m.frame) / int64(m.length)); percent > m.percent && m.progress != nil {
		m.percent = percent
		m.progress(float64(percent) / 100)
	}
	return n, ok
}

func (m *master) Err() error { return m.source.Err() }

// limit bends peaks smoothly, so that none reaches full scale.
func limit(v float64) float64 {
	const knee, room = 0.7, 0.28
	if over := math.Abs(v) - knee; over > 0 {
		return math.Copysign(knee+room*over/(room+over), v)
	}
	return v
}
