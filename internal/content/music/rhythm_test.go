package music_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

func rhythm(t *testing.T, l *music.Library, name string, d beatmap.Difficulty, lanes int, bpm float64) *music.Rhythm {
	t.Helper()
	r, err := l.Rhythm(music.Choice{Song: name, Difficulty: d, Lanes: lanes, BPM: bpm})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// checkRhythm checks the 30 s that are played, if the song can be played at all.
func checkRhythm(t *testing.T, l *music.Library, name string, lanes int, bpm float64) error {
	t.Helper()
	var charts [4][]beatmap.Note
	var track *sound.Track
	for d := range charts {
		r, err := l.Rhythm(music.Choice{Song: name, Difficulty: beatmap.Difficulty(d), Lanes: lanes, BPM: bpm})
		if err != nil {
			return err
		}
		charts[d], track = r.Chart, r.Track
	}
	checkTrack(t, track)
	if err := songtest.BrokenRule(charts, lanes, onsets(track)); err != nil {
		t.Fatalf("%s at BPM %g: %v", name, bpm, err)
	}
	last := charts[3][len(charts[3])-1]
	if track.Notes[0].At != 2*time.Second || track.Length != 30*time.Second || last.MS > 29_000 {
		t.Errorf("%s runs from %v to %v, with a note at %v", name, track.Notes[0].At, track.Length, last)
	}
	return nil
}

func TestThePlayedPartOfEverySongKeepsTheRules(t *testing.T) {
	songtest.Each(t, func(t *testing.T, files []songtest.File) {
		l := library(t, files...)
		for i, f := range files {
			err := checkRhythm(t, l, f.Name, 3, []float64{10, 120, 333, 2000}[i%4])
			for lanes := 1; lanes <= beatmap.MaxLanes; lanes++ {
				if !testing.Short() || lanes == 1+i%beatmap.MaxLanes {
					err = errors.Join(err, checkRhythm(t, l, f.Name, lanes, 0))
				}
			}
			if err != nil && !errors.Is(err, nbs.ErrNoNotes) {
				t.Error(err)
			}
		}
	})
}

func TestTheDefaultTuneMeetsEachDifficultysAim(t *testing.T) {
	l := music.NewLibrary("")
	for d, aim := range []float64{1, 2, 3, 4.5} {
		rate := float64(len(rhythm(t, l, "contest_rhythm.nbs", beatmap.Difficulty(d), 3, 0).Chart)) / 27
		if rate < 0.9*aim || rate > 1.15*aim {
			t.Errorf("%v has %.2f notes a second", beatmap.Difficulty(d), rate)
		}
	}
}

// lateSong is silent for 8 s, then has four notes a second apart.
func lateSong(t *testing.T) songtest.File {
	song := songtest.Tune(4, 4, 40, 45, 50, 45)
	for i := range song.Notes {
		song.Notes[i].Tick += 32
	}
	return songFile(t, "Late.nbs", song)
}

func TestAShortSongIsTrimmedLoopedRescaledAndFaded(t *testing.T) {
	l := library(t, lateSong(t))
	for bpm, gap := range map[float64]int{0: 1000, 120: 500} {
		r := rhythm(t, l, "late", beatmap.Expert, 3, bpm)
		if len(r.Track.Notes) != 28_000/gap || len(r.Chart) != 27_000/gap+1 || r.BPM != float64(60_000/gap) {
			t.Fatalf("%d sounds and %d notes at %v BPM", len(r.Track.Notes), len(r.Chart), r.BPM)
		}
		for i, n := range r.Chart {
			sound := r.Track.Notes[i]
			volume := min(float32(30_000-n.MS)/2000, 1)
			if n.MS != 2000+i*gap || sound.At != time.Duration(n.MS)*ms || sound.Volume != volume {
				t.Errorf("note %d is %v for %+v", i, n, sound)
			}
		}
	}
}

func TestASavedChartTakesPrecedence(t *testing.T) {
	dir := songtest.Folder(t, lateSong(t))
	l := music.NewLibrary(dir)
	generated := rhythm(t, l, "late", beatmap.Easy, 3, 0)
	const notes = "[{ms: 10, lane: 1}, {ms: 8000, lane: 2}, {ms: 8300, lane: 0}, {ms: 99000, lane: 1}]"
	write(t, dir, "late.EASY.yaml", []byte("lanes: 3\nnotes: "+notes))
	for _, c := range []struct {
		lanes   int
		bpm     float64
		want    []beatmap.Note
		warning string
	}{
		{3, 0, []beatmap.Note{{MS: 2000, Lane: 2}, {MS: 2300}, {MS: 6000, Lane: 2}}, ""},
		{5, 30, []beatmap.Note{{MS: 2000, Lane: 4}, {MS: 2600}, {MS: 10_000, Lane: 4}},
			"late.EASY.yaml has 3 lanes, so it was spread over the 5"},
		{3, 120, []beatmap.Note{{MS: 2000, Lane: 2}, {MS: 4000, Lane: 2}}, "the first at ms 8300"},
	} {
		r := rhythm(t, l, "late", beatmap.Easy, c.lanes, c.bpm)
		warnings := strings.Join(r.Warnings, "; ")
		if !slices.Equal(r.Chart[:len(c.want)], c.want) || r.Saved != "late.EASY.yaml" ||
			!strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%+v: got %v from %q, warning %q", c, r.Chart, r.Saved, warnings)
		}
	}
	if r := rhythm(t, l, "late", beatmap.Hard, 3, 0); r.Saved != "" {
		t.Errorf("hard uses %s", r.Saved)
	}
	faults := map[string]string{
		"lanes: 3\nnotes: [{ms: 5, lane: 7}]\n": "late.EASY.yaml:2: lane",
		"lanes: 3\nnotes: [{ms: 5, lane: 0}]":   "no note lies in the 27s",
	}
	for file, want := range faults {
		write(t, dir, "late.EASY.yaml", []byte(file))
		_, err := l.Rhythm(music.Choice{Song: "late", Lanes: 3})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	err := os.Remove(filepath.Join(dir, "late.EASY.yaml"))
	if err != nil || !slices.Equal(rhythm(t, l, "late", beatmap.Easy, 3, 0).Chart, generated.Chart) {
		t.Errorf("the generated chart is not back: %v", err)
	}
}

func TestARhythmDoesNotDependOnWhatWasAskedForBefore(t *testing.T) {
	dir := songtest.Folder(t, lateSong(t))
	write(t, dir, "late.medium.yml", []byte("lanes: 3\nnotes: [{ms: 8000, lane: 2}, {ms: 8300, lane: 0}]"))
	used := music.NewLibrary(dir)
	for _, name := range []string{"late", "contest_rhythm"} {
		for _, lanes := range []int{3, 4} {
			for d := beatmap.Easy; d <= beatmap.Expert; d++ {
				got, want := rhythm(t, used, name, d, lanes, 0), rhythm(t, music.NewLibrary(dir), name, d, lanes, 0)
				if !reflect.DeepEqual(got, want) {
					t.Errorf("%s, %v, in %d lanes: got %v, want %v", name, d, lanes, got.Chart, want.Chart)
				}
			}
		}
	}
}

func TestSavingNeverLosesAnEdit(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "music")
	l := music.NewLibrary(dir)
	const name = "contest_rhythm.hard.yml"
	for _, lanes := range []int{3, 4} {
		saved, err := l.SaveChart("contest_rhythm", beatmap.Hard, lanes)
		if listed := l.Charts(); err != nil || saved.File != name || saved.Lanes != lanes || saved.Notes < 150 ||
			!slices.Equal(listed, []music.SavedChart{saved}) {
			t.Fatalf("saved %+v, %v; listed %+v", saved, err, listed)
		}
		if r := rhythm(t, l, saved.Song, beatmap.Hard, lanes, 0); r.Saved != name || len(r.Warnings) > 0 {
			t.Errorf("played %q with warnings %q", r.Saved, r.Warnings)
		}
	}
	data, _ := os.ReadFile(filepath.Join(dir, name))
	edited := bytes.Replace(data, []byte("ms: 0,"), []byte("ms: 5,"), 1)
	write(t, dir, name, edited)
	_, err := l.SaveChart("contest_rhythm", beatmap.Hard, 3)
	if now, _ := os.ReadFile(filepath.Join(dir, name)); !errors.Is(err, music.ErrEdited) || !bytes.Equal(now, edited) {
		t.Errorf("got %v", err)
	}
	write(t, dir, "gone.easy.yml", data)
	write(t, dir, "lobby.easy.yml", []byte("oops"))
	write(t, dir, "notes.yml", nil)
	c := l.Charts()
	if len(c) != 3 || !c[0].Edited || c[0].Err != nil || !errors.Is(c[1].Err, music.ErrNotFound) || c[2].Err == nil {
		t.Errorf("listed %+v", c)
	}
	if _, err := music.NewLibrary("").SaveChart("lobby", beatmap.Easy, 3); err == nil {
		t.Error("a chart was saved without a folder")
	}
}

