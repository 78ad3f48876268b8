package nbs_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs"
)

func TestRealSongsMatchTheirExpectedValues(t *testing.T) {
	dir := songtest.RealFolder(t)
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	var expected []map[string]any
	if err := errors.Join(err, json.Unmarshal(data, &expected)); err != nil || len(expected) == 0 {
		t.Fatal("no expected values: ", err)
	}
	for _, want := range expected {
		song, err := nbs.ReadFile(filepath.Join(dir, want["file"].(string)))
		if err != nil {
			t.Fatal(err)
		}
		var got map[string]any
		if data, err := json.Marshal(song.Info()); errors.Join(err, json.Unmarshal(data, &got)) != nil {
			t.Fatal("the info is not JSON")
		}
		for _, field := range strings.Fields("version notes last_tick tempo layers title custom_instruments") {
			if value, ok := want[field]; ok && got[field] != value {
				t.Errorf("%s: %s is %v, want %v", want["file"], field, got[field], value)
			}
		}
		if ms, ok := want["last_note_ms"].(float64); ok && math.Abs(got["last_note_ms"].(float64)-ms) > 0.01 {
			t.Errorf("%s: the last note is at %v ms, want %v", want["file"], got["last_note_ms"], ms)
		}
		damaged := slices.Contains(want["quirks"].([]any), "unreadable_layer_section")
		if damaged != (len(song.Warnings) > 0) {
			t.Errorf("%s: warnings are %q", want["file"], song.Warnings)
		}
	}
}

// Parts of a small file, written out by hand so that reader and writer cannot share a mistake.
const (
	texts    = "\x03\x00\x00\x00F\xfcr" + "\x01\x00\x00\x00a" + "\x01\x00\x00\x00o" + "\x01\x00\x00\x00d"
	settings = "\x7a\x04" + "\x00\x0a\x03" +
		"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	plainNotes = "\x01\x00" + "\x01\x00\x00\x2d" + "\x02\x00\x01\x21" + "\x00\x00" +
		"\x40\x9c" + "\x01\x00\x10\x39" + "\x00\x00" + "\x00\x00"
	fullNotes = "\x01\x00" + "\x01\x00\x00\x2d\x64\x64\x00\x00" + "\x02\x00\x01\x21\x32\xc8\xce\xff" + "\x00\x00" +
		"\x40\x9c" + "\x01\x00\x10\x39\x64\x64\x00\x00" + "\x00\x00" + "\x00\x00"
	layerName = "\x01\x00\x00\x00L"
	customs   = "\x01" + "\x01\x00\x00\x00N" + "\x01\x00\x00\x00F" + "\x2e\x00"
)

func smallSong(version int) (file []byte, song *nbs.Song) {
	song = &nbs.Song{
		Version: version, Title: "Für", Author: "a", OriginalAuthor: "o", Description: "d",
		Tempo: 11.46, BeatsPerBar: 3, FirstCustom: 16,
		Notes: []nbs.Note{
			songtest.Note(0, 0, nbs.Harp, 45), songtest.Note(0, 2, nbs.Bass, 33), songtest.Note(40_000, 0, 16, 57),
		},
		Layers: []nbs.Layer{{Name: "L", Volume: 80, Panning: 100}},
		Custom: []nbs.CustomInstrument{{Name: "N", File: "F", Key: 46}},
	}
	start, rest := "\x00\x00"+string(rune(version))+"\x10", plainNotes+layerName+"\x50"
	switch {
	case version == 0:
		start = "\x40\x9c"
	case version >= 3:
		start += "\x40\x9c"
	}
	if version >= 4 {
		rest = "\x01\x02\x08\x00" + fullNotes + layerName + "\x02\x50"
		song.Loop, song.Layers[0].Solo = nbs.Loop{On: true, Repeats: 2, StartTick: 8}, true
		song.Notes[1].Velocity, song.Notes[1].Panning, song.Notes[1].Cents = 50, 200, -50
	}
	if version >= 2 {
		rest, song.Layers[0].Panning = rest+"\x28", 40
	}
	return []byte(start + "\x01\x00" + texts + settings + rest + customs), song
}

