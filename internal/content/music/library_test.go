package music_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
)

const ms = time.Millisecond

func songFile(tb testing.TB, name string, s *nbs.Song) songtest.File {
	return songtest.File{Name: name, Data: songtest.Encode(tb, s)}
}

func library(tb testing.TB, files ...songtest.File) *music.Library {
	return music.NewLibrary(songtest.Folder(tb, files...))
}

func track(t *testing.T, l *music.Library, name string) *sound.Track {
	t.Helper()
	track, err := l.Track(name)
	if err != nil {
		t.Fatal(err)
	}
	return track
}

func write(t *testing.T, dir, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestBuiltinTunesAreArrangedAndLoopOnTheBar(t *testing.T) {
	l := music.NewLibrary(filepath.Join(t.TempDir(), "missing"))
	names := strings.Fields("beauty clever contest_rhythm cool cute " +
		"introduction judging lobby registration results tough")
	if got := strings.Join(l.Names(), " "); got != strings.Join(names, ".nbs ")+".nbs" {
		t.Errorf("names are %s", got)
	}
	for _, f := range songtest.Builtin(t) {
		song, err := nbs.Parse(f.Data)
		if err != nil {
			t.Fatal(err)
		}
		if (song.Info().LastTick+1)%(4*song.BeatsPerBar) != 0 || song.Loop.On == (f.Name == "contest_rhythm.nbs") {
			t.Errorf("%s: %+v", f.Name, song.Info())
		}
		sounds := map[string]bool{}
		for _, n := range track(t, l, f.Name).Notes {
			sounds[strings.TrimPrefix(n.Sound, "minecraft:block.note_block.")] = true
		}
		if len(sounds) < 5 || !sounds["bass"] || !sounds["basedrum"] {
			t.Errorf("%s has only %v", f.Name, sounds)
		}
	}
	if length := track(t, l, "contest_rhythm").Length; length < 30*time.Second {
		t.Errorf("the rhythm tune lasts %v", length)
	}
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	var files []songtest.File
	onDisk := []string{
		"Song.NBS", "Fu\u0308r Elise.nbs", "Pop/春节 Ж.nbs", "v1.2.nbs", "twice.nbs.nbs",
		"world.zip", "Lobby.nbs", "._Song.NBS",
	}
	for _, name := range onDisk {
		files = append(files, songFile(t, name, songtest.Tune(10, 1, 45)))
	}
	l := library(t, files...)
	for asked, want := range map[string]string{
		"song": "Song.NBS", "song.nbs": "Song.NBS", " Song.NBS ": "Song.NBS", "./SONG": "Song.NBS",
		"FÜR ELISE": "Fu\u0308r Elise.nbs", `pop\春节 ж`: "Pop/春节 Ж.nbs",
		"v1.2": "v1.2.nbs", "twice.nbs": "twice.nbs.nbs",
		"world": "world.zip", "world.nbs": "world.zip", "lobby": "Lobby.nbs", "Cool.NBS": "cool.nbs",
	} {
		if got := track(t, l, asked).Name; !strings.EqualFold(got, want) {
			t.Errorf("%q finds %q, want %q", asked, got, want)
		}
	}
	names := l.Names()
	if len(names) != 17 || !slices.Contains(names, "Pop/春节 Ж.nbs") || slices.Contains(names, "lobby.nbs") {
		t.Errorf("names are %q", names)
	}
	for asked, want := range map[string]string{
		"snog": `did you mean "Song.NBS"?`, "elise": "Elise.nbs", "contest_rythm.nbs": `"contest_rhythm.nbs"`,
		"春节 Ж":   `"Pop/春节 Ж.nbs"`,
		"zzzzzz": "put its .nbs or MIDI", "": "put its", "Pop": "put its", "a\x00b": `"a\x00b"`,
		"Song.NBS/x": "put its", strings.Repeat("a/", 300): "as long as",
	} {
		if _, err := l.Track(asked); !errors.Is(err, music.ErrNotFound) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", asked, err, want)
		}
	}
}

