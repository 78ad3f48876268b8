package nbs

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const maxMIDIHours = 3

// Numbers of controllers.
const (
	bankSelect       = 0
	channelVolume    = 7
	channelPan       = 10
	expression       = 11
	allSoundOff      = 120
	resetControllers = 121
	allNotesOff      = 123
)

// midiNote is a note-on with the state of its channel. The sustain pedal does not put off its end: a note block
// cannot ring on, and a chart's hold should be a key that is held.
type midiNote struct {
	start, end             int64
	released               bool
	channel, key, velocity uint8
	instrument             Instrument
	pan                    uint8
	// level is the channel's highest during the note, so that a note that swells from silence is heard.
	level int
}

type midiChannel struct {
	program, volume, expression, pan uint8
	// latest has each key's last note.
	latest [128]*midiNote
}

func (c *midiChannel) level() int { return int(c.volume) * int(c.expression) }

func (c *midiChannel) control(e midiEvent) {
	switch e.a {
	case channelVolume:
		c.volume = e.b
	case expression:
		c.expression = e.b
	case resetControllers:
		c.expression = math.MaxInt8
	case allSoundOff, allNotesOff:
	case channelPan:
		c.pan = e.b
		return
	default:
		return
	}
	for _, n := range c.latest {
		switch {
		case n == nil || n.released:
		case e.a == allSoundOff || e.a == allNotesOff:
			n.end, n.released = e.pulse, true
		case n.start == e.pulse:
			n.level = c.level()
		default:
			n.level = max(n.level, c.level())
		}
	}
}

// notes plays the events, and gives a note for every note-on.
func (m *midiFile) notes() []midiNote {
	const xgDrumBank = 127
	channels := slices.Repeat([]midiChannel{{volume: 100, expression: 127, pan: 64}}, len(m.drums))
	count := 0
	for _, e := range m.events {
		if e.isNote() {
			count++
		}
	}
	notes := make([]midiNote, 0, count) // it must not move, since the channels point into it
	for _, e := range m.events {
		c := &channels[e.channel]
		switch n := c.latest[e.a]; e.kind {
		case programChange:
			c.program = e.a
		case controlChange:
			if m.xg && e.a == bankSelect && e.b == xgDrumBank {
				m.drums[e.channel] = true
			}
			c.control(e)
		case noteOff:
			// A repeated key's note-off may come just after its next note-on.
			if n != nil && (!n.released || n.end == n.start) {
				n.end, n.released = e.pulse, true
			}
		case noteOn:
			if n != nil && !n.released {
				n.end, n.released = e.pulse, true
			}
			note := midiNote{
				start: e.pulse, end: e.pulse, channel: e.channel, velocity: e.b, pan: c.pan, level: c.level(),
			}
			if m.drums[e.channel] {
				note.instrument, note.key = drumFor(e.a)
			} else {
				note.instrument, note.key = instrumentFor(c.program, e.a)
			}
			notes = append(notes, note)
			c.latest[e.a] = &notes[len(notes)-1]
		}
	}
	return notes
}

func (n midiNote) loudness() float64 { return float64(n.level * int(n.velocity)) }

// parseMIDI arranges a MIDI file for note blocks. The loudest note plays at full volume.
func parseMIDI(data []byte) (*Song, error) {
	m, err := readMIDI(data)
	if err != nil {
		return nil, err
	}
	notes, last, loudest := m.notes(), 0.0, 1.0
	for _, n := range notes {
		last, loudest = m.beat(n.start), max(loudest, n.loudness())
	}
	if m.secondsAt(last) > maxMIDIHours*60*60 {
		return nil, fmt.Errorf("%w: the limit for a MIDI file is %d hours", ErrTooLarge, maxMIDIHours)
	}
	grid := float64(m.chooseGrid(notes))
	if last*grid > maxTick {
		return nil, fmt.Errorf("%w: the limit is %d ticks", ErrTooLarge, maxTick)
	}
	s := &Song{
		Version: 5, FirstCustom: int(Pling) + 1, BeatsPerBar: 4, Notes: make([]Note, len(notes)),
		midiTicksPerBeat: int(grid), midiTempos: m.tempoMap(grid),
	}
	s.Tempo = s.midiTempos[0].tempo
	if m.beatsPerBar >= 2 && m.beatsPerBar <= 8 {
		s.BeatsPerBar = m.beatsPerBar
	}
	texts := slices.Concat(m.karaoke, make([][]byte, 2))
	s.Title, s.Author = cmp.Or(midiTitle(texts[0]), midiTitle(m.name)), midiTitle(texts[1])
	tick := func(pulse int64) int32 { return int32(min(math.Round(m.beat(pulse)*grid), maxTick)) }
	for i, n := range notes {
		s.Notes[i] = Note{
			Tick: tick(n.start), Instrument: uint8(n.instrument), Key: n.key,
			Velocity: uint8(math.Ceil(fullVolume * n.loudness() / loudest)),
			Panning:  uint8(max(centre+(int(n.pan)-64)*centre/63, 0)),
		}
		if !n.instrument.IsDrum() {
			s.Notes[i].Duration = tick(n.end) - tick(n.start)
		}
	}
	if err := s.layOut(notes); err != nil {
		return nil, err
	}
	return s, nil
}

// layOut gives each channel as many layers as its thickest chord needs. s.Notes are in the order of notes.
func (s *Song) layOut(notes []midiNote) error {
	var rows [256]struct{ tick, used, most, first int }
	for i, n := range notes {
		r := &rows[n.channel]
		if tick := int(s.Notes[i].Tick); tick != r.tick {
			r.tick, r.used = tick, 0
		}
		s.Notes[i].Layer = uint16(r.used)
		r.used++
		r.most = max(r.most, r.used)
	}
	for channel, r := range rows {
		const mostLayers = 10_000
		if rows[channel].first = len(s.Layers); len(s.Layers)+r.most > mostLayers {
			return fmt.Errorf("%w: the limit for a MIDI file is %d notes at once", ErrTooLarge, mostLayers)
		}
		for range r.most {
			name := fmt.Sprint("Channel ", channel+1)
			s.Layers = append(s.Layers, Layer{Name: name, Volume: fullVolume, Panning: centre})
		}
	}
	for i, n := range notes {
		s.Notes[i].Layer += uint16(rows[n.channel].first)
	}
	sortNotes(s.Notes)
	return nil
}

// midiTitle reads UTF-8 or Windows-1252. A file does not name its encoding, so text that seems to be in another is
// dropped, as is a sequencer's default name. The file's name then serves.
func midiTitle(b []byte) string {
	b = bytes.Trim(bytes.TrimPrefix(b, []byte("\ufeff")), "\x00")
	if !utf8.Valid(b) {
		high, run := 0, 0
		for _, char := range b {
			if char < utf8.RuneSelf {
				run = 0
			} else if high, run = high+1, run+1; run > 2 || high > len(b)/3 {
				return ""
			}
		}
		b, _ = charmap.Windows1252.NewDecoder().Bytes(b) // it decodes every byte
	}
	title := strings.Join(strings.Fields(string(b)), " ")
	defaults := "|untitled|track|tempo|tempo track|conductor|conductor track|control track|master|seq|sequence|" +
		"midi|new song|soft karaoke|winjammer demo|piano|"
	if strings.ContainsFunc(title, unicode.IsControl) ||
		strings.Contains(defaults, "|"+strings.TrimRight(strings.ToLower(title), " -_0123456789")+"|") {
		return ""
	}
	return title
}
