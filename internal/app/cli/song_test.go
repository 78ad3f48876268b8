package cli_test

import (
	"errors"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

const hostileTitle = "Scale\x1b[2J\u009b\u202e曲"

// withSong has scale.nbs: five notes, a second apart at 150 BPM.
func withSong(t *testing.T) shell {
	sh := newShell(t)
	song := songtest.Tune(10, 10, 39, 41, 43, 44, 46)
	song.Title = hostileTitle
	sh.write("scale.nbs", string(songtest.Encode(t, song)))
	return sh
}

func TestSongInfo(t *testing.T) {
	sh := withSong(t)
	sh.prints("song info scale.nbs", "Scale[2J曲", "0:04", "10 ticks a second")
	type info struct {
		Version, Notes int
		Title          string
		LastNoteMS     float64 `json:"last_note_ms"`
	}
	if got := decode[info](sh, "song info scale.nbs"); got != (info{5, 5, hostileTitle, 4000}) {
		t.Errorf("got %+v", got)
	}
	sh.write("page.nbs", "<!DOCTYPE html><html></html>")
	sh.write("silent.nbs", string(songtest.Encode(t, songtest.Song(10))))
	sh.fails(1, "song info page.nbs --json", "page.nbs", "not a Note Block Studio song")
	sh.fails(1, "song info gone.nbs", "gone.nbs")
	stdout, stderr := sh.run(0, "song info silent.nbs --json")
	sh.contains(stdout, `"notes": 0`, `"last_note_ms": null`)
	sh.contains(stderr, "warning: silent.nbs", "no notes")
	sh.fails(1, "song chart silent.nbs", "silent.nbs", "no notes")
}

func TestSongsAreFoundAsTheServerFindsThem(t *testing.T) {
	sh := withSong(t)
	sh.prints("init")
	sh.write("music/Mine.NBS", read("scale.nbs"))
	for _, name := range []string{"scale", "Scale.NBS", "./SCALE", "mine", "music/mine.nbs"} {
		sh.prints("song info "+name, "Scale[2J曲")
	}
	sh.fails(1, "song info mien", `did you mean "Mine.NBS"`)
	sh.fails(1, "song info elsewhere/cool.nbs", "no song at elsewhere/cool.nbs")
}

func TestSongChart(t *testing.T) {
	sh := withSong(t)
	chart := decode[beatmap.Chart](sh, "song chart scale.nbs --difficulty Expert --lanes 2 --bpm 300 -o chart.png")
	if chart.Lanes != 2 || len(chart.Notes) != 5 || chart.Notes[0].MS != 0 || chart.Notes[4].MS != 2000 {
		t.Errorf("got %+v", chart)
	}
	if _, err := png.Decode(strings.NewReader(read("chart.png"))); err != nil {
		t.Error(err)
	}
	sh.prints("song chart scale.nbs --lanes 1", "4.000 s  #\n", "5 notes in 1 lane.")
}

func TestSongRender(t *testing.T) {
	sh := withSong(t)
	stdout, stderr := sh.run(0, "song render scale.nbs -o out.wav")
	sh.contains(stdout, "Wrote out.wav")
	sh.contains(stderr, "50%\n", "100%\n")
	plain := read("out.wav")
	if !strings.HasPrefix(plain, "RIFF") || len(plain) < 4*44100*4 {
		t.Errorf("the WAV has %d bytes", len(plain))
	}
	wrote := decode[map[string]string](sh, "song render scale.nbs -o out.wav --clicks")
	if wrote["file"] != "out.wav" || read("out.wav") == plain {
		t.Error("--clicks changed nothing")
	}

	sh.fails(1, "song render scale.nbs -o scale.nbs", "choose another name")
	sh.fails(2, "song render scale.nbs -o out.mp3", "writes a .wav file")
	sh.fails(1, "song render scale.nbs -o no/folder.wav", "cannot write no/folder.wav")
	clicked := read("out.wav")
	sh.write("endless.nbs", string(songtest.Encode(t, songtest.Tune(1, 2000, 39, 41, 43))))
	sh.fails(1, "song render endless.nbs -o out.wav", "out.wav")
	if files := must(os.ReadDir(".")); read("out.wav") != clicked || len(files) != 3 {
		t.Errorf("a failed rendering left %v", files)
	}
}

func TestAnOutputThatIsALinkReplacesOnlyItsOwnKindOfFile(t *testing.T) {
	sh := withSong(t)
	song := read("scale.nbs")
	sh.write("old.png", "old")
	if err := errors.Join(os.Symlink("scale.nbs", "song.png"), os.Symlink("old.png", "latest.png")); err != nil {
		t.Skip(err)
	}
	sh.fails(1, "song chart scale.nbs -o song.png", "is not a .png file")
	if read("scale.nbs") != song {
		t.Error("the song was overwritten")
	}
	sh.run(0, "song chart scale.nbs -o latest.png")
	if _, err := png.Decode(strings.NewReader(read("old.png"))); err != nil {
		t.Error(err)
	}
}

func TestSongCommandsTakeMIDI(t *testing.T) {
	sh := withSong(t)
	scale := read("scale.nbs")
	sh.write("tune.MID", string(songtest.MIDITune(60, 62, 64)))
	sh.prints("song info tune", "MIDI", "120 BPM", "3 in 1 layer")
	sh.prints("song chart tune.MID --difficulty expert", "3 notes")
	sh.prints("song render tune.MID -o tune.wav", "Wrote tune.wav")
	sh.prints("song convert tune.MID -o tune.nbs", "Wrote tune.nbs")
	sh.prints("song info tune.nbs", "version 5", "0:01", "3 in 1 layer")

	sh.write("cut.mid", read("tune.MID")[:30])
	sh.fails(1, "song convert cut.mid -o cut.nbs", "cut.mid", "cut off")
	sh.fails(1, "song convert tune.MID -o scale.nbs", "scale.nbs exists")
	sh.fails(2, "song convert tune.MID -o other.mid", "writes a .nbs file")
	if files := must(os.ReadDir(".")); read("scale.nbs") != scale || len(files) != 5 {
		t.Errorf("failed conversions left %v", files)
	}
}

func TestConvertingGivesEachNoteItsOwnCell(t *testing.T) {
	sh := newShell(t)
	song := songtest.Song(10, songtest.Note(4, 0, 0, 45), songtest.Note(4, 1, 0, 52), songtest.Note(4, 2, 0, 40))
	sh.write("shared.nbs", strings.Replace(string(songtest.Encode(t, song)), "\x01\x00\x00\x34", "\x00\x00\x00\x34", 1))
	sh.prints("song convert shared.nbs -o apart.nbs")
	sh.prints("song info apart.nbs", "3 in 3 layers", "to tick 4")
}