func TestNamesCannotLeaveTheFolder(t *testing.T) {
	song := songtest.Tune(10, 1, 45)
	dir := songtest.Folder(t, songFile(t, "outside.nbs", song), songFile(t, "music/inside.nbs", song))
	names := []string{"../outside", `..\outside.nbs`, "a/../../outside", filepath.Join(dir, "outside.nbs")}
	if os.Symlink("../outside.nbs", filepath.Join(dir, "music/link.nbs")) == nil &&
		os.Symlink("..", filepath.Join(dir, "music/up")) == nil {
		names = append(names, "link", "up/outside")
	}
	l := music.NewLibrary(filepath.Join(dir, "music"))
	for _, name := range names {
		if _, err := l.Track(name); err == nil || !strings.Contains(err.Error(), "music folder") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestNewAndChangedSongsNeedNoRestart(t *testing.T) {
	dir := t.TempDir()
	l := music.NewLibrary(dir)
	if first := track(t, l, "lobby"); first != track(t, l, "LOBBY") {
		t.Error("a song is loaded twice")
	}
	for i, key := range []int{33, 57} {
		write(t, dir, "lobby.nbs", songtest.Encode(t, songtest.Tune(10, 1, key)))
		modified := time.Unix(1e9, 0).Add(time.Duration(i) * time.Hour)
		if err := os.Chtimes(filepath.Join(dir, "lobby.nbs"), time.Time{}, modified); err != nil {
			t.Fatal(err)
		}
		if got := track(t, l, "lobby"); len(got.Notes) != 1 || got.Notes[0].Pitch != []float32{0.5, 2}[i] {
			t.Errorf("got %+v", got.Notes[0])
		}
	}
}

func TestTheCacheForgetsTheSongUsedLongestAgo(t *testing.T) {
	for _, c := range []struct{ songs, notes int }{{70, 1}, {4, 40_000}} {
		var files []songtest.File
		for i := range c.songs {
			song := songtest.Tune(10, 1, slices.Repeat([]int{45}, c.notes)...)
			files = append(files, songFile(t, fmt.Sprint(i, ".nbs"), song))
		}
		l := library(t, files...)
		first, lobby := track(t, l, "0"), track(t, l, "lobby")
		for _, f := range files {
			if track(t, l, f.Name); track(t, l, "lobby") != lobby {
				t.Fatal("a song in use was forgotten")
			}
		}
		if track(t, l, "0") == first {
			t.Errorf("%+v are all kept", c)
		}
	}
}

func TestManyHallsShareOneLoad(t *testing.T) {
	l := library(t)
	rhythms := make([]*music.Rhythm, 8)
	var wg sync.WaitGroup
	for i := range rhythms {
		wg.Go(func() { rhythms[i], _ = l.Rhythm(music.Choice{Song: "contest_rhythm", Lanes: 3}) })
	}
	if wg.Wait(); rhythms[0] == nil || len(slices.Compact(rhythms)) != 1 {
		t.Errorf("got %v", rhythms)
	}
}

func TestFaultsAndTitlesNameTheFile(t *testing.T) {
	song := songtest.Tune(10, 1, 45)
	song.Layers, song.Title = make([]nbs.Layer, 2), "\n Carol \r\nof Bells"
	damaged := songtest.Encode(t, song)
	song.Layers, song.Title = nil, "\x01\x85junk"
	midi := songtest.File{Name: "midi.nbs", Data: []byte("MThd\x00\x00\x00\x06")}
	l := library(t, midi, songFile(t, "empty.nbs", songtest.Song(10)),
		songtest.File{Name: "damaged.nbs", Data: damaged[:len(damaged)-3]}, songFile(t, "春节.nbs", song))
	faults := map[string]string{
		"midi":  "midi.nbs: the file is cut off or damaged: the MIDI header",
		"empty": "empty.nbs: the song has no notes",
	}
	for name, want := range faults {
		if _, err := l.Track(name); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if got := track(t, l, "damaged"); got.Title != "Carol of Bells" || len(got.Warnings) != 1 ||
		!strings.HasPrefix(got.Warnings[0], "damaged.nbs: ") {
		t.Errorf("got %+v", got)
	}
	if got := track(t, l, "春节").Title; got != "春节" {
		t.Errorf("the title is %q", got)
	}
}

func TestTrumpetsHaveAStandIn(t *testing.T) {
	song := songtest.Song(10, songtest.Note(160, 0, nbs.TrumpetExposed, 57))
	song.Version, song.FirstCustom = 6, 20
	want := sound.Note{
		Sound: "minecraft:block.note_block.trumpet_exposed", StandIn: "minecraft:block.note_block.bit",
		Pitch: 2, Volume: 1,
	}
	if got := track(t, library(t, songFile(t, "a.nbs", song)), "a"); got.Notes[0] != want || got.Length != 1600*ms {
		t.Errorf("got %+v", got)
	}
}

func TestADenseChordKeepsItsMelodyAndEachInstrument(t *testing.T) {
	song := songtest.Song(10)
	for layer := range 100 {
		song.Notes = append(song.Notes, songtest.Note(0, layer, nbs.Harp, 33+layer%20))
	}
	for i, instrument := range []nbs.Instrument{nbs.Bass, nbs.Snare, nbs.Flute} {
		song.Notes = append(song.Notes, songtest.Note(0, 100+i, instrument, 45))
		song.Notes[100+i].Velocity = 60
	}
	got := map[string]int{}
	for _, n := range track(t, library(t, songFile(t, "a.nbs", song)), "a").Notes {
		got[strings.TrimPrefix(n.Sound, "minecraft:block.note_block.")]++
	}
	if fmt.Sprint(got) != "map[bass:1 flute:1 harp:7 snare:1]" {
		t.Errorf("got %v", got)
	}
}

// checkTrack checks the ranges of every note, and the limits on chords and traffic.
func checkTrack(t *testing.T, track *sound.Track) {
	t.Helper()
	for i, n := range track.Notes {
		switch {
		case n.Pitch < 0.5 || n.Pitch > 2 || n.Volume <= 0 || n.Volume > 1 || n.Pan < -1 || n.Pan > 1,
			strings.Contains(n.StandIn, "trumpet"),
			n.At < 0 || n.At >= track.Length || i > 0 && n.At < track.Notes[i-1].At,
			i >= 10 && n.At == track.Notes[i-10].At,
			i >= 120 && n.At-track.Notes[i-120].At < time.Second:
			t.Fatalf("%s: note %d breaks a limit: %+v", track.Name, i, n)
		}
	}
}

func TestEveryTrackKeepsItsLimitsAndItsOnsets(t *testing.T) {
	songtest.Each(t, func(t *testing.T, files []songtest.File) {
		l := library(t, files...)
		for _, f := range files {
			song, err := nbs.Parse(f.Data)
			if err != nil {
				t.Fatal(err)
			}
			p, err := song.Perform(0)
			if errors.Is(err, nbs.ErrNoNotes) {
				continue
			}
			got := track(t, l, f.Name)
			checkTrack(t, got)
			if kept, all := len(onsets(got)), len(slices.Collect(p.Chords())); kept < all*98/100 {
				t.Errorf("%s keeps %d of %d onsets", f.Name, kept, all)
			}
		}
	})
}

func onsets(track *sound.Track) (times []time.Duration) {
	for _, n := range track.Notes {
		times = append(times, n.At)
	}
	return slices.Compact(times)
}
