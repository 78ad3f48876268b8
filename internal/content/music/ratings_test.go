package music

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/contesthall/contesthall/nbs/beatmap"
)

func TestListedRatingsAreThoseOfTheChartsPlayed(t *testing.T) {
	dir := t.TempDir()
	chart := []byte("lanes: 3\nnotes: [{ms: 0, lane: 0}]")
	if err := os.WriteFile(filepath.Join(dir, "cool.hard.yml"), chart, 0o644); err != nil {
		t.Fatal(err)
	}
	f := openFolder(dir)
	defer f.close()
	songFile, _ := f.findSong("cool")
	chartFile, _, _ := f.findChart(songFile.name, beatmap.Hard)
	song, err := loadSong(songFile)
	if err != nil {
		t.Fatal(err)
	}
	listed, err := song.ratings(3, map[beatmap.Difficulty]file{beatmap.Hard: chartFile})
	if err != nil || listed.Short[beatmap.Hard] != 1 || listed.Short[beatmap.Expert] < 5 {
		t.Fatalf("got %+v, %v", listed, err)
	}
	for whole, ratings := range map[bool][4]int{false: listed.Short, true: listed.Whole} {
		for d, want := range ratings {
			choice := Choice{Song: "cool", Difficulty: beatmap.Difficulty(d), Lanes: 3, Whole: whole}
			if r, err := NewLibrary(dir).Rhythm(choice); err != nil || r.Rating != want {
				t.Errorf("%+v is listed as %d: %v", choice, want, err)
			}
		}
	}
}
