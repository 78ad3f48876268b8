// Command tunes builds each .tune file in a folder into an .nbs file beside it. To rebuild the built-in tunes:
//
//	go generate ./internal/content/music
//
// A tune is lines of words; # starts a comment:
//
//	title Morning Walk      also: after, for the author of a borrowed melody
//	bpm 120                 a beat is four ticks
//	beats 4                 in a bar
//	loop
//	voice lead flute 90 -20 name, instrument, volume, pan from -100 to 100
//	section A               the lines below belong to it
//	lead/2 C5 - E5 . | ...  a voice, ticks to a step, then one word a step
//	play A A B              the sections in order
//
// A step is a sounding pitch (C4 is middle C; F#4, Bb4), a chord (C4+E4), x for
// a drum, or . or - for no new note. A trailing ? plays it softly. Bars end
// with |, and % repeats the bar before. More lines for a voice continue it, and
// a voice shorter than its section repeats. "section B A" starts B as a copy of
// A, in which new lines replace a voice.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: tunes FOLDER")
		os.Exit(2)
	}
	songs, err := buildFolder(os.Args[1])
	for name, data := range songs {
		if err == nil {
			err = os.WriteFile(name, data, 0o644)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// buildFolder gives the content of each .nbs file by its path.
func buildFolder(dir string) (map[string][]byte, error) {
	sources, err := filepath.Glob(filepath.Join(dir, "*.tune"))
	if err != nil {
		return nil, err
	}
	songs := map[string][]byte{}
	for _, source := range sources {
		text, err := os.ReadFile(source)
		if err != nil {
			return nil, err
		}
		song, err := compile(string(text))
		if err == nil {
			songs[strings.TrimSuffix(source, ".tune")+".nbs"], err = song.MarshalBinary()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
	}
	return songs, nil
}
