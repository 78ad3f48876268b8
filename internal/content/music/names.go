package music

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// ErrNotFound is wrapped by the error for a name that no song has.
var ErrNotFound = errors.New("there is no song")

const (
	longestName     = 512
	mostSuggestions = 3
)

// findSong finds the song that a person means by a name. A song that is spelt that way wins over any other.
func (f folder) findSong(asked string) (file, error) { return f.lookUp(asked, true) }

// findSongAsSpelt is findSong for a name whose spaces, dashes and underscores must be those of the file.
func (f folder) findSongAsSpelt(asked string) (file, error) { return f.lookUp(asked, false) }

func (f folder) lookUp(asked string, folded bool) (file, error) {
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(asked), `\`, "/"))
	if len(name) > longestName {
		return file{}, fmt.Errorf("%w with a name as long as %.40q…", ErrNotFound, asked)
	}
	if path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") {
		return file{}, fmt.Errorf("%w %q: songs must be inside the music folder", ErrNotFound, asked)
	}
	if song, ok, err := f.findFile(name); ok || err != nil {
		return song, err
	}
	songs := f.songNames()
	if match, ok := foldedMatch(name, songs); ok && folded && !f.isSongAndOption(name) {
		if song, ok, err := f.findFile(match); ok || err != nil {
			return song, err
		}
	}
	if near := suggestions(name, songs); len(near) > 0 {
		return file{}, fmt.Errorf("%w %q; did you mean %s?", ErrNotFound, asked, strings.Join(near, " or "))
	}
	return file{}, fmt.Errorf("%w %q; put its .nbs or MIDI file in the music folder", ErrNotFound, asked)
}

// findFile finds the song with the same spelling as name, in the folder or else among the built-in tunes.
func (f folder) findFile(name string) (file, bool, error) {
	var names []string
	if HasSongExtension(name) {
		names = []string{name, name + ".nbs"}
	}
	for _, ext := range songExtensions() {
		names = append(names, shortName(name)+ext)
	}
	if song, ok, err := f.find(names...); ok || err != nil {
		return song, ok, err
	}
	song, ok, _ := findIn(Builtin(), names)
	song.builtin = ok
	return song, ok, nil
}

// isSongAndOption reports whether name is a song's name and one more word. Commands take an option after a song,
// so while there is a stay.nbs, "stay hard" must not be read as stay_hard.nbs.
func (f folder) isSongAndOption(name string) bool {
	space := strings.LastIndexByte(name, ' ')
	if space < 0 {
		return false
	}
	_, ok, _ := f.findFile(name[:space])
	return ok
}

// foldedMatch gives the song whose name folds as this one does, unless that is true of two different songs.
func foldedMatch(name string, songs []string) (match string, ok bool) {
	want, shorten := suggest.Fold(shortName(name)), stem
	if isMIDIName(name) {
		shorten = shortName
	}
	for _, song := range songs {
		if song = shorten(song); want == "" || suggest.Fold(song) != want {
			continue
		}
		if ok && !suggest.SameSpelling(song, match) {
			return "", false
		}
		match, ok = song, true
	}
	return match, ok
}

// suggestions gives the few songs that are nearest to name, in quotes. Folders and extensions are not compared.
func suggestions(name string, songs []string) []string {
	var stems, near []string
	quoted := map[string][]string{}
	for _, song := range songs {
		s := stem(path.Base(song))
		if quoted[s] == nil {
			stems = append(stems, s)
		}
		quoted[s] = append(quoted[s], strconv.Quote(song))
	}
	for _, s := range suggest.Ranked(stem(path.Base(name)), stems) {
		near = append(near, quoted[s]...)
	}
	return near[:min(len(near), mostSuggestions)]
}

// songNames lists the folder's songs, and the built-in tunes that none of them replaces, in order of name.
func (f folder) songNames() []string {
	names := slices.DeleteFunc(f.list(), func(name string) bool { return !HasSongExtension(name) })
	builtin, _ := fs.Glob(Builtin(), "*.nbs") // fails only for a malformed pattern
	for _, name := range names {
		s := stem(name)
		builtin = slices.DeleteFunc(builtin, func(tune string) bool { return suggest.SameSpelling(s, stem(tune)) })
	}
	names = append(names, builtin...)
	folded := map[string]string{}
	for _, name := range names {
		folded[name] = suggest.Fold(name)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(folded[a], folded[b]) })
	return names
}

// songExtensions are in the order in which they are tried.
func songExtensions() []string { return []string{".nbs", ".zip", ".mid", ".midi", ".kar", ".rmi"} }

// HasSongExtension reports whether name ends as the name of a song's file does.
func HasSongExtension(name string) bool {
	return slices.Contains(songExtensions(), strings.ToLower(path.Ext(name)))
}

func isMIDIName(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return HasSongExtension(name) && ext != ".nbs" && ext != ".zip"
}

// shortName is the stem, except that a MIDI file keeps its extension: x.mid and x.nbs are two songs.
func shortName(name string) string {
	if isMIDIName(name) {
		return name
	}
	return stem(name)
}

// stem is a song's name without its extension.
func stem(name string) string {
	if HasSongExtension(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}
