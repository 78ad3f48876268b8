package nbs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"unicode/utf8"
)

// MaxBytes is the size of the largest file that is read. It holds for a ZIP and for the song inside it.
const MaxBytes = 32 << 20

const (
	maxNotes = 3_000_000
	maxTick  = 10_000_000
	maxLayer = 1<<16 - 1
)

// Errors of the reader wrap one of these.
var (
	ErrNotSong  = errors.New("not a Note Block Studio song")
	ErrCutOff   = errors.New("the file is cut off")
	ErrNewer    = errors.New("saved in a newer format")
	ErrTooLarge = errors.New("the song is too large")
)

// ReadFile reads the song, MIDI file or Note Block World ZIP at path. Errors name the file.
func ReadFile(path string) (*Song, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	song, err := Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return song, nil
}

// Read is [Parse] for a stream. It stops reading just past [MaxBytes].
func Read(r io.Reader) (*Song, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse reads a song, a Note Block World ZIP that holds one, or a MIDI file, which may be in a RIFF wrapper.
// Damage after a song's notes is a warning, not an error. The song keeps no reference to data.
func Parse(data []byte) (*Song, error) {
	if len(data) > MaxBytes {
		return nil, errTooManyBytes()
	}
	if isZip(data) {
		var err error
		if data, err = unzip(data); err != nil {
			return nil, err
		}
	}
	if isMIDI(data) {
		return parseMIDI(data)
	}
	song, err := parseSong(data)
	// The format has no magic number, so the length of a real classic song can
	// look like another format's. Those count only when there is no clean song.
	if err != nil || len(song.Notes) == 0 || len(song.Warnings) > 0 {
		if kind := otherFormat(data); kind != "" {
			return nil, fmt.Errorf("%w: this is %s", ErrNotSong, kind)
		}
	}
	return song, err
}

func errTooManyBytes() error {
	return fmt.Errorf("%w: the limit is %d MiB", ErrTooLarge, MaxBytes>>20)
}

func parseSong(data []byte) (*Song, error) {
	c := &cursor{rest: data}
	s := &Song{}
	length, err := s.readHeader(c)
	if err != nil {
		return nil, err
	}
	start := *c
	err = s.readNotes(c, maxTick)
	// Many programs state a wrong length, so it is used only if the notes then end there.
	endsAtLength := func(s *Song) bool { return s.lastTick() == length || s.lastTick() == length-1 }
	if again := *s; length > 0 && length < math.MaxUint16 && (err != nil || !endsAtLength(s)) &&
		again.readNotes(&start, length) == nil && endsAtLength(&again) {
		s, c, err = &again, &start, nil
	}
	if err != nil {
		return nil, err
	}
	switch {
	case len(c.rest) == 0:
	case !s.readLayers(c):
		s.Warnings = append(s.Warnings,
			"the layer section is damaged: the notes are kept, but layer volumes and custom instruments are lost")
	case len(c.rest) > 0 && !s.readCustom(c):
		s.Warnings = append(s.Warnings,
			"the custom instrument section is damaged: the notes are kept, and instruments that are lost play as harp")
	}
	return s, nil
}

// readHeader gives the last tick that the header states, or 0.
func (s *Song) readHeader(c *cursor) (length int, err error) {
	s.FirstCustom = int(Pling) + 1
	if length = int(c.u16()); length == 0 {
		s.Version, s.FirstCustom = int(c.u8()), int(c.u8())
		switch {
		case c.short:
		case s.Version == 0:
			return 0, fmt.Errorf("%w: it starts with zeros", ErrNotSong)
		case s.Version > latestVersion:
			return 0, fmt.Errorf("%w: it is version %d, and versions 0 to %d can be read; "+
				"save it as an older version in Note Block Studio",
				ErrNewer, s.Version, latestVersion)
		case s.Version >= 3:
			length = int(c.u16())
		}
	}
	layers := c.u16()
	s.Title, s.Author, s.OriginalAuthor, s.Description = c.text(), c.text(), c.text(), c.text()
	s.Tempo = float64(c.u16()) / 100
	c.take(2) // autosave
	s.BeatsPerBar = int(c.u8())
	c.take(statisticsSize)
	c.text() // the imported file's name
	if s.Version >= 4 {
		s.Loop = Loop{On: c.u8() != 0, Repeats: int(c.u8()), StartTick: int(c.u16())}
	}
	switch {
	case c.corrupt:
		return 0, fmt.Errorf("%w: its header makes no sense, and is no MIDI header either", ErrNotSong)
	case c.short:
		return 0, fmt.Errorf("%w in its header; copy or download it again", ErrCutOff)
	}
	s.Layers = slices.Repeat([]Layer{defaultLayer()}, int(layers))
	return length, nil
}

// statisticsSize is the size of the header's five editing counters.
const statisticsSize = 20

// readNotes is the hot loop, so it indexes the bytes itself.
func (s *Song) readNotes(c *cursor, lastTick int) error {
	size := 4
	if s.Version >= 4 {
		size = 8
	}
	b := c.rest
	notes := make([]Note, 0, min(len(b)/size, maxNotes))
	for tick := -1; len(b) >= 2; {
		jump := binary.LittleEndian.Uint16(b)
		b = b[2:]
		if jump == 0 {
			s.Notes, c.rest = notes, b
			return nil
		}
		if tick += int(jump); tick > maxTick {
			return fmt.Errorf("%w: the limit is %d ticks", ErrTooLarge, maxTick)
		}
		for layer := -1; len(b) >= 2; b = b[size:] {
			jump := binary.LittleEndian.Uint16(b)
			if jump == 0 && (layer < 0 || !s.sharesCell(b[2:], lastTick-tick)) {
				b = b[2:]
				break
			}
			if len(b) < size {
				b = nil
				break
			}
			if layer += int(jump); layer > maxLayer {
				return fmt.Errorf("%w: its notes make no sense at tick %d", ErrNotSong, tick)
			}
			if len(notes) == maxNotes {
				return fmt.Errorf("%w: the limit is %d notes", ErrTooLarge, maxNotes)
			}
			n := Note{
				Tick: int32(tick), Layer: uint16(layer), Instrument: b[2], Key: b[3],
				Velocity: fullVolume, Panning: centre,
			}
			if size == 8 {
				n.Velocity, n.Panning, n.Cents = b[4], b[5], int16(binary.LittleEndian.Uint16(b[6:]))
			}
			notes = append(notes, n)
		}
	}
	return fmt.Errorf("%w after %d notes; copy or download it again", ErrCutOff, len(notes))
}

// sharesCell tells what follows a layer jump of 0. That ends a tick, but some programs also write it before a second
// note in the same cell. Taken for the next tick, the note's instrument and key would jump past the song's end, or
// its velocity and panning to a layer that the song does not have.
func (s *Song) sharesCell(b []byte, ticksLeft int) bool {
	const mostUnlistedLayers, longestRestSeconds = 1024, 300
	if len(b) < 4 || b[1] == 0 || b[1] > highestKey {
		return false
	}
	ticks, layers := int(binary.LittleEndian.Uint16(b)), int(binary.LittleEndian.Uint16(b[2:]))
	if s.Version == 1 || s.Version == 2 {
		// These state no length. The jump would lead to a tick with no notes, or be an unlikely rest.
		return layers == 0 || int(b[0]) < s.FirstCustom && float64(ticks) > longestRestSeconds*max(s.Tempo, 10)
	}
	return ticks > ticksLeft || s.Version >= 4 && layers > len(s.Layers)+mostUnlistedLayers
}

// readLayers takes all of the section or none, since what comes before the
// point of failure may be in another layout too.
func (s *Song) readLayers(c *cursor) bool {
	layers := slices.Clone(s.Layers)
	for i := range layers {
		l := &layers[i]
		l.Name = c.text()
		if s.Version >= 4 {
			lock := c.u8()
			l.Muted, l.Solo = lock == lockMuted, lock == lockSolo
		}
		l.Volume = c.u8()
		if s.Version >= 2 {
			l.Panning = c.u8()
		}
		if c.short {
			return false
		}
	}
	s.Layers = layers
	return true
}

func (s *Song) readCustom(c *cursor) bool {
	for range c.u8() {
		custom := CustomInstrument{Name: c.text(), File: c.text(), Key: c.u8()}
		c.u8() // whether the editor's piano shows the key
		if c.short {
			return false
		}
		s.Custom = append(s.Custom, custom)
	}
	return true
}

// cursor reads fields in order. Once the bytes run out it is short and gives zeros.
type cursor struct {
	rest  []byte
	short bool
	// corrupt is set by a text longer than any song, which a file that is only cut short would not have.
	corrupt bool
}

func (c *cursor) take(n int) []byte {
	if n > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	b := c.rest[:n]
	c.rest = c.rest[n:]
	return b
}

func (c *cursor) u8() uint8 {
	if b := c.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (c *cursor) u16() uint16 { return uint16(c.u8()) | uint16(c.u8())<<8 }

// text reads UTF-8 where it is valid, and otherwise Latin-1 as Studio writes it.
func (c *cursor) text() string {
	length := uint32(c.u16()) | uint32(c.u16())<<16
	if length > MaxBytes {
		c.corrupt, length = true, MaxBytes
	}
	b := c.take(int(length))
	if utf8.Valid(b) {
		return string(b)
	}
	text := make([]byte, 0, 2*len(b))
	for _, char := range b {
		text = utf8.AppendRune(text, rune(char))
	}
	return string(text)
}
