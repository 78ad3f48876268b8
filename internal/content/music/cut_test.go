package music_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// quietIntro has a note every 8 s, then from 32 s to 91 s a tune whose phrases last 4 s and end on a long note.
func quietIntro(t *testing.T) (dir string) {
	song := songtest.Tune(4, 32, 45, 45, 45, 45)
	for phrase := range 15 {
		for i, key := range []int{40, 42, 44, 45, 47, 45, 44, 42, 40, 44, 47, 49, 52} {
			song.Notes = append(song.Notes, songtest.Note(128+16*phrase+i, 0, nbs.Harp, key))
		}
	}
	return songtest.Folder(t, songFile(t, "quiet.nbs", song))
}

func play(t *testing.T, l *music.Library, d beatmap.Difficulty, whole bool) *music.Rhythm {
	t.Helper()
	r, err := l.Rhythm(music.Choice{Song: "quiet", Difficulty: d, Lanes: 3, Whole: whole})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTheShortCutSkipsAQuietIntroAndTheWholeSongDoesNot(t *testing.T) {
	l := music.NewLibrary(quietIntro(t))
	short, whole := play(t, l, beatmap.Hard, false), play(t, l, beatmap.Hard, true)
	if short.From != 32*time.Second || short.Length != 30*time.Second || len(short.Chart) < 70 {
		t.Errorf("the short cut has %d notes, from %v for %v", len(short.Chart), short.From, short.Length)
	}
	last := whole.Chart[len(whole.Chart)-1]
	if whole.From != 0 || whole.Length != 96*time.Second || len(whole.Track.Notes) != 4+15*13 ||
		last.MS != 93_000 || last.HoldMS == 0 {
		t.Errorf("the whole song has %d sounds, from %v for %v, and ends on %+v",
			len(whole.Track.Notes), whole.From, whole.Length, last)
	}
}

func TestAnEndlessSongFadesOut(t *testing.T) {
	l := library(t, songFile(t, "quiet.nbs", songtest.Tune(1, 1, slices.Repeat([]int{40, 45, 50}, 400)...)))
	r := play(t, l, beatmap.Easy, true)
	if last := r.Chart[len(r.Chart)-1]; r.Length != 15*time.Minute || last.MS != 899_000 || len(r.Warnings) != 1 {
		t.Errorf("it lasts %v and ends on %+v", r.Length, last)
	}
}

func TestASavedChartChoosesItsCut(t *testing.T) {
	dir := quietIntro(t)
	l := music.NewLibrary(dir)
	write(t, dir, "quiet.easy.yml", []byte("version: 1\nlanes: 3\nnotes: [{ms: 0, lane: 0}, {ms: 8000, lane: 2}]"))
	for whole, length := range map[bool]time.Duration{false: 30 * time.Second, true: 13 * time.Second} {
		r := play(t, l, beatmap.Easy, whole)
		if !slices.Equal(r.Chart, []beatmap.Note{{MS: 2000}, {MS: 10_000, Lane: 2}}) || r.Length != length ||
			len(r.Warnings) > 0 {
			t.Errorf("a chart of the opening plays %v for %v, warning %q", r.Chart, r.Length, r.Warnings)
		}
	}
	for _, d := range []beatmap.Difficulty{beatmap.Medium, beatmap.Hard} {
		if _, err := l.SaveChart("quiet", d, 3); err != nil {
			t.Fatal(err)
		}
	}
	r := play(t, l, beatmap.Medium, false)
	if r.From != 0 || !strings.HasSuffix(strings.Join(r.Warnings, ""), ": 32000") {
		t.Errorf("a version 1 chart plays from %v, warning %q", r.From, r.Warnings)
	}
	r = play(t, l, beatmap.Hard, false)
	held := func(n beatmap.Note) bool { return n.MS == 5000 && n.HoldMS == 750 }
	if r.From != 32*time.Second || !slices.ContainsFunc(r.Chart, held) || len(r.Warnings) > 0 {
		t.Errorf("a version 2 chart plays %v from %v, warning %q", r.Chart, r.From, r.Warnings)
	}
}

func TestFaultsInHoldsAndStartAreReported(t *testing.T) {
	dir := quietIntro(t)
	l := music.NewLibrary(dir)
	const chart = "lanes: 3\nnotes: [{ms: 0, lane: 0, hold: 9000}, {ms: 8000, lane: 2}]\n"
	write(t, dir, "quiet.easy.yml", []byte(chart))
	r := play(t, l, beatmap.Easy, false)
	if r.Chart[0].HoldMS != 7850 || !strings.Contains(strings.Join(r.Warnings, ""), "at ms 0 was cut to 7850") {
		t.Errorf("got %v, warning %q", r.Chart, r.Warnings)
	}
	write(t, dir, "quiet.easy.yml", []byte(chart+"start: 99000"))
	_, err := l.Rhythm(music.Choice{Song: "quiet", Lanes: 3})
	if err == nil || !strings.HasPrefix(err.Error(), "quiet.easy.yml: start is 99000") {
		t.Errorf("got %v", err)
	}
}

func TestAReplayOfTheOpeningKeepsItsMusic(t *testing.T) {
	l := music.NewLibrary(quietIntro(t))
	setup := minigames.Setup{
		Settings: minigames.Settings{"nbs-file": "quiet.nbs"}, Chart: []minigames.Note{{At: 2000}, {At: 10_000}},
	}
	if track := l.Accompany(setup); track == nil || len(track.Notes) != 4 {
		t.Errorf("got %v", track)
	}
	if setup.Chart[1].At = 9000; l.Accompany(setup) != nil {
		t.Error("a song that does not fit the chart is played")
	}
}
