package songtest

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// MIDI is a Standard MIDI File of the given tracks' bytes.
func MIDI(format, division uint16, tracks ...string) []byte {
	file := []byte("MThd\x00\x00\x00\x06")
	for _, field := range []uint16{format, uint16(len(tracks)), division} {
		file = binary.BigEndian.AppendUint16(file, field)
	}
	for _, track := range tracks {
		file = append(binary.BigEndian.AppendUint32(append(file, "MTrk"...), uint32(len(track))), track...)
	}
	return file
}

// MIDITune is a piano melody with a note every half second.
func MIDITune(keys ...byte) []byte {
	var track []byte
	for _, key := range keys {
		track = append(track, 0, 0x90, key, 100, 96, 0x80, key, 0)
	}
	return MIDI(0, 96, string(track)+"\x00\xff\x2f\x00")
}

// RealMIDIFile is someone else's MIDI file, with what other parsers find in it.
type RealMIDIFile struct {
	Name       string  `json:"file"`
	Notes      int     `json:"note_ons"`
	Drums      int     `json:"drum_note_ons"`
	LastNoteMS float64 `json:"last_note_on_ms"`
	Data       []byte  `json:"-"`
}

// RealMIDI gives the files in the folder that CONTESTHALL_MIDI names, and skips the test without it.
func RealMIDI(tb testing.TB) (files []RealMIDIFile) {
	dir := os.Getenv("CONTESTHALL_MIDI")
	if dir == "" {
		tb.Skip("CONTESTHALL_MIDI names no folder of MIDI files")
	}
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err := errors.Join(err, json.Unmarshal(data, &files)); err != nil || len(files) == 0 {
		tb.Fatal("no expected values: ", err)
	}
	for i, f := range files {
		if files[i].Data, err = os.ReadFile(filepath.Join(dir, f.Name)); err != nil {
			tb.Fatal(err)
		}
	}
	return files
}
