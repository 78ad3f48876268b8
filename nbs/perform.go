package nbs

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"
)

// The range of a custom BPM.
const (
	MinBPM = 10
	MaxBPM = 2000
)

// ErrNoNotes is wrapped by the error for a song in which nothing can be heard.
var ErrNoNotes = errors.New("the song has no notes")

// Performance is a song as it is heard, with tick 0 at time 0.
type Performance struct {
	// Sounds are in order of time.
	Sounds []Sound
	// BPM is the tempo at tick 0.
	BPM         float64
	BeatsPerBar int
	// TicksPerBeat is 4, or a multiple of 4 in a song from a MIDI file.
	TicksPerBeat int
	// LoopStart and End bound the part that is repeated. A song that sets no
	// loop repeats whole bars, from that of its first sound to that of its last.
	LoopStart, End Position
	// Repeats counts the extra passes that the song asks for, if they are finite.
	Repeats int
}

// Position is a point in a song.
type Position struct {
	At   time.Duration
	Tick int
}

// Sound is one audible note.
type Sound struct {
	Position
	// Effect is the game's sound id for a custom instrument that names one.
	// Instrument is then a drum, to stand in where there is no game.
	Effect     string
	Instrument Instrument
	// Key includes fine pitch and a custom instrument's own key.
	Key float32
	// Volume is above 0 and at most 1.
	Volume float32
	// Pan runs from -1 (left) to 1 (right).
	Pan float32
	// Duration is how long the note is held, or 0 if that is unknown: for drums, and in an .nbs file.
	Duration time.Duration
}

// Height is the key at which a harp would sound as high.
func (s Sound) Height() float32 { return s.Key + float32(s.Instrument.Transposition()) }

// Pitch is the game's playback rate, moved by whole octaves into its range of 0.5 to 2.
func (s Sound) Pitch() float32 {
	octaves := (float64(s.Key) - naturalKey) / 12
	if beyond := math.Abs(octaves) - 1; beyond > 0 {
		octaves -= math.Copysign(math.Ceil(beyond), octaves)
	}
	return float32(math.Exp2(octaves))
}

// Perform works out the song's audible notes and their times. A bpm other than
// 0 becomes the tempo at tick 0, and later tempo changes keep their proportion.
func (s *Song) Perform(bpm float64) (*Performance, error) {
	tempos := s.tempoMap()
	if bpm != 0 {
		if !(bpm >= MinBPM && bpm <= MaxBPM) {
			return nil, fmt.Errorf("a BPM of %g is out of range: use %d to %d", bpm, MinBPM, MaxBPM)
		}
		tempos.speedUp(bpm / s.bpmPerTempo() / tempos[0].tempo)
	}
	p := &Performance{
		Sounds: s.sounds(tempos), BPM: s.startBPM(tempos),
		BeatsPerBar: min(max(s.BeatsPerBar, 2), 8), TicksPerBeat: s.ticksPerBeat(),
	}
	if len(s.Notes) == 0 {
		return nil, fmt.Errorf("%w; add some in Note Block Studio", ErrNoNotes)
	}
	if len(p.Sounds) == 0 {
		return nil, fmt.Errorf("%w that can be heard: all %d are muted, at volume 0 or control notes",
			ErrNoNotes, len(s.Notes))
	}
	bar, last := p.BeatsPerBar*p.TicksPerBeat, p.Sounds[len(p.Sounds)-1].Tick
	start, end := p.Sounds[0].Tick/bar*bar, (last/bar+1)*bar
	if s.Loop.On && s.Loop.StartTick <= last {
		start, end, p.Repeats = s.Loop.StartTick, s.lastTick()+1, s.Loop.Repeats
	}
	p.LoopStart, p.End = Position{tempos.at(start), start}, Position{tempos.at(end), end}
	return p, nil
}

func (s *Song) sounds(tempos tempoMap) []Sound {
	voices := s.voices()
	solo := slices.ContainsFunc(s.Layers, func(l Layer) bool { return l.Solo })
	sounds := make([]Sound, 0, len(s.Notes))
	var now Position
	for _, n := range s.Notes {
		layer, v := defaultLayer(), voices[n.Instrument]
		if int(n.Layer) < len(s.Layers) {
			layer = s.Layers[n.Layer]
		}
		if v.silent || layer.Muted || solo && !layer.Solo || layer.Volume == 0 || n.Velocity == 0 {
			continue
		}
		if tick := int(n.Tick); tick != now.Tick {
			now = Position{tempos.at(tick), tick}
		}
		panning := float32(n.Panning)
		if layer.Panning != centre {
			panning = (panning + float32(layer.Panning)) / 2
		}
		var held time.Duration
		if n.Duration > 0 {
			held = tempos.at(now.Tick+int(n.Duration)) - now.At
		}
		sounds = append(sounds, Sound{
			Position:   now,
			Effect:     v.effect,
			Instrument: v.instrument,
			Key:        float32(int(min(n.Key, highestKey))+v.transpose) + float32(n.Cents)/100,
			Volume:     min(float32(min(layer.Volume, fullVolume))*float32(n.Velocity)/(fullVolume*fullVolume), 1),
			Pan:        min((panning-centre)/centre, 1),
			Duration:   held,
		})
	}
	return sounds
}

// Chords yields each run of sounds that start together.
func (p *Performance) Chords() iter.Seq[[]Sound] {
	return func(yield func([]Sound) bool) {
		for rest := p.Sounds; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].At == rest[0].At {
				n++
			}
			if !yield(rest[:n:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Melody finds the note of a chord that a listener would hum: the highest of
// those that are no drum and no faint echo. Among drums alone it is the loudest.
func Melody(chord []Sound) int {
	var loudest float32
	for _, s := range chord {
		if !s.Instrument.IsDrum() {
			loudest = max(loudest, s.Volume)
		}
	}
	rank := func(s Sound) float32 {
		switch {
		case loudest == 0 && s.Effect == "":
			return 1 + s.Volume
		case loudest == 0:
			return s.Volume
		case s.Instrument.IsDrum() || s.Volume < loudest/2:
			return -math.MaxFloat32
		}
		return s.Height() + s.Volume/100
	}
	best := 0
	for i, s := range chord {
		if rank(s) > rank(chord[best]) {
			best = i
		}
	}
	return best
}