func TestEveryVersionReadsAndWritesExactBytes(t *testing.T) {
	for version := range 7 {
		file, want := smallSong(version)
		padded := append(slices.Clone(file), make([]byte, 500)...)
		for _, data := range [][]byte{file, padded, zipOf(t, "sounds/a.ogg", "x", "song.nbs", string(file))} {
			if got, err := nbs.Parse(data); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("version %d: got %+v, %v; want %+v", version, got, err, want)
			}
		}
		if got := songtest.Encode(t, want); !bytes.Equal(got, file) {
			t.Errorf("version %d: wrote %q, want %q", version, got, file)
		}
	}
}

func TestEverySongSurvivesWriting(t *testing.T) {
	songtest.Each(t, func(t *testing.T, files []songtest.File) {
		for _, f := range files {
			song, err := nbs.Parse(f.Data)
			if err != nil {
				t.Fatal(f.Name, err)
			}
			song.Warnings = nil
			if again, err := nbs.Parse(songtest.Encode(t, song)); err != nil || !reflect.DeepEqual(again, song) {
				t.Errorf("%s changed: %v", f.Name, err)
			}
		}
	})
}

func TestWritingKeepsAnyTextAndLongRests(t *testing.T) {
	for _, title := range []string{"春节序曲", "Ã©", "\u0081\n"} {
		song := songtest.Tune(10, 200_000, 45, 47)
		song.Title = title
		got, err := nbs.Parse(songtest.Encode(t, song))
		if err != nil || got.Title != title || !slices.Equal(got.Notes, song.Notes) {
			t.Errorf("%q reads back as %+v, %v", title, got, err)
		}
	}
	unwritable := []*nbs.Song{
		songtest.Tune(10, 0, 45, 47), songtest.Tune(10, -1, 45, 47), songtest.Tune(700, 1), {Version: 7},
	}
	for _, bad := range unwritable {
		if _, err := bad.MarshalBinary(); err == nil {
			t.Errorf("%+v was written", bad)
		}
	}
}

func TestAFileCutAnywhereIsRefusedOrKeepsItsNotes(t *testing.T) {
	for version := range 7 {
		file, want := smallSong(version)
		notesEnd, layersEnd := bytes.Index(file, []byte(layerName)), len(file)-len(customs)
		for size := 1; size < len(file); size++ {
			song, err := nbs.Parse(file[:size])
			switch {
			case size < notesEnd:
				if !errors.Is(err, nbs.ErrCutOff) {
					t.Errorf("version %d cut to %d: got %v", version, size, err)
				}
			case err != nil || !slices.Equal(song.Notes, want.Notes):
				t.Errorf("version %d cut to %d lost its notes: %v", version, size, err)
			case (len(song.Warnings) == 0) != (size == notesEnd || size == layersEnd):
				t.Errorf("version %d cut to %d: warnings are %q", version, size, song.Warnings)
			}
		}
	}
}

func TestTwoNotesInOneCellAreBothRead(t *testing.T) {
	for _, c := range []struct{ version, lastTick, length int }{
		{0, 180, 180}, {3, 180, 181}, {5, 180, 180}, {5, 180, 0}, {5, 30_000, 30_000},
	} {
		song := songtest.Song(10, songtest.Note(40, 0, nbs.Harp, 45), songtest.Note(40, 1, nbs.Bass, 52),
			songtest.Note(c.lastTick, 0, nbs.Harp, 47))
		song.Version = c.version
		file := bytes.Replace(songtest.Encode(t, song), []byte("\x01\x00\x01\x34"), []byte("\x00\x00\x01\x34"), 1)
		binary.LittleEndian.PutUint16(file[min(c.version, 1)*4:], uint16(c.length))
		song.Notes[1].Layer = 0
		if got, err := nbs.Parse(file); err != nil || !slices.Equal(got.Notes, song.Notes) || len(got.Warnings) > 0 {
			t.Errorf("%+v: got %+v, %v", c, got, err)
		}
	}
}

