package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/nbs"
)

func TestCommittedSongsMatchTheirTunes(t *testing.T) {
	songs, err := buildFolder("../../../content/music/tunes")
	if err != nil {
		t.Fatal(err)
	}
	committed, _ := filepath.Glob("../../../content/music/tunes/*.nbs")
	if len(committed) != len(songs) || len(songs) == 0 {
		t.Errorf("%d songs for %d tunes", len(committed), len(songs))
	}
	for name, want := range songs {
		if got, err := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./internal/content/music", name)
		}
	}
}

const head = "bpm 120\nbeats 2\nvoice a flute 80 -20\nvoice b hat 50 0\nsection A\n"

func TestNotationCompilesToNotesTempoAndLayers(t *testing.T) {
	song, err := compile(head + "a/4 F#5 Bb4+C5? | . . # a comment\nb/8 x\nsection B A\na/8 G5 | %\nplay A B")
	if err != nil {
		t.Fatal(err)
	}
	var got [][4]int
	for _, n := range song.Notes {
		got = append(got, [4]int{int(n.Tick), int(n.Layer), int(n.Key), int(n.Velocity)})
	}
	want := [][4]int{
		{0, 0, 45, 100}, {0, 3, 45, 100}, {4, 0, 37, 60}, {4, 1, 39, 60}, {8, 3, 45, 100},
		{16, 0, 46, 100}, {16, 3, 45, 100}, {24, 0, 46, 100}, {24, 3, 45, 100}, {31, 0, 45, 0},
	}
	firstLayer := nbs.Layer{Name: "a", Volume: 80, Panning: 80}
	if !slices.Equal(got, want) || song.Tempo != 8 || song.Layers[0] != firstLayer {
		t.Errorf("got %v at tempo %v on %v", got, song.Tempo, song.Layers)
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for line, want := range map[string]string{
		"a/4 C5":            "bar 1 has 4 ticks, not 8",
		"a/8 C4":            "C4 is outside",
		"a/8 H5":            `"H5" is not a pitch`,
		"c/8 C5":            `"c/8" is neither`,
		"voice c kazoo 1 1": "unknown instrument",
		"play Z":            "unknown section",
	} {
		if _, err := compile(head + line); err == nil || !strings.HasPrefix(err.Error(), "line 6: "+want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
