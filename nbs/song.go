// Package nbs reads and writes Note Block Studio songs, versions 0 to 6, and
// works out what they sound like. It also reads MIDI files, as songs.
//
// A [Song] is the file as it was saved. [Song.Perform] applies tempo changers,
// layers and instruments, and gives the sounds that a listener hears.
package nbs

// Song is the content of one .nbs file, or a MIDI file arranged for note blocks.
type Song struct {
	Version        int
	Title          string
	Author         string
	OriginalAuthor string
	Description    string
	// Tempo is the header's ticks per second. Tempo changers override it.
	Tempo       float64
	BeatsPerBar int
	Loop        Loop
	// Notes are in order of tick, then layer. Some programs save two in one cell.
	Notes []Note
	// Layers has the length that the header states. Notes may lie beyond it.
	Layers []Layer
	// FirstCustom is the instrument id of Custom[0].
	FirstCustom int
	Custom      []CustomInstrument
	// Warnings describe damage that the reader worked around.
	Warnings []string

	// A song from a MIDI file has its own number of ticks to a beat, and tempos that are finer than a tempo
	// changer's. They override Tempo.
	midiTicksPerBeat int
	midiTempos       tempoMap
}

// Loop says whether a song jumps back after its last tick.
type Loop struct {
	On bool
	// Repeats counts the passes after the first; 0 means for ever.
	Repeats   int
	StartTick int
}

// Note is one note record, audible or not.
type Note struct {
	Tick  int32
	Layer uint16
	// Instrument is an [Instrument], or a custom one from Song.FirstCustom up.
	Instrument uint8
	// Key runs from 0 (A0) to 87 (C8).
	Key uint8
	// Velocity is in percent.
	Velocity uint8
	// Panning runs from 0 (left) through 100 to 200 (right).
	Panning uint8
	Cents   int16
	// Duration is how many ticks the note is held, or 0 if that is unknown. Only a MIDI file has it.
	Duration int32
}

// Layer is one row of the editor.
type Layer struct {
	Name        string
	Muted, Solo bool
	// Volume is in percent.
	Volume uint8
	// Panning is as in a Note.
	Panning uint8
}

// CustomInstrument is an instrument that the song defines itself.
type CustomInstrument struct {
	Name, File string
	// Key transposes the instrument's notes by Key - 45 semitones.
	Key uint8
}

const (
	latestVersion = 6
	fullVolume    = 100
	centre        = 100
	// naturalKey is the key at which the game plays a sample unchanged.
	naturalKey = 45
	highestKey = 87
	// lockMuted and lockSolo are values of a layer's lock byte.
	lockMuted = 1
	lockSolo  = 2
)

func defaultLayer() Layer { return Layer{Volume: fullVolume, Panning: centre} }

// Info sums up a song.
type Info struct {
	Version int `json:"version"`
	// Notes counts every record, also the silent ones.
	Notes int `json:"notes"`
	// LastTick and LastNoteMS are 0 in a song without notes.
	LastTick          int      `json:"last_tick"`
	Tempo             float64  `json:"tempo"`
	Layers            int      `json:"layers"`
	Title             string   `json:"title"`
	CustomInstruments int      `json:"custom_instruments"`
	LastNoteMS        float64  `json:"last_note_ms"`
	Author            string   `json:"author"`
	BPM               float64  `json:"bpm"`
	Loops             bool     `json:"loops"`
	Warnings          []string `json:"warnings,omitempty"`
	// MIDI is set for a MIDI file. Version is then that of the file it would be written as.
	MIDI bool `json:"midi,omitempty"`
}

// Info describes the song. Its BPM is that of tick 0.
func (s *Song) Info() Info {
	tempos := s.tempoMap()
	return Info{
		Version:           s.Version,
		Notes:             len(s.Notes),
		LastTick:          s.lastTick(),
		Tempo:             s.Tempo,
		Layers:            len(s.Layers),
		Title:             s.Title,
		CustomInstruments: len(s.Custom),
		LastNoteMS:        float64(tempos.at(s.lastTick()).Microseconds()) / 1000,
		Author:            s.Author,
		BPM:               s.startBPM(tempos),
		Loops:             s.Loop.On,
		Warnings:          s.Warnings,
		MIDI:              s.midiTempos != nil,
	}
}

func (s *Song) lastTick() int {
	if len(s.Notes) == 0 {
		return 0
	}
	return int(s.Notes[len(s.Notes)-1].Tick)
}
