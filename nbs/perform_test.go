package nbs_test

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs"
)

func perform(t *testing.T, s *nbs.Song, bpm float64) *nbs.Performance {
	t.Helper()
	p, err := s.Perform(bpm)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTempoChangersAndCustomBPM(t *testing.T) {
	changer := func(tick, layer int, id nbs.Instrument, bpm int16) nbs.Note {
		n := songtest.Note(tick, layer, id, 45)
		n.Cents = bpm
		return n
	}
	song := songtest.Song(10,
		changer(0, 0, 16, 75),
		changer(5, 0, 16, 15), changer(5, 1, 17, -300), songtest.Note(5, 2, nbs.Harp, 45),
		changer(25, 0, 17, 0), songtest.Note(25, 1, nbs.Harp, 45), songtest.Note(26, 0, nbs.Harp, 45))
	song.Custom = []nbs.CustomInstrument{{Name: "Tempo Changer"}, {Name: "Tempo Changer"}}
	for bpm, want := range map[float64][]int64{0: {1000, 2000, 6000}, 75: {1000, 2000, 6000}, 150: {500, 1000, 3000}} {
		var got []int64
		for _, s := range perform(t, song, bpm).Sounds {
			got = append(got, s.At.Milliseconds())
		}
		if !slices.Equal(got, want) {
			t.Errorf("at %g BPM: got %v, want %v", bpm, got, want)
		}
	}
	if info := song.Info(); info.LastNoteMS != 6000 || info.BPM != 75 || info.Tempo != 10 {
		t.Errorf("got %+v", info)
	}
	for _, bpm := range []float64{-120, 9, 2001, math.NaN(), math.Inf(1)} {
		if _, err := song.Perform(bpm); err == nil {
			t.Errorf("%g BPM is accepted", bpm)
		}
	}
}

func TestLayersSetVolumeAndPan(t *testing.T) {
	song := songtest.Song(10)
	song.Layers = []nbs.Layer{
		{Volume: 50, Panning: 100}, {Volume: 200, Panning: 0}, {Volume: 100, Muted: true}, {Volume: 0},
	}
	for layer, velocity := range []uint8{50, 50, 100, 100, 200, 0} {
		song.Notes = append(song.Notes, nbs.Note{Layer: uint16(layer), Velocity: velocity, Panning: 150})
	}
	heard := func() (got [][2]float32) {
		for _, s := range perform(t, song, 0).Sounds {
			got = append(got, [2]float32{s.Volume, s.Pan})
		}
		return got
	}
	if got, want := heard(), [][2]float32{{0.25, 0.5}, {0.5, -0.25}, {1, 0.5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	song.Layers[1].Solo = true
	if got, want := heard(), [][2]float32{{0.5, -0.25}}; !slices.Equal(got, want) {
		t.Errorf("with a solo: got %v, want %v", got, want)
	}
}

func TestPitchFoldsByOctaves(t *testing.T) {
	for _, c := range []struct {
		key       uint8
		cents     int16
		semitones float64
	}{
		{45, 0, 0}, {33, 0, -12}, {57, 0, 12}, {58, 0, 1}, {32, 0, -1}, {69, 0, 12}, {0, 0, -9}, {200, 0, 6},
		{45, -50, -0.5}, {33, -10, -0.1}, {45, 2500, 1},
	} {
		got := perform(t, songtest.Song(10, nbs.Note{Key: c.key, Cents: c.cents, Velocity: 100}), 0).Sounds[0].Pitch()
		if want := math.Exp2(c.semitones / 12); math.Abs(float64(got)-want) > 1e-5 {
			t.Errorf("%+v: got %v, want %v", c, got, want)
		}
	}
}

func TestInstrumentIdsDependOnTheFile(t *testing.T) {
	song := songtest.Song(10, songtest.Note(0, 0, 16, 45), songtest.Note(0, 1, 20, 45))
	song.Custom = []nbs.CustomInstrument{{Name: "flute", Key: 47}}
	if s := perform(t, song, 0).Sounds; s[0].Instrument != nbs.Flute || s[0].Key != 47 || s[1].Instrument != nbs.Harp {
		t.Errorf("version 5: got %+v", s)
	}
	song.FirstCustom = 20
	if s := perform(t, song, 0).Sounds; s[0].Instrument != nbs.Trumpet || s[1].Instrument != nbs.Flute {
		t.Errorf("version 6: got %+v", s)
	}
}

func TestCustomInstrumentsPlayAsTheNearestSound(t *testing.T) {
	for _, c := range [][3]string{
		{"Sound Stopper", "x.ogg", "silent"},
		{"Toggle Rainbow", "x.ogg", "silent"},
		{"CHANGE color to #ff0000", "x.ogg", "silent"},
		{"Custom instrument #5", "", "silent"},
		{"Exposed Trumpet", "", "trumpet_exposed"},
		{"block.note_block.cow_bell_-1", "", "cow_bell"},
		{"Bass Drum", "", "basedrum"},
		{"Mine", `minecraft\note\guitar.ogg`, "guitar"},
		{"Violin", "violin.ogg", "harp"},
		{"Wolf", "minecraft/mob/wolf/bark1.ogg", "hat"},
		{"Fizz", "", "minecraft:block.fire.extinguish"},
		{"minecraft:block.sand.break", "", "minecraft:block.sand.break"},
		{"", "Custom/entity.firework.blast_far.ogg", "minecraft:entity.firework_rocket.blast_far"},
		{"block.a b", "x.ogg", "harp"},
		{"entity.é", "x.ogg", "harp"},
		{"music_disc.cat", "x.ogg", "harp"},
	} {
		song := songtest.Song(10, songtest.Note(0, 0, 16, 45))
		song.Custom = []nbs.CustomInstrument{{Name: c[0], File: c[1], Key: 45}}
		got := "silent"
		if p, err := song.Perform(0); err == nil {
			got = cmp.Or(p.Sounds[0].Effect, p.Sounds[0].Instrument.String())
		}
		if got != c[2] {
			t.Errorf("%q plays as %s", c, got)
		}
	}
}

func TestASongWithNothingToHearIsAnError(t *testing.T) {
	for _, song := range []*nbs.Song{songtest.Song(10), songtest.Song(10, nbs.Note{})} {
		if _, err := song.Perform(0); !errors.Is(err, nbs.ErrNoNotes) {
			t.Errorf("got %v", err)
		}
	}
}

func TestLoopBounds(t *testing.T) {
	const ms = time.Millisecond
	song := songtest.Song(10, songtest.Note(20, 0, nbs.Harp, 45), songtest.Note(40, 0, nbs.Harp, 45))
	for loop, want := range map[nbs.Loop][3]time.Duration{
		{}:                                   {1600 * ms, 4800 * ms, 0},
		{On: true, StartTick: 8, Repeats: 2}: {800 * ms, 4100 * ms, 2},
		{On: true, StartTick: 41}:            {1600 * ms, 4800 * ms, 0},
	} {
		song.Loop = loop
		if p := perform(t, song, 0); [3]time.Duration{p.LoopStart.At, p.End.At, time.Duration(p.Repeats)} != want {
			t.Errorf("%+v: from %v to %v, %d more times", loop, p.LoopStart, p.End, p.Repeats)
		}
	}
}

func TestMelodyIsTheHighestNoteThatIsReallyHeard(t *testing.T) {
	chord := []nbs.Sound{
		{Instrument: nbs.Hat, Key: 87, Volume: 1},
		{Instrument: nbs.Bass, Key: 57, Volume: 1},
		{Instrument: nbs.Flute, Key: 40, Volume: 0.6},
		{Instrument: nbs.Harp, Key: 50, Volume: 1},
		{Instrument: nbs.Bell, Key: 57, Volume: 0.2},
	}
	if got := nbs.Melody(chord); got != 2 {
		t.Errorf("got %+v, want the flute", chord[got])
	}
}
