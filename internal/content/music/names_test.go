package music_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

func folderOf(t *testing.T, names ...string) string {
	var files []songtest.File
	for _, name := range names {
		files = append(files, songFile(t, name, songtest.Tune(10, 5, 40, 45, 50)))
	}
	return songtest.Folder(t, files...)
}

func TestTheSongThatIsSpeltAsTypedWins(t *testing.T) {
	l := music.NewLibrary(folderOf(t, "a b.nbs", "a_b.nbs", "ab.nbs", "ａb.nbs", "c-d.nbs", "c d.zip", "Straße.nbs",
		"x y/z.nbs", "x_y/z.nbs", "contest rhythm.nbs", "Fu\u0308r Elise.nbs", "Old Pop/My_Song.nbs"))
	for asked, want := range map[string]string{
		"A  B": "a b.nbs", "A_B.nbs": "a_b.nbs", "AB": "ab.nbs", "ＡB": "ａb.nbs", "C D": "c d.zip", "C-D": "c-d.nbs",
		"STRASSE": "Straße.nbs", "X Y/Z": "x y/z.nbs", "X_Y/Z": "x_y/z.nbs",
		"Contest_Rhythm": "contest_rhythm.nbs", "Contest Rhythm": "contest rhythm.nbs",
		// No song is spelt like these, and only one folds as they do.
		"für_elise": "Fu\u0308r Elise.nbs", "old-pop/my song.nbs": "Old Pop/My_Song.nbs",
	} {
		if got := track(t, l, asked).Name; !strings.EqualFold(got, want) {
			t.Errorf("%q finds %q, want %q", asked, got, want)
		}
	}
	if names := l.Names(); !slices.Contains(names, "contest_rhythm.nbs") {
		t.Errorf("the built-in tune is missing from %q", names)
	}
}

func TestAnAmbiguousNameGetsSuggestions(t *testing.T) {
	l := music.NewLibrary(folderOf(t, "a b.nbs", "a_b.nbs", "stay.nbs", "stay_hard.nbs", "_.nbs",
		"1/waltz.nbs", "2/waltz.nbs", "waltz in a.nbs", "waltz in b.nbs"))
	for asked, want := range map[string]string{
		"a-b":       `did you mean "a b.nbs" or "a_b.nbs"?`,
		"stay hard": `did you mean "stay_hard.nbs" or "stay.nbs"?`,
		"waltz":     `did you mean "1/waltz.nbs" or "2/waltz.nbs" or "waltz in a.nbs"?`,
		"-":         "put its .nbs or MIDI file in the music folder",
	} {
		if _, err := l.Track(asked); !errors.Is(err, music.ErrNotFound) || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", asked, err, want)
		}
	}
}

func TestASongUsesOnlyItsOwnChart(t *testing.T) {
	songs := []string{"a b", "a_b", "ab", "ａb"}
	dir := folderOf(t, "a b.nbs", "a_b.nbs", "ab.nbs", "ａb.nbs")
	l := music.NewLibrary(dir)
	for _, song := range songs {
		if r := rhythm(t, l, song, beatmap.Easy, 3, 0); r.Saved != "" {
			t.Errorf("%q has no chart yet, and plays %q", song, r.Saved)
		}
		want := song + ".easy.yml"
		if saved, err := l.SaveChart(song, beatmap.Easy, 3); err != nil || saved.File != want {
			t.Errorf("the chart of %q is saved as %q: %v", song, saved.File, err)
		}
		if r := rhythm(t, l, song, beatmap.Easy, 3, 0); r.Saved != want {
			t.Errorf("%q plays %q", song, r.Saved)
		}
	}
	for _, song := range songs[1:] {
		if err := os.Remove(filepath.Join(dir, song+".nbs")); err != nil {
			t.Fatal(err)
		}
	}
	write(t, dir, "a b.hard_.yml", nil)
	charts := l.Charts()
	for _, chart := range charts {
		if errors.Is(chart.Err, music.ErrNotFound) != (chart.Song != "a b") {
			t.Errorf("with only a b.nbs left, %s has the fault %v", chart.File, chart.Err)
		}
	}
	if len(charts) != len(songs) || l.Holds("a_b") {
		t.Errorf("the charts are %+v, and Holds(a_b) is %v", charts, l.Holds("a_b"))
	}
}

func TestMIDIFilesAreSongsOfTheirOwn(t *testing.T) {
	dir := folderOf(t, "my_song.nbs", "copy.mid.nbs")
	for _, name := range []string{"my_song.mid", "LOUD.MID", "a.midi", "b.kar", "c.rmi", "lobby.mid", "copy.mid"} {
		write(t, dir, name, songtest.MIDITune(60, 62, 64, 65))
	}
	l := music.NewLibrary(dir)
	for asked, want := range map[string]string{
		"my_song": "my_song.nbs", "my song": "my_song.nbs", "My_Song.MID": "my_song.mid", "my song.mid": "my_song.mid",
		"loud": "LOUD.MID", "a": "a.midi", "b": "b.kar", "c": "c.rmi", "lobby.nbs": "lobby.mid", "copy.mid": "copy.mid",
	} {
		if got := track(t, l, asked).Name; !strings.EqualFold(got, want) || !slices.Contains(l.Names(), want) {
			t.Errorf("%q finds %q, want %q", asked, got, want)
		}
	}
	if _, err := l.Track("cute.mid"); !errors.Is(err, music.ErrNotFound) {
		t.Errorf("a missing MIDI file gives %v", err)
	}
	for song, want := range map[string]string{
		"my_song": "my_song.easy.yml", "my_song.mid": "my_song.mid.easy.yml", "copy.mid.nbs": "copy.mid.easy.yml",
	} {
		if _, err := l.SaveChart(song, beatmap.Easy, 3); err != nil {
			t.Fatal(err)
		}
		if r := rhythm(t, l, song, beatmap.Easy, 3, 0); r.Saved != want {
			t.Errorf("%q plays %q", song, r.Saved)
		}
	}
	_, err := l.SaveChart("copy.mid", beatmap.Easy, 3)
	if err == nil || rhythm(t, l, "copy.mid", beatmap.Easy, 3, 0).Saved != "" {
		t.Error("copy.mid took the chart of copy.mid.nbs")
	}
	if err := os.Rename(filepath.Join(dir, "my_song.easy.yml"), filepath.Join(dir, "b.easy.yml")); err != nil {
		t.Fatal(err)
	}
	if flaws := l.Flaws(); len(flaws) != 1 || !strings.HasSuffix(flaws[0], "rename it b.kar.easy.yml") {
		t.Errorf("the flaws are %q", flaws)
	}
}

func TestAFolderTooLargeToListIsPointedOut(t *testing.T) {
	dir := t.TempDir()
	first := filepath.Join(dir, "notes.txt")
	err := os.WriteFile(first, nil, 0o600)
	for i := 0; i < 20_000 && err == nil; i++ {
		err = os.Link(first, first+strconv.Itoa(i))
	}
	if err != nil {
		t.Skip(err) // Some file systems allow few links.
	}
	if flaws := music.NewLibrary(dir).Flaws(); len(flaws) != 1 || !strings.Contains(flaws[0], "first 20000 files") {
		t.Errorf("the flaws are %q", flaws)
	}
}
