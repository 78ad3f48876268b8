package music

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/contesthall/contesthall/internal/content/lru"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
)

// Bounds of each cache.
const cacheEntries, cacheNotes = 64, 100_000

// Library finds songs in a folder, and falls back on the built-in tunes. It
// looks at the folder on every call, so new and changed files need no restart.
// Any goroutine that may wait for a disk can use it. Its errors are written for admins.
type Library struct {
	dir string

	// mu is held while a song loads, so that many halls that want one load it once.
	mu      sync.Mutex
	tracks  *lru.Cache[fileVersion, *sound.Track]
	rhythms *lru.Cache[rhythmKey, *Rhythm]
	// lastRead is kept since a song's difficulties are often asked for in turn.
	lastRead chartSet

	index index
}

// NewLibrary serves the songs in dir, which need not exist. With an empty dir
// there are only the built-in tunes.
func NewLibrary(dir string) *Library {
	return &Library{
		dir: dir, tracks: lru.New[fileVersion, *sound.Track](cacheEntries, cacheNotes),
		rhythms: lru.New[rhythmKey, *Rhythm](cacheEntries, cacheNotes),
	}
}

// Track gives a whole song, without the silence before its first bar.
func (l *Library) Track(name string) (*sound.Track, error) {
	f := openFolder(l.dir)
	defer f.close()
	file, err := f.findSong(name)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.tracks.Get(file.fileVersion); t != nil {
		return t, nil
	}
	song, err := loadSong(file)
	if err != nil {
		return nil, err
	}
	p, err := song.perform(0)
	if err != nil {
		return nil, err
	}
	silence := min(p.LoopStart.At, p.Sounds[0].At)
	for i := range p.Sounds {
		p.Sounds[i].At -= silence
	}
	p.LoopStart.At -= silence
	p.End.At -= silence
	thin(p)
	t := newTrack(song, p)
	l.tracks.Put(file.fileVersion, t, len(t.Notes))
	return t, nil
}

// Song reads a song as it was saved.
func (l *Library) Song(name string) (*nbs.Song, error) {
	f := openFolder(l.dir)
	defer f.close()
	file, err := f.findSong(name)
	if err != nil {
		return nil, err
	}
	loaded, err := loadSong(file)
	return loaded.Song, err
}

// Holds tells whether the folder itself, as opposed to the built-in tunes, has a song that is spelt this way.
func (l *Library) Holds(name string) bool {
	f := openFolder(l.dir)
	defer f.close()
	file, err := f.findSongAsSpelt(name)
	return err == nil && !file.builtin
}

// Flaws reads every song and saved chart in the folder, and says what is wrong with any of them.
func (l *Library) Flaws() (flaws []string) {
	f := openFolder(l.dir)
	defer f.close()
	names := f.list()
	if len(names) == mostListed {
		flaws = append(flaws, fmt.Sprintf("only the first %d files are listed and checked; move some out", mostListed))
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !HasSongExtension(name) }) {
		if track, err := l.Track(name); err != nil {
			flaws = append(flaws, err.Error())
		} else {
			flaws = append(flaws, track.Warnings...)
		}
	}
	for _, chart := range l.Charts() {
		if errors.Is(chart.Err, ErrNotFound) {
			flaws = append(flaws, chart.File+": "+chart.Err.Error())
		} else if chart.Err != nil {
			flaws = append(flaws, chart.Err.Error())
		}
	}
	return flaws
}

// Names lists the songs of the folder and the built-in ones, sorted, with their extensions.
func (l *Library) Names() []string {
	f := openFolder(l.dir)
	defer f.close()
	return f.songNames()
}

type loadedSong struct {
	*nbs.Song
	name string
}

func loadSong(f file) (loadedSong, error) {
	data, err := f.read(nbs.MaxBytes)
	if err != nil {
		return loadedSong{}, err
	}
	song, err := nbs.Parse(data)
	if err != nil {
		return loadedSong{}, fmt.Errorf("%s: %w", f.name, err)
	}
	return loadedSong{song, f.name}, nil
}

func (s loadedSong) perform(bpm float64) (*nbs.Performance, error) {
	p, err := s.Perform(bpm)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return p, nil
}

// title falls back on the file's name when the title is empty, or holds the
// control characters that Studio makes of scripts that it cannot save.
func (s loadedSong) title() string {
	const longest = 48
	title := []rune(strings.Join(strings.Fields(s.Title), " "))
	if len(title) == 0 || slices.ContainsFunc(title, unicode.IsControl) {
		title = []rune(stem(path.Base(s.name)))
	}
	if len(title) > longest {
		title = append(title[:longest-1], '…')
	}
	return string(title)
}

func (s loadedSong) warnings() []string {
	var warnings []string
	for _, w := range s.Warnings {
		warnings = append(warnings, s.name+": "+w)
	}
	return warnings
}