func TestTwoNotesInOneCellAreToldFromARestWithoutALength(t *testing.T) {
	for _, version := range []int{1, 2} {
		for _, nextTick := range []int{40, 41} {
			song := songtest.Song(10, songtest.Note(40, 0, nbs.Harp, 45), songtest.Note(40, 1, nbs.Bass, 52),
				songtest.Note(nextTick, 2, nbs.Harp, 47), songtest.Note(nextTick+0x0901, 0, nbs.Harp, 49),
				songtest.Note(nextTick+0x0901+0x3480, 0, nbs.Harp, 50))
			song.Version = version
			file := bytes.Replace(songtest.Encode(t, song), []byte("\x01\x00\x01\x34"), []byte("\x00\x00\x01\x34"), 1)
			if song.Notes[1].Layer = 0; nextTick == 40 {
				song.Notes[2].Layer = 1
			}
			if got, err := nbs.Parse(file); err != nil || !slices.Equal(got.Notes, song.Notes) {
				t.Errorf("version %d, next note at %d: got %+v, %v", version, nextTick, got, err)
			}
		}
	}
}

func TestALongRestPastAWrongLengthIsNoSharedCell(t *testing.T) {
	for _, version := range []int{3, 5} {
		song := songtest.Tune(10, 0x3401, 45, 47, 49)
		song.Version = version
		file := songtest.Encode(t, song)
		binary.LittleEndian.PutUint16(file[4:], 100)
		if got, err := nbs.Parse(file); err != nil || !slices.Equal(got.Notes, song.Notes) {
			t.Errorf("version %d: got %+v, %v", version, got, err)
		}
	}
}

