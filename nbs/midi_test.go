package nbs_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs"
)

// Events that follow the one before at once. A beat is 0x60 pulses.
const (
	middleC     = "\x00\x90\x3c\x64"
	beatLaterD  = "\x60\x90\x3e\x64"
	oneSecond   = "\x00\xff\x51\x03\x0f\x42\x40"
	endOfTrack  = "\x00\xff\x2f\x00"
	longestRest = "\xff\xff\xff\x7f"
)

func oneTrack(events string) []byte { return songtest.MIDI(0, 96, events) }

func performMIDI(t *testing.T, file []byte) (*nbs.Song, *nbs.Performance) {
	t.Helper()
	song, err := nbs.Parse(file)
	if err != nil {
		t.Fatalf("%.60q: %v", file, err)
	}
	p, err := song.Perform(0)
	if err != nil {
		t.Fatalf("%.60q: %v", file, err)
	}
	return song, p
}

// checkWritten requires the song's file to have the same sounds, each within 5 ms.
func checkWritten(t *testing.T, song *nbs.Song, p *nbs.Performance) {
	t.Helper()
	_, written := performMIDI(t, songtest.Encode(t, song))
	if !slices.EqualFunc(p.Sounds, written.Sounds, func(a, b nbs.Sound) bool {
		near := (a.At - b.At).Abs() <= 5*time.Millisecond+time.Microsecond
		a.At, a.Duration = b.At, 0
		return near && a == b
	}) {
		t.Errorf("%q sounds different once written", song.Title)
	}
}

func TestRealMIDIFilesKeepTheirNotesAndTimes(t *testing.T) {
	for _, f := range songtest.RealMIDI(t) {
		song, p := performMIDI(t, f.Data)
		info, drums := song.Info(), 0
		for _, s := range p.Sounds {
			if s.Instrument.IsDrum() {
				drums++
			}
		}
		t.Logf("%s: %q, %d ticks a beat, %g BPM, last note %+.1f ms, %d heard of %d",
			f.Name, info.Title, p.TicksPerBeat, p.BPM, info.LastNoteMS-f.LastNoteMS, len(p.Sounds), info.Notes)
		if info.Notes != f.Notes || drums < f.Drums || math.Abs(info.LastNoteMS-f.LastNoteMS) > 19 {
			t.Errorf("%s has %d drums and %+v", f.Name, drums, info)
		}
		checkWritten(t, song, p)
	}
}

func TestMIDITimes(t *testing.T) {
	tune := string(oneTrack(middleC + beatLaterD + endOfTrack))
	for name, c := range map[string]struct {
		file []byte
		ms   string
	}{
		"no end of track": {oneTrack(middleC + beatLaterD), "[0 500]"},
		"running status past meta and sysex": {
			oneTrack(middleC + "\x00\xff\x01\x01x\x30\x3e\x64\x00\xf0\x02\x7e\xf7\x30\x40\x64\x10\x40\x00"),
			"[0 250 500]",
		},
		"other messages": {oneTrack("\x00\xd0\x01\x00\xe0\x01\x02\x00\xa0\x3c\x01" + beatLaterD), "[500]"},
		"tempo in a later track": {
			songtest.MIDI(1, 96, middleC+beatLaterD+beatLaterD, "\x60"+oneSecond[1:]), "[0 500 1500]",
		},
		"tempo between ticks": {oneTrack(middleC + "\x0c" + oneSecond[1:] + "\x54\x3e\x64"), "[0 937]"},
		"triplets":            {oneTrack(middleC + "\x20\x3e\x64\x20\x3e\x64"), "[0 166 333]"},
		"format 2":            {songtest.MIDI(2, 96, middleC+"\x60\xff\x2f\x00", middleC), "[0 500]"},
		"SMPTE, 25 x 40":      {songtest.MIDI(0, 0xe728, oneSecond+middleC+"\x7d\x3e\x64"), "[0 125]"},
		"SMPTE, 29.97 x 1":    {songtest.MIDI(0, 0xe301, middleC+"\xba\x4c\x3e\x64"), "[0 250250]"},
		"unknown chunk":       {[]byte(tune[:14] + "XFIH\x00\x00\x00\x01x" + tune[14:] + "\x1a\x1a"), "[0 500]"},
		"overstated size":     {[]byte(tune[:20] + "\x01" + tune[21:]), "[0 500]"},
		"RIFF":                {[]byte("RIFFsizeRMIDDISP\x01\x00\x00\x00x\x00data\x22\x00\x00\x00" + tune), "[0 500]"},
	} {
		song, p := performMIDI(t, c.file)
		var ms []int64
		for _, s := range p.Sounds {
			ms = append(ms, (s.At + time.Microsecond).Milliseconds())
		}
		if fmt.Sprint(ms) != c.ms {
			t.Errorf("%s: notes are at %v ms, want %s", name, ms, c.ms)
		}
		checkWritten(t, song, p)
	}
}

