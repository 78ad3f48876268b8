package nbs

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

// maxMIDIEvents bounds the events that are kept: note-ons, note-offs, controllers, programs and tempos.
const maxMIDIEvents = 2_000_000

// Kinds of event. Those below sysex are the top half of a channel message's status byte.
const (
	noteOff       = 0x80
	noteOn        = 0x90
	controlChange = 0xb0
	programChange = 0xc0
	aftertouch    = 0xd0
	sysex         = 0xf0
	sysexEscape   = 0xf7
	meta          = 0xff
)

// Types of meta event.
const (
	metaText          = 0x01
	metaTrackName     = 0x03
	metaPort          = 0x21
	metaEndOfTrack    = 0x2f
	metaTempo         = 0x51
	metaTimeSignature = 0x58
)

// midiFile is what a Standard MIDI File says about its music. Its own unit of time is called a pulse here, since a
// tick is the song's.
type midiFile struct {
	format        int
	pulsesPerBeat float64
	// smpte is set if pulses count real time, so that tempo events mean nothing.
	smpte bool
	// events are in order of pulse once the file is read, as are tempos.
	events      []midiEvent
	tempos      []midiTempo
	beatsPerBar int
	// name is that of the whole sequence. karaoke has a .kar file's title, and then its artist.
	name    []byte
	karaoke [][]byte
	// drums marks the channels that play a drum kit. In an XG file, a bank select can add more.
	drums [256]bool
	xg    bool
}

type midiEvent struct {
	pulse int64
	order int32
	// channel has the port in its top half.
	kind, channel, a, b uint8
}

func (e midiEvent) isNote() bool { return e.kind == noteOn }

type midiTempo struct {
	pulse                   int64
	seconds, secondsPerBeat float64
}

func isMIDI(data []byte) bool {
	return bytes.HasPrefix(data, []byte("MThd")) ||
		len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "RMID"
}

func damagedMIDI(format string, args ...any) error {
	return fmt.Errorf("%w or damaged: %s; copy or download it again", ErrCutOff, fmt.Sprintf(format, args...))
}

// chunk reads a chunk, or as much of it as there is.
func (c *cursor) chunk(order binary.ByteOrder) (id string, body []byte, whole bool) {
	head := c.take(8)
	if head == nil {
		return "", nil, false
	}
	size := uint64(order.Uint32(head[4:]))
	body = c.take(int(min(size, uint64(len(c.rest)))))
	return string(head[:4]), body, uint64(len(body)) == size
}

// varint reads a number of up to four bytes, seven bits to each. A longer one is corrupt.
func (c *cursor) varint() (n int) {
	for range 4 {
		b := c.u8()
		if n = n<<7 | int(b&0x7f); b < 0x80 {
			return n
		}
	}
	c.corrupt = true
	return 0
}

// unwrapRIFF gives the MIDI file inside an .rmi file.
func unwrapRIFF(data []byte) []byte {
	for c := (cursor{rest: data[12:]}); !c.short; {
		id, body, _ := c.chunk(binary.LittleEndian)
		if id == "data" {
			return body
		}
		c.take(len(body) % 2)
	}
	return nil
}

func readMIDI(data []byte) (*midiFile, error) {
	if data[0] == 'R' {
		data = unwrapRIFF(data)
	}
	c, m := &cursor{rest: data}, &midiFile{}
	tracks, err := m.readHeader(c)
	if err != nil {
		return nil, err
	}
	var start int64
	// Tracks beyond the header's count are played. Anything else after the last one is padding.
	for track := 1; track <= tracks || bytes.HasPrefix(c.rest, []byte("MTrk")); {
		id, body, whole := c.chunk(binary.BigEndian)
		if c.short {
			return nil, damagedMIDI("MIDI track %d of %d is missing", track, tracks)
		}
		if id != "MTrk" {
			continue
		}
		end, err := m.readTrack(track, body, whole, start)
		if err != nil {
			return nil, err
		}
		if track == 1 && tracks > 1 && slices.ContainsFunc(m.events, midiEvent.isNote) {
			m.name = nil // it names an instrument's part
		}
		if track++; m.format == 2 { // its tracks play one after another
			start = end
		}
	}
	slices.SortFunc(m.events, func(a, b midiEvent) int {
		return cmp.Or(cmp.Compare(a.pulse, b.pulse), cmp.Compare(a.order, b.order))
	})
	m.timeTempos()
	return m, nil
}