func TestEverySavedChartStaysOnItsSounds(t *testing.T) {
	songtest.Each(t, func(t *testing.T, files []songtest.File) {
		l := library(t, files...)
		for _, f := range files {
			if _, err := l.SaveChart(f.Name, beatmap.Hard, 4); errors.Is(err, nbs.ErrNoNotes) {
				continue
			}
			r := rhythm(t, l, f.Name, beatmap.Hard, 4, 0)
			heard := onsets(r.Track)
			for _, n := range r.Chart {
				onTime := func(at time.Duration) bool { return (at - time.Duration(n.MS)*ms).Abs() <= ms }
				if r.Saved == "" || !slices.ContainsFunc(heard, onTime) {
					t.Fatalf("%s: nothing is heard at %v of %q", f.Name, n, r.Saved)
				}
			}
		}
	})
}

func FuzzRhythm(f *testing.F) {
	f.Add(songtest.Encode(f, songtest.Tune(10, 1, 40, 45, 50, 45, 41, 47, 33, 57, 40)), uint8(2))
	looped := songtest.Tune(40, 3, 45, 45)
	looped.Loop = nbs.Loop{On: true, StartTick: 3}
	f.Add(songtest.Encode(f, looped), uint8(4))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte, lanes uint8) {
		write(t, dir, "a.nbs", data)
		err := checkRhythm(t, music.NewLibrary(dir), "a", int(lanes%5+1), 0)
		if err != nil && !strings.HasPrefix(err.Error(), "a.nbs: ") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
