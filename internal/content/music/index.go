package music

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// rescanAfter keeps players who browse or type from making the server list the folder over and over.
const rescanAfter = time.Second

// Entry is a song as a list shows it.
type Entry struct {
	// Name is its file, with the extension. Author may be empty.
	Name, Title, Author string
	// Length is when its last note starts.
	Length time.Duration

	version fileVersion
	// keys are its folded names, each between two line breaks, and then its folded author.
	keys string
}

// index remembers what the folder's files hold, and none of their notes.
type index struct {
	mu      sync.Mutex
	scanned time.Time
	// files has every song of the last scan. One that cannot be played is nil.
	files  map[fileVersion]*Entry
	sorted []*Entry
	// charts are the saved charts of the last scan, on which the summaries depend.
	charts    []fileVersion
	summaries map[summaryKey]Summary
}

// Songs lists those that players may pick, in order of title. It leaves out a file that cannot be read, and one whose
// name or folder starts with _. Only new and changed files are read. The list is shared, so nobody may change it.
func (l *Library) Songs() []*Entry {
	x := &l.index
	x.mu.Lock()
	defer x.mu.Unlock()
	if time.Since(x.scanned) >= rescanAfter {
		x.scan(l.dir)
		x.scanned = time.Now()
	}
	return x.sorted
}

// Scan reads the folder now, so that the first call of [Library.Songs] has little left to do.
func (l *Library) Scan() {
	l.index.mu.Lock()
	defer l.index.mu.Unlock()
	l.index.scan(l.dir)
}

// Describe gives the entry of a song, also of one that Songs leaves out for its name.
func (l *Library) Describe(name string) (*Entry, error) {
	f := openFolder(l.dir)
	defer f.close()
	song, err := f.findSong(name)
	if err != nil {
		return nil, err
	}
	return readEntry(song)
}

func (x *index) scan(dir string) {
	f := openFolder(dir)
	defer f.close()
	files, changed := make(map[fileVersion]*Entry, len(x.files)), false
	for _, name := range f.songNames() {
		if strings.Contains("/"+name, "/_") {
			continue
		}
		song, ok := f.stat(name)
		if !ok {
			song, ok, _ = findIn(Builtin(), []string{name})
			if song.builtin = true; !ok {
				continue
			}
		}
		entry, known := x.files[song.fileVersion]
		if !known {
			entry, _ = readEntry(song) // Flaws tells the admin.
			changed = true
		}
		files[song.fileVersion] = entry
	}
	if changed || len(files) != len(x.files) {
		x.sorted = sortByTitle(files)
	}
	x.files = files
	if charts := f.chartVersions(); !slices.Equal(charts, x.charts) {
		x.charts, x.summaries = charts, nil
	}
}

// stat is find for a name that the folder has just listed.
func (f folder) stat(name string) (file, bool) {
	if f.root == nil {
		return file{}, false
	}
	info, err := fs.Stat(f.root.FS(), name)
	if err != nil || !info.Mode().IsRegular() {
		return file{}, false
	}
	return file{fileVersion{name: name, size: info.Size(), modified: info.ModTime().UnixNano()}, f.root.FS()}, true
}

func (f folder) chartVersions() (versions []fileVersion) {
	for _, name := range f.list() {
		if ext := strings.ToLower(path.Ext(name)); ext == ".yml" || ext == ".yaml" {
			chart, _ := f.stat(name)
			versions = append(versions, chart.fileVersion)
		}
	}
	return versions
}

func readEntry(f file) (*Entry, error) {
	const longestAuthor = 40
	song, err := loadSong(f)
	if err == nil {
		err = song.checkAudible()
	}
	if err != nil {
		return nil, err
	}
	author := []rune(text.Clean(strings.Join(strings.Fields(cmp.Or(song.Author, song.OriginalAuthor)), " ")))
	e := &Entry{
		Name: f.name, Title: song.title(), Author: string(author[:min(len(author), longestAuthor)]),
		Length: time.Duration(song.Info().LastNoteMS) * time.Millisecond, version: f.fileVersion,
	}
	for _, key := range append(e.names(), e.Author) {
		e.keys += "\n" + suggest.Fold(text.Clean(key))
	}
	return e, nil
}

// checkAudible refuses a silent song. The first few notes nearly always settle that.
func (s loadedSong) checkAudible() error {
	opening := *s.Song
	opening.Notes = s.Notes[:min(len(s.Notes), 16)]
	if _, err := opening.Perform(0); err == nil {
		return nil
	}
	_, err := s.perform(0)
	return err
}

// names are what a player may call the song, the surest first.
func (e *Entry) names() []string {
	return []string{e.Name, stem(e.Name), stem(path.Base(e.Name)), e.Title}
}

func sortByTitle(files map[fileVersion]*Entry) (sorted []*Entry) {
	titles := map[*Entry]string{}
	for _, e := range files {
		if e != nil {
			sorted, titles[e] = append(sorted, e), suggest.Fold(e.Title)
		}
	}
	slices.SortFunc(sorted, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(titles[a], titles[b]), cmp.Compare(a.Name, b.Name))
	})
	return sorted
}

// Search keeps the songs that have every word in their file's name, their title or their author.
func Search(songs []*Entry, words []string) []*Entry {
	found := slices.Clone(songs)
	for _, word := range words {
		word = suggest.Fold(strings.Trim(word, `"`))
		found = slices.DeleteFunc(found, func(e *Entry) bool { return !strings.Contains(e.keys, word) })
	}
	return found
}