func (m *midiFile) readHeader(c *cursor) (tracks int, err error) {
	const defaultSecondsPerBeat, drumChannel = 0.5, 9
	id, h, whole := c.chunk(binary.BigEndian)
	if id != "MThd" || !whole || len(h) < 6 {
		return 0, damagedMIDI("the MIDI header is incomplete")
	}
	m.format, m.pulsesPerBeat = int(binary.BigEndian.Uint16(h)), float64(binary.BigEndian.Uint16(h[4:]))
	if m.smpte = h[4] >= 0x80; m.smpte {
		frames := -float64(int8(h[4]))
		if frames == 29 {
			frames = 30 / 1.001
		}
		m.pulsesPerBeat = frames * float64(h[5]) * defaultSecondsPerBeat
	}
	if m.format > 2 || m.pulsesPerBeat == 0 {
		return 0, damagedMIDI("the MIDI header has format %d and a time division of %g", m.format, m.pulsesPerBeat)
	}
	m.tempos = []midiTempo{{secondsPerBeat: defaultSecondsPerBeat}}
	for channel := drumChannel; channel < len(m.drums); channel += 16 {
		m.drums[channel] = true
	}
	return int(binary.BigEndian.Uint16(h[2:])), nil
}

// readTrack gives the pulse at which the track ends. It may lack its end event or overstate its size, but not both.
func (m *midiFile) readTrack(track int, body []byte, whole bool, pulse int64) (int64, error) {
	c := &cursor{rest: body}
	var running, port uint8
	for ended := false; !ended && (len(c.rest) > 0 || !whole); {
		offset := len(body) - len(c.rest)
		pulse += int64(c.varint())
		// Running status outlasts meta and sysex events, as players allow.
		status := running
		if len(c.rest) > 0 && c.rest[0] >= noteOff {
			status = c.u8()
		}
		switch {
		case status == meta:
			kind, data := c.u8(), c.take(c.varint())
			if ended = kind == metaEndOfTrack; kind == metaPort && len(data) == 1 {
				port = data[0] << 4
			}
			m.readMeta(track, pulse, kind, data)
		case status == sysex || status == sysexEscape:
			m.readSysex(port, c.take(c.varint()))
		case status >= noteOff && status < sysex:
			running = status
			m.readMessage(c, midiEvent{pulse: pulse, kind: status & 0xf0, channel: port | status&0x0f})
		default:
			c.corrupt = true
		}
		switch {
		case c.short:
			return 0, damagedMIDI("MIDI track %d stops short, after %d bytes", track, len(body))
		case c.corrupt:
			return 0, damagedMIDI("MIDI track %d makes no sense at its byte %d", track, offset)
		case len(m.events)+len(m.tempos)-1 > maxMIDIEvents:
			return 0, fmt.Errorf("%w: the limit is %d MIDI events", ErrTooLarge, maxMIDIEvents)
		}
	}
	return pulse, nil
}

func (m *midiFile) readMessage(c *cursor, e midiEvent) {
	e.order, e.a = int32(len(m.events)), c.u8()
	if e.kind != programChange && e.kind != aftertouch {
		e.b = c.u8()
	}
	if e.a|e.b >= 0x80 {
		c.corrupt = true
	}
	if e.kind == noteOn && e.b == 0 {
		e.kind = noteOff
	}
	switch e.kind {
	case noteOn, noteOff, controlChange, programChange:
		m.events = append(m.events, e)
	}
}

func (m *midiFile) readMeta(track int, pulse int64, kind uint8, data []byte) {
	switch {
	case kind == metaTempo && len(data) == 3 && !m.smpte:
		if micros := int(data[0])<<16 | int(data[1])<<8 | int(data[2]); micros > 0 {
			m.tempos = append(m.tempos, midiTempo{pulse: pulse, secondsPerBeat: float64(micros) / 1e6})
		}
	case kind == metaTimeSignature && len(data) >= 2 && m.beatsPerBar == 0:
		// A beat is a quarter note, so 6/8 has three. Two bars of 7/8 have seven.
		m.beatsPerBar = int(data[0]) * 4
		for range data[1] {
			if m.beatsPerBar%2 == 0 {
				m.beatsPerBar /= 2
			}
		}
	case kind == metaTrackName && track == 1 && m.name == nil:
		m.name = data
	case kind == metaText && bytes.HasPrefix(data, []byte("@T")) && len(m.karaoke) < 2:
		m.karaoke = append(m.karaoke, data[2:])
	}
}

// readSysex looks for the two ways to put drums on another channel: Yamaha's XG mode, and Roland's GS rhythm part.
func (m *midiFile) readSysex(port uint8, data []byte) {
	switch {
	case len(data) < 8:
	case data[0] == 0x43 && string(data[2:6]) == "\x4c\x00\x00\x7e":
		m.xg = true
	case data[0] == 0x41 && string(data[2:5]) == "\x42\x12\x40" && data[5]>>4 == 1 && data[6] == 0x15:
		channels := [16]uint8{9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15}
		m.drums[port|channels[data[5]&0x0f]] = data[7] != 0
	}
}
