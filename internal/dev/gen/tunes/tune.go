package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/nbs"
)

const (
	ticksPerBeat = 4
	// layersPerVoice is the most notes in one voice's chord.
	layersPerVoice = 3
	// The keys that the game can play, and the one for drums.
	lowestKey, highestKey, drumKey = 33, 57, 45
	centre                         = 100
	loud, soft                     = 100, 60
)

// tune is a song being compiled.
type tune struct {
	song     nbs.Song
	voices   []voice
	sections map[string]section
	// current is the section being written, and begun the voices it has lines for.
	current section
	begun   map[string]bool
	ticks   int
}

type voice struct {
	name       string
	instrument nbs.Instrument
}

// section holds each voice's notes, tick by tick.
type section map[string][][]nbs.Note

func compile(source string) (*nbs.Song, error) {
	t := tune{
		song:     nbs.Song{Version: 5, Author: "contesthall", BeatsPerBar: 4, FirstCustom: int(nbs.Trumpet)},
		sections: map[string]section{},
	}
	for i, line := range strings.Split(source, "\n") {
		words := strings.Fields(line)
		if comment := slices.Index(words, "#"); comment >= 0 {
			words = words[:comment]
		}
		if len(words) == 0 {
			continue
		}
		if err := t.line(words[0], words[1:]); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if len(t.song.Notes) == 0 || t.song.Tempo <= 0 {
		return nil, errors.New("a tune needs a bpm line and a play line")
	}
	// A song loops after its last note, so a silent one fills the last bar.
	if last := int32(t.ticks - 1); t.song.Notes[len(t.song.Notes)-1].Tick < last {
		t.song.Notes = append(t.song.Notes, nbs.Note{Tick: last, Key: drumKey, Panning: centre})
	}
	return &t.song, nil
}

func (t *tune) line(command string, args []string) (err error) {
	text := strings.Join(args, " ")
	switch command {
	case "title":
		t.song.Title = text
	case "after":
		t.song.OriginalAuthor = text
	case "bpm":
		t.song.Tempo, err = strconv.ParseFloat(text, 64)
		t.song.Tempo *= ticksPerBeat / 60.0
	case "beats":
		t.song.BeatsPerBar, err = strconv.Atoi(text)
	case "loop":
		t.song.Loop.On = true
	case "voice":
		err = t.addVoice(text)
	case "section":
		err = t.beginSection(text)
	case "play":
		for _, name := range args {
			err = errors.Join(err, t.play(name))
		}
	default:
		err = t.addBars(command, text)
	}
	return err
}

func (t *tune) addVoice(text string) error {
	var name, instrument string
	var volume uint8
	var pan int
	if _, err := fmt.Sscan(text, &name, &instrument, &volume, &pan); err != nil {
		return fmt.Errorf("a voice needs a name, an instrument, a volume and a pan: %w", err)
	}
	for i := range nbs.Trumpet {
		if i.String() == instrument {
			t.voices = append(t.voices, voice{name, i})
			layer := nbs.Layer{Name: name, Volume: volume, Panning: uint8(centre + pan)}
			t.song.Layers = append(t.song.Layers, slices.Repeat([]nbs.Layer{layer}, layersPerVoice)...)
			return nil
		}
	}
	return fmt.Errorf("unknown instrument %q", instrument)
}

func (t *tune) beginSection(text string) error {
	name, base, copied := strings.Cut(text, " ")
	if copied && t.sections[base] == nil {
		return fmt.Errorf("unknown section %q", base)
	}
	t.current, t.begun = section{}, map[string]bool{}
	maps.Copy(t.current, t.sections[base])
	t.sections[name] = t.current
	return nil
}

func (t *tune) addBars(head, text string) error {
	name, stepText, _ := strings.Cut(head, "/")
	index := slices.IndexFunc(t.voices, func(v voice) bool { return v.name == name })
	step, err := strconv.Atoi(stepText)
	if index < 0 || err != nil || step < 1 || t.current == nil {
		return fmt.Errorf("%q is neither a command nor VOICE/TICKS in a section", head)
	}
	if !t.begun[name] {
		t.current[name], t.begun[name] = nil, true
	}
	var steps []string
	for i, bar := range strings.Split(text, "|") {
		if strings.TrimSpace(bar) != "%" {
			steps = strings.Fields(bar)
		}
		if want := t.song.BeatsPerBar * ticksPerBeat; len(steps)*step != want {
			return fmt.Errorf("bar %d has %d ticks, not %d", i+1, len(steps)*step, want)
		}
		for _, word := range steps {
			chord, err := t.voices[index].chord(word, index*layersPerVoice)
			if err != nil {
				return err
			}
			t.current[name] = append(append(t.current[name], chord), make([][]nbs.Note, step-1)...)
		}
	}
	return nil
}

func (t *tune) play(name string) error {
	s, length := t.sections[name], 0
	if s == nil {
		return fmt.Errorf("unknown section %q", name)
	}
	for _, ticks := range s {
		length = max(length, len(ticks))
	}
	for tick := range length {
		for _, v := range t.voices {
			ticks := s[v.name]
			if len(ticks) == 0 {
				continue
			}
			if length%len(ticks) != 0 {
				return fmt.Errorf("%s does not fill section %s a whole number of times", v.name, name)
			}
			for _, n := range ticks[tick%len(ticks)] {
				n.Tick = int32(t.ticks + tick)
				t.song.Notes = append(t.song.Notes, n)
			}
		}
	}
	t.ticks += length
	return nil
}

func (v voice) chord(word string, firstLayer int) ([]nbs.Note, error) {
	if word == "." || word == "-" {
		return nil, nil
	}
	n := nbs.Note{Instrument: uint8(v.instrument), Velocity: loud, Panning: centre}
	word, quiet := strings.CutSuffix(word, "?")
	if quiet {
		n.Velocity = soft
	}
	var chord []nbs.Note
	for i, pitch := range strings.Split(word, "+") {
		key, err := v.key(pitch)
		if err != nil {
			return nil, err
		}
		if i == layersPerVoice {
			return nil, fmt.Errorf("%s has more than %d notes", word, layersPerVoice)
		}
		n.Layer, n.Key = uint16(firstLayer+i), uint8(key)
		chord = append(chord, n)
	}
	return chord, nil
}

// key gives the key on which the voice's instrument sounds a pitch.
func (v voice) key(pitch string) (int, error) {
	if pitch == "x" {
		return drumKey, nil
	}
	name := strings.TrimRight(pitch, "0123456789")
	letter := strings.TrimRight(name, "#b")
	semitone := strings.Index("C D EF G A B", letter)
	octave, err := strconv.Atoi(pitch[len(name):])
	if len(letter) != 1 || semitone < 0 || err != nil {
		return 0, fmt.Errorf("%q is not a pitch", pitch)
	}
	semitone += strings.Count(name, "#") - strings.Count(name, "b")
	key := 12*octave + semitone - 9 - v.instrument.Transposition() // key 0 is A0
	if key < lowestKey || key > highestKey {
		return 0, fmt.Errorf("%s is outside the two octaves of the %v", pitch, v.instrument)
	}
	return key, nil
}
