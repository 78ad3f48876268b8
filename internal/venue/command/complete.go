package command

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const maxSuggestions = 200

// Completion is what could replace the last word of a line.
type Completion struct {
	// From is where that word starts.
	From int
	// Songs says that the names of the songs, which only the disk knows, are candidates too.
	Songs      bool
	typed      string
	candidates []string
	// begun is the earlier words of a song's name. listed keeps to the songs that players may pick.
	begun  string
	listed bool
}

// Complete finds the candidates for the last word of a line that starts with a slash.
func (s Set) Complete(c *Caller, typed string) Completion {
	from := max(strings.LastIndexByte(typed, ' ')+1, min(1, len(typed)))
	line := s.Find(strings.Fields(typed[min(1, from):from]))
	completion := Completion{From: from, typed: strings.ToLower(typed[from:])}
	if len(line.Args) == 0 {
		completion.candidates = line.Sub.Names()
	}
	next := line.paramAt(len(line.Args))
	if next.suggest != nil {
		completion.candidates = append(completion.candidates, next.suggest(c, line.Args)...)
	}
	completion.Songs = next.songs != nil && next.songs(c, line.Args)
	if completion.Songs {
		for _, word := range line.Args[len(line.params)-1:] {
			completion.begun += word + " "
		}
		completion.listed = line.Default == room.PlayerRole
	}
	return completion
}

// SongNames lists the songs for [Completion.Matches]. It reads the disk.
func (c Completion) SongNames(library *music.Library) (names []string) {
	if !c.listed {
		return library.Names()
	}
	for _, song := range library.Songs() {
		name, length := text.Clean(song.Name), len(c.begun)
		if len(name) > length && strings.EqualFold(name[:length], c.begun) {
			names = append(names, name[length:])
		}
	}
	return names
}

// Matches lists the songs and the other candidates that start with what was typed.
func (c Completion) Matches(songs []string) (matches []string) {
	for _, candidate := range slices.Concat(songs, c.candidates) {
		if strings.HasPrefix(strings.ToLower(candidate), c.typed) && len(matches) < maxSuggestions {
			matches = append(matches, candidate)
		}
	}
	return matches
}