// zipOf takes pairs of name and content.
func zipOf(tb testing.TB, members ...string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(members); i += 2 {
		f, err := w.Create(members[i])
		if err == nil {
			_, err = f.Write([]byte(members[i+1]))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return b.Bytes()
}

func TestAZipsOnlySongIsFoundByAnyName(t *testing.T) {
	file, _ := smallSong(5)
	song, err := nbs.Parse(zipOf(t, "__MACOSX/x/._My Song.NBS", "junk", "x/My Song.NBS", string(file)))
	if err != nil || song.Title != "Für" {
		t.Errorf("got %+v, %v", song, err)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	file, _ := smallSong(5)
	newer, _ := smallSong(7)
	archive, zeros := zipOf(t, "song.nbs", string(file)), strings.Repeat("\x00", 2000)
	for _, c := range []struct {
		data  string
		kind  error
		words string
	}{
		{"", nbs.ErrNotSong, "empty"},
		{zeros, nbs.ErrNotSong, "zeros"},
		{"ID3\x04" + zeros, nbs.ErrNotSong, "MP3"},
		{"\xff\xfb\x90\x64" + zeros, nbs.ErrNotSong, "MP3"},
		{"RIFF\x00\x00\x00\x00WAVEfmt " + zeros, nbs.ErrNotSong, "WAV"},
		{"OggS\x00\x02" + zeros, nbs.ErrNotSong, "Ogg"},
		{"\n\n<!DOCTYPE html><html>", nbs.ErrNotSong, "HTML"},
		{"\xef\xbb\xbf<html lang=en>", nbs.ErrNotSong, "HTML"},
		{"version https://git-lfs.github.com/spec/v1\n", nbs.ErrNotSong, "Git LFS"},
		{"404: Not Found", nbs.ErrNotSong, "text file"},
		{strings.Repeat("\x01\x93", 50), nbs.ErrNotSong, "header"},
		{string(newer), nbs.ErrNewer, "version 7"},
		{string(archive[:len(archive)-30]), nbs.ErrCutOff, "ZIP"},
		{string(zipOf(t)), nbs.ErrNotSong, "no .nbs file"},
		{string(zipOf(t, "a.nbs", "", "b.nbs", "")), nbs.ErrNotSong, "2 songs"},
		{string(zipOf(t, "song.nbs", string(archive))), nbs.ErrNotSong, "archive"},
		{string(zipOf(t, "song.nbs", strings.Repeat("\x00", nbs.MaxBytes+1))), nbs.ErrTooLarge, "32 MiB"},
		{strings.Repeat("\x00", nbs.MaxBytes+1), nbs.ErrTooLarge, "32 MiB"},
		{string(songtest.Encode(t, songtest.Tune(10, 10_000_001, 45, 45))), nbs.ErrTooLarge, "ticks"},
		{"\x01\x00\x00\x00" + texts + settings +
			strings.Repeat("\x01\x00"+strings.Repeat("\x01\x00\x00\x2d", 1000)+"\x00\x00", 3001),
			nbs.ErrTooLarge, "3000000 notes"},
	} {
		if _, err := nbs.Parse([]byte(c.data)); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%.30q: got %v, want %q", c.data, err, c.words)
		}
	}
}

func TestAClassicSongWhoseLengthLooksLikeAnotherFormatReads(t *testing.T) {
	for _, length := range []string{"PK", "BM", "\xff\xfb", "\xff\xfe"} {
		file, _ := smallSong(0)
		copy(file, length)
		if _, err := nbs.Parse(file); err != nil {
			t.Errorf("%q: %v", length, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for version := range 7 {
		file, _ := smallSong(version)
		f.Add(file)
	}
	f.Fuzz(checkParse)
}

func FuzzZip(f *testing.F) {
	file, _ := smallSong(5)
	f.Add(zipOf(f, "song.nbs", string(file), "sounds/a.ogg", "x")[4:])
	f.Add(zipOf(f, "a/b.nbs", string(file))[4:])
	f.Fuzz(func(t *testing.T, data []byte) { checkParse(t, append([]byte("PK\x03\x04"), data...)) })
}

func checkParse(t *testing.T, data []byte) {
	song, err := nbs.Parse(data)
	if err != nil {
		known := []error{nbs.ErrNotSong, nbs.ErrCutOff, nbs.ErrNewer, nbs.ErrTooLarge}
		if !slices.ContainsFunc(known, func(e error) bool { return errors.Is(err, e) }) {
			t.Errorf("an error of no kind: %v", err)
		}
		return
	}
	p, err := song.Perform(0)
	if err != nil {
		return
	}
	for i, s := range p.Sounds {
		if s.At >= p.End.At || i > 0 && s.At < p.Sounds[i-1].At ||
			s.Pitch() < 0.5 || s.Pitch() > 2 || s.Volume <= 0 || s.Volume > 1 || s.Pan < -1 || s.Pan > 1 {
			t.Fatalf("%+v is out of range", s)
		}
	}
}

func benchmarkParse(b *testing.B, files ...songtest.File) {
	var size int64
	for _, f := range files {
		size += int64(len(f.Data))
	}
	b.SetBytes(size)
	for b.Loop() {
		for _, f := range files {
			if _, err := nbs.Parse(f.Data); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func BenchmarkParseReal(b *testing.B) { benchmarkParse(b, songtest.Real(b)...) }

// BenchmarkParseSize reads a song as large as the largest real one, and ten times that.
func BenchmarkParseSize(b *testing.B) {
	for _, notes := range []int{260_000, 2_600_000} {
		b.Run(fmt.Sprint(notes), func(b *testing.B) {
			song := songtest.Song(20)
			for i := range notes {
				song.Notes = append(song.Notes, songtest.Note(i/10, i%10, nbs.Harp, 45))
			}
			benchmarkParse(b, songtest.File{Data: songtest.Encode(b, song)})
		})
	}
}