func TestFreelyPlayedMIDIKeepsTime(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		var track []byte
		var want []time.Duration
		now, micros := time.Duration(0), 500_000
		for range 500 {
			pulses := 1 + r.IntN(127)
			now += time.Duration(pulses*micros) * time.Microsecond / 480
			track, want = append(track, byte(pulses), 0x90, byte(r.IntN(128)), 100), append(want, now)
			if r.IntN(1+int(seed)) == 0 {
				micros = 200_000 + r.IntN(500_000*(1+int(seed)))
				track = append(track, 0, 0xff, 0x51, 3, byte(micros>>16), byte(micros>>8), byte(micros))
			}
		}
		song, p := performMIDI(t, songtest.MIDI(0, 480, string(track)))
		if !slices.EqualFunc(p.Sounds, want, func(s nbs.Sound, at time.Duration) bool {
			return (s.At - at).Abs() <= 18*time.Millisecond
		}) {
			t.Errorf("seed %d is out of time", seed)
		}
		checkWritten(t, song, p)
	}
}

func TestMIDISounds(t *testing.T) {
	const (
		rhythmPart1 = "\x00\xf0\x0a\x41\x10\x42\x12\x40\x11\x15\x01\x19\xf7"
		xgDrums     = "\x00\xf0\x08\x43\x10\x4c\x00\x00\x7e\x00\xf7\x00\xb0\x00\x7f"
		reference   = "\x00\x91\x3c\x64"
	)
	// Each is the first sound's instrument, key, volume, pan and duration.
	for events, want := range map[string]string{
		middleC:                                  "harp 39 1 0 0s",
		middleC + "\x60\x3c\x00":                 "harp 39 1 0 500ms",
		middleC + "\x60\xb0\x7b\x00":             "harp 39 1 0 500ms",
		middleC + "\x60\x3c\x64":                 "harp 39 1 0 500ms",
		middleC + "\x00\x3c\x00\x60\x3c\x00":     "harp 39 1 0 500ms",
		"\x00\xc0\x18" + middleC:                 "guitar 51 1 0 0s",
		"\x00\xc1\x18" + middleC:                 "harp 39 1 0 0s",
		"\x00\xc0\x49" + middleC:                 "harp 39 1 0 0s",
		"\x00\xc0\x49\x00\x90\x48\x64":           "flute 39 1 0 0s",
		"\x00\x90\x30\x64":                       "guitar 39 1 0 0s",
		"\x00\x90\x00\x64":                       "bass 39 1 0 0s",
		"\x00\x90\x78\x64":                       "bell 51 1 0 0s",
		"\x00\x99\x24\x64\x60\x24\x00":           "basedrum 39 1 0 0s",
		"\x00\x99\x26\x64":                       "snare 43 1 0 0s",
		rhythmPart1 + "\x00\x90\x2a\x64":         "hat 55 1 0 0s",
		xgDrums + "\x00\x90\x2a\x64":             "hat 55 1 0 0s",
		"\x00\xb0\x0a\x00" + middleC:             "harp 39 1 -1 0s",
		"\x00\xb0\x0a\x7f" + middleC:             "harp 39 1 1 0s",
		"\x00\x90\x3c\x32" + reference:           "harp 39 0.5 0 0s",
		"\x00\xb0\x07\x19" + middleC + reference: "harp 39 0.25 0 0s",
		"\x00\xb0\x0b\x40" + middleC + reference: "harp 39 0.51 0 0s",
		// A swell from silence, and a key let go under the sustain pedal.
		"\x00\xb0\x0b\x00" + middleC + "\x60\xb0\x0b\x7f":             "harp 39 1 0 0s",
		"\x00\xb0\x40\x7f" + middleC + "\x30\x3c\x00\x60\xb0\x40\x00": "harp 39 1 0 250ms",
	} {
		_, p := performMIDI(t, oneTrack(events))
		s := p.Sounds[0]
		if got := fmt.Sprint(s.Instrument, s.Key, s.Volume, s.Pan, s.Duration); got != want {
			t.Errorf("%q: got %s, want %s", events, got, want)
		}
	}
}

func TestEveryMIDINoteIsPlayableAndInTune(t *testing.T) {
	for program := range byte(128) {
		track := []byte{0, 0xc0, program}
		for key := range byte(128) {
			track = append(track, 96, 0x90, key, 100)
		}
		_, p := performMIDI(t, oneTrack(string(track)))
		for key, s := range p.Sounds {
			moved := int(s.Height()) + 21 - key
			inRange := key >= 30 && key <= 102 && !s.Instrument.IsDrum()
			if s.Key < 33 || s.Key > 57 || moved%12 != 0 || inRange && moved != 0 {
				t.Fatalf("program %d plays key %d as %+v", program, key, s)
			}
		}
	}
}

