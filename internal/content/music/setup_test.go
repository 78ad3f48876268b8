package music_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

func prepare(game string, settings minigames.Settings) (minigames.Setup, *music.Rhythm, error) {
	return music.NewLibrary("").Prepare(stage.Games().Find(game), minigames.Setup{Seed: 7, Settings: settings})
}

func TestTheChartFollowsTheSettings(t *testing.T) {
	settings := minigames.Settings{"nbs-file": "cute.nbs", "difficulty": "Expert", "lane-count": "5", "bpm": "90.0"}
	setup, rhythm, err := prepare("rhythm", settings)
	if err != nil {
		t.Fatal(err)
	}
	if setup.Seed != 7 || setup.Settings["bpm"] != "90" || rhythm.BPM != 90 || rhythm.Name != "cute.nbs" ||
		len(setup.Chart) != len(rhythm.Chart) || setup.Title != "Button Parade" {
		t.Fatalf("got %v with %s at %v BPM", setup, rhythm.Name, rhythm.BPM)
	}
	lanes := map[int]bool{}
	for i, note := range setup.Chart {
		if lanes[note.Lane] = true; int(note.At) != rhythm.Chart[i].MS ||
			int(note.Hold) != rhythm.Chart[i].HoldMS {
			t.Errorf("note %d is at %d, and in the music at %d", i, note.At, rhythm.Chart[i].MS)
		}
	}
	easy, _, err := prepare("rhythm", minigames.Settings{"nbs-file": "cute.nbs", "difficulty": "easy", "bpm": "90"})
	if err != nil || len(lanes) != 5 || len(easy.Chart) >= len(setup.Chart) {
		t.Errorf("expert has %d notes in %d lanes, and easy %d: %v", len(setup.Chart), len(lanes), len(easy.Chart), err)
	}
}

func TestOtherGamesGetSettingsAndNoMusic(t *testing.T) {
	setup, rhythm, err := prepare("wave", nil)
	if err != nil || rhythm != nil || setup.Chart != nil || setup.Settings["waves"] != "5" {
		t.Errorf("got %v, %v, %v", setup, rhythm, err)
	}
}

func TestFaultsAreReported(t *testing.T) {
	_, _, err := prepare("rhythm", minigames.Settings{"nbs-file": "absent.nbs"})
	if !errors.Is(err, music.ErrNotFound) {
		t.Errorf("a missing song gives %v", err)
	}
	_, _, err = prepare("wave", minigames.Settings{"waves": "0"})
	if err == nil || !strings.Contains(err.Error(), "waves") {
		t.Errorf("a bad setting gives %v", err)
	}
}

func TestAReplaysSongHasATitleEvenOnceItIsGone(t *testing.T) {
	library := music.NewLibrary("")
	setup, rhythm, err := prepare("rhythm", nil)
	if got := library.Title(setup); err != nil || got != rhythm.Title {
		t.Fatalf("%q, %v", got, err)
	}
	setup.Settings[music.SongSetting] = "gone.nbs"
	if gone, none := library.Title(setup), library.Title(minigames.Setup{}); gone != "gone" || none != "" {
		t.Errorf("a song that is gone is %q, and no song %q", gone, none)
	}
}
