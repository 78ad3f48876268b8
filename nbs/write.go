package nbs

import (
	"encoding/binary"
	"fmt"
	"math"
	"unicode/utf8"
)

// MarshalBinary gives the song as a file of its Version. Fields that the
// version lacks are left out. Text is Latin-1 where that reads back the same,
// and otherwise UTF-8. A MIDI file's tempos become tempo changers.
func (s *Song) MarshalBinary() ([]byte, error) {
	if s.midiTempos != nil {
		s = s.withTempoChangers()
	}
	tempo := math.Round(s.Tempo * 100)
	switch {
	case s.Version < 0 || s.Version > latestVersion:
		return nil, fmt.Errorf("version %d cannot be written: use 0 to %d", s.Version, latestVersion)
	case !(tempo >= 0 && tempo <= math.MaxUint16):
		return nil, fmt.Errorf("tempo %g cannot be written: use 0 to 655.35 ticks per second", s.Tempo)
	case len(s.Layers) > math.MaxUint16 || len(s.Custom) > math.MaxUint8:
		return nil, fmt.Errorf("%w: a file holds 65535 layers and 255 custom instruments", ErrTooLarge)
	}
	var e encoder
	e.header(s, int(tempo))
	if err := e.notes(s); err != nil {
		return nil, err
	}
	for _, l := range s.Layers {
		e.layer(l, s.Version)
	}
	e.bytes(uint8(len(s.Custom)))
	for _, custom := range s.Custom {
		e.text(custom.Name, custom.File)
		e.bytes(custom.Key, 0)
	}
	return e, nil
}

type encoder []byte

func (e *encoder) header(s *Song, tempo int) {
	length := min(s.lastTick(), math.MaxUint16)
	if s.Version == 0 {
		e.u16(max(length, 1)) // 0 would announce a later version
	} else {
		e.bytes(0, 0, uint8(s.Version), uint8(s.FirstCustom))
	}
	if s.Version >= 3 {
		e.u16(length)
	}
	e.u16(len(s.Layers))
	e.text(s.Title, s.Author, s.OriginalAuthor, s.Description)
	e.u16(tempo)
	e.bytes(0, 10, uint8(s.BeatsPerBar))
	e.bytes(make([]byte, statisticsSize)...)
	e.text("")
	if s.Version >= 4 {
		var on uint8
		if s.Loop.On {
			on = 1
		}
		e.bytes(on, uint8(s.Loop.Repeats))
		e.u16(s.Loop.StartTick)
	}
}

func (e *encoder) notes(s *Song) error {
	tick, layer := -1, -1
	for i, n := range s.Notes {
		if int(n.Tick) > tick {
			if i > 0 {
				e.u16(0)
			}
			// A tick without notes bridges a rest too long for one jump.
			for ; int(n.Tick)-tick > math.MaxUint16; tick += math.MaxUint16 {
				e.bytes(0xff, 0xff, 0, 0)
			}
			e.u16(int(n.Tick) - tick)
			tick, layer = int(n.Tick), -1
		}
		jump := int(n.Layer) - layer
		if n.Tick < 0 || int(n.Tick) < tick || jump <= 0 || jump > math.MaxUint16 {
			return fmt.Errorf("note %d, at tick %d on layer %d, is out of order: "+
				"sort notes by tick, then layer, one to a cell", i, n.Tick, n.Layer)
		}
		layer = int(n.Layer)
		e.u16(jump)
		e.bytes(n.Instrument, n.Key)
		if s.Version >= 4 {
			e.bytes(n.Velocity, n.Panning)
			e.u16(int(n.Cents))
		}
	}
	if len(s.Notes) > 0 {
		e.u16(0)
	}
	e.u16(0)
	return nil
}

func (e *encoder) layer(l Layer, version int) {
	e.text(l.Name)
	switch {
	case version < 4:
	case l.Muted:
		e.bytes(lockMuted)
	case l.Solo:
		e.bytes(lockSolo)
	default:
		e.bytes(0)
	}
	e.bytes(l.Volume)
	if version >= 2 {
		e.bytes(l.Panning)
	}
}

func (e *encoder) bytes(b ...byte) { *e = append(*e, b...) }

func (e *encoder) u16(v int) { *e = binary.LittleEndian.AppendUint16(*e, uint16(v)) }

func (e *encoder) text(texts ...string) {
	for _, text := range texts {
		b := encodeText(text)
		*e = append(binary.LittleEndian.AppendUint32(*e, uint32(len(b))), b...)
	}
}

func encodeText(text string) []byte {
	var latin []byte
	for _, r := range text {
		if r > 0xff {
			return []byte(text)
		}
		latin = append(latin, byte(r))
	}
	if utf8.Valid(latin) {
		return []byte(text)
	}
	return latin
}