func TestMIDIKeepsItsOwnBeat(t *testing.T) {
	song, p := performMIDI(t, oneTrack("\x00\xff\x58\x04\x06\x03\x18\x08"+middleC+"\x20\x3e\x64\x40\x3e\x64"))
	slow, err := song.Perform(60)
	if err != nil || p.BPM != 120 || p.TicksPerBeat != 12 || p.End.At != 1500*time.Millisecond ||
		slow.Sounds[2].At != time.Second || song.Info().BPM != 120 {
		t.Errorf("got %+v, and at 60 BPM %+v, %v", p, slow, err)
	}
}

func TestMIDITitles(t *testing.T) {
	named := func(name string) string { return "\x00\xff\x03" + string(rune(len(name))) + name }
	for name, want := range map[string]string{
		"\ufeff春の歌\x00": "春の歌", " F\xfcr  Elise\x92s": "Für Elise’s", "Track 1": "", "a\x00b\x00": "",
		"\x83\x65\x83\x58\x83\x67": "", "Song of \xcc\xe8\xf0": "",
	} {
		if song, _ := performMIDI(t, songtest.MIDI(1, 96, named(name), middleC)); song.Title != want {
			t.Errorf("%q reads as %q, want %q", name, song.Title, want)
		}
	}
	karaoke := "\x00\xff\x01\x06@TSong\x00\xff\x01\x06@TBand" + middleC
	if song, _ := performMIDI(t, songtest.MIDI(1, 96, named("x"), karaoke)); song.Title+song.Author != "SongBand" {
		t.Errorf("the karaoke file is %q by %q", song.Title, song.Author)
	}
	if song, _ := performMIDI(t, songtest.MIDI(1, 96, named("Violin")+middleC, middleC)); song.Title != "" {
		t.Errorf("a part's name, %q, is the title", song.Title)
	}
}

func TestBadMIDIIsRefused(t *testing.T) {
	for _, c := range []struct {
		file  []byte
		kind  error
		words string
	}{
		{songtest.MIDI(3, 96), nbs.ErrCutOff, "format 3"},
		{songtest.MIDI(0, 0), nbs.ErrCutOff, "division of 0"},
		{[]byte("RIFFsizeRMID"), nbs.ErrCutOff, "header"},
		{oneTrack("\x00\x3c\x64"), nbs.ErrCutOff, "track 1 makes no sense at its byte 0"},
		{oneTrack(middleC + "\x00\x3c\x90"), nbs.ErrCutOff, "byte 4"},
		{oneTrack("\xff" + longestRest + middleC), nbs.ErrCutOff, "byte 0"},
		{oneTrack("\x00\xf0" + longestRest), nbs.ErrCutOff, "stops short"},
		{oneTrack(longestRest + middleC[1:]), nbs.ErrTooLarge, "3 hours"},
		{oneTrack("\x00\xff\x51\x03\x00\x00\x01" + longestRest + middleC[1:]), nbs.ErrTooLarge, "ticks"},
		{oneTrack(strings.Repeat(middleC, 10_001)), nbs.ErrTooLarge, "10000 notes at once"},
		{oneTrack(strings.Repeat(middleC, 2_000_001)), nbs.ErrTooLarge, "2000000 MIDI events"},
	} {
		if _, err := nbs.Parse(c.file); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%.40q: got %v, want %q", c.file, err, c.words)
		}
	}
	file := songtest.MIDI(1, 96, oneSecond+endOfTrack, middleC+beatLaterD+endOfTrack)
	for size := 4; size < len(file); size++ {
		if _, err := nbs.Parse(file[:size]); !errors.Is(err, nbs.ErrCutOff) {
			t.Errorf("cut to %d: got %v", size, err)
		}
	}
}

func FuzzMIDI(f *testing.F) {
	f.Add(uint16(96), oneSecond+"\x00\xff\x03\x01a", "\x00\xc0\x18\x00\xb0\x07\x19"+middleC+beatLaterD+"\x07\x3e\x00")
	f.Add(uint16(0xe728), "\x00\xf0\x02\x7e\xf7"+endOfTrack, "\x05\x99\x24\x64")
	f.Fuzz(func(t *testing.T, division uint16, first, second string) {
		file := songtest.MIDI(1+division%2, division, first, second)
		checkParse(t, file)
		checkParse(t, []byte("MThd"+first+second))
		if song, err := nbs.Parse(file); err == nil && song.Info().LastTick < 10_000 {
			checkParse(t, songtest.Encode(t, song))
		}
	})
}

// BenchmarkParseMIDI reads a tenth of the most events that a file may have, and then that many.
func BenchmarkParseMIDI(b *testing.B) {
	for _, notes := range []int{100_000, 1_000_000} {
		track := strings.Repeat("\x01\x90\x3c\x64\x06\x3c\x00", notes/10)
		file := songtest.File{Data: songtest.MIDI(1, 480, slices.Repeat([]string{track}, 10)...)}
		b.Run(fmt.Sprint(notes), func(b *testing.B) { benchmarkParse(b, file) })
	}
}
