// Package songtest gives tests their songs, and checks the rules of a chart.
package songtest

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/nbs"
)

// File is a song file.
type File struct {
	Name string
	Data []byte
}

// RealFolder is the folder of other people's songs that CONTESTHALL_SONGS names.
// They cannot be committed, so without it the test is skipped, even in CI.
func RealFolder(tb testing.TB) string {
	dir := os.Getenv("CONTESTHALL_SONGS")
	if dir == "" {
		tb.Skip("CONTESTHALL_SONGS names no folder of songs")
	}
	return dir
}

// Real gives the songs in RealFolder.
func Real(tb testing.TB) []File { return readAll(tb, os.DirFS(RealFolder(tb))) }

// Builtin gives the built-in tunes.
func Builtin(tb testing.TB) []File { return readAll(tb, music.Builtin()) }

func readAll(tb testing.TB, dir fs.FS) []File {
	names, err := fs.Glob(dir, "*.nbs")
	if err != nil || len(names) == 0 {
		tb.Fatalf("no songs found: %v", err)
	}
	var files []File
	for _, name := range names {
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, File{name, data})
	}
	return files
}

// Each runs check on the built-in tunes, on generated songs and on the real
// ones, as three subtests.
func Each(t *testing.T, check func(t *testing.T, files []File)) {
	t.Run("builtin", func(t *testing.T) { check(t, Builtin(t)) })
	t.Run("generated", func(t *testing.T) {
		var files []File
		seeds := uint64(20)
		if testing.Short() {
			seeds = 10 // one at each tempo
		}
		for seed := range seeds {
			files = append(files, File{fmt.Sprintf("seed-%d.nbs", seed), Encode(t, Generated(seed))})
		}
		check(t, files)
	})
	t.Run("real", func(t *testing.T) { check(t, Real(t)) })
}

// Encode gives a song's file.
func Encode(tb testing.TB, s *nbs.Song) []byte {
	tb.Helper()
	data, err := s.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Folder writes files to a new folder.
func Folder(tb testing.TB, files ...File) string {
	tb.Helper()
	dir := tb.TempDir()
	for _, f := range files {
		name := filepath.Join(dir, f.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, f.Data, 0o644)); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// Song is a version 5 song of the given notes.
func Song(tempo float64, notes ...nbs.Note) *nbs.Song {
	return &nbs.Song{Version: 5, FirstCustom: 16, BeatsPerBar: 4, Tempo: tempo, Notes: notes}
}

// Note returns a note at full velocity and in the centre.
func Note(tick, layer int, i nbs.Instrument, key int) nbs.Note {
	return nbs.Note{
		Tick: int32(tick), Layer: uint16(layer), Instrument: uint8(i), Key: uint8(key),
		Velocity: 100, Panning: 100,
	}
}

// Tune is a harp melody with a note every step ticks.
func Tune(tempo float64, step int, keys ...int) *nbs.Song {
	s := Song(tempo)
	for i, key := range keys {
		s.Notes = append(s.Notes, Note(i*step, 0, nbs.Harp, key))
	}
	return s
}

// Generated is a song of repeating phrases with the quirks of real files: odd
// tempos and metres, a silent start, thick chords, a muted layer, tempo changers.
func Generated(seed uint64) *nbs.Song {
	r := rand.New(rand.NewPCG(seed, 0))
	tempos := []float64{2.5, 5, 6.93, 8, 10, 11.46, 16.75, 20, 40, 71}
	s := Song(tempos[seed%uint64(len(tempos))])
	s.Version, s.FirstCustom, s.Loop.On = 6, 20, r.IntN(4) == 0
	s.Custom = []nbs.CustomInstrument{{Name: "Tempo Changer", Key: 45}}
	s.Layers = []nbs.Layer{
		{Volume: 100, Panning: 100}, {Volume: 70, Panning: 60}, {Volume: 100, Panning: 100, Muted: true},
	}
	step, steps := max(int(s.Tempo/8), 1), []int{12, 16, 20}[r.IntN(3)]
	phrases := make([][]nbs.Note, 2+r.IntN(4))
	for i := range phrases {
		phrases[i] = phrase(r, 2*steps, step)
	}
	tick := r.IntN(3) * r.IntN(200)
	for range 2 + r.IntN(18) {
		for _, n := range phrases[r.IntN(len(phrases))] {
			n.Tick += int32(tick)
			s.Notes = append(s.Notes, n)
		}
		tick += 2 * steps * step
		if r.IntN(12) == 0 {
			change := Note(tick-1, 500, nbs.Instrument(s.FirstCustom), 45)
			change.Cents = int16(15 * s.Tempo * (0.7 + 0.6*r.Float64()))
			s.Notes = append(s.Notes, change)
		}
	}
	return s
}

func phrase(r *rand.Rand, steps, step int) []nbs.Note {
	var notes []nbs.Note
	key, busy, thickness := 45, 0.3+0.7*r.Float64(), []int{1, 3, 40}[r.IntN(3)]
	for i := range steps {
		if i == 0 || r.Float64() < busy {
			key = min(max(key+r.IntN(11)-5, 30), 65)
			notes = append(notes, Note(i*step, 0, nbs.Pling, key))
		}
		if i%4 == 0 {
			notes = append(notes, Note(i*step, 1, nbs.Bass, 33+r.IntN(12)))
		}
		if r.IntN(3) == 0 {
			notes = append(notes, Note(i*step, 2, nbs.Bell, 57))
		}
		for layer := range thickness * (1 - i%2) {
			n := Note(i*step, 3+layer, nbs.Instrument(r.IntN(20)), r.IntN(88))
			n.Velocity, n.Panning, n.Cents = uint8(r.IntN(45)), uint8(r.IntN(201)), int16(r.IntN(201)-100)
			notes = append(notes, n)
		}
	}
	return notes
}
