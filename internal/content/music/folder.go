package music

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// ErrNotFound is wrapped by the error for a name that no song has.
var ErrNotFound = errors.New("there is no song")

const (
	longestName = 512
	// mostListed bounds a listing. Songs beyond it are still found by name.
	mostListed = 20_000
)

// folder is the music folder, open for one call of the library.
type folder struct {
	// root is nil if the folder is missing, or cannot be opened because of err.
	root *os.Root
	err  error
}

// stamp identifies one state of a file.
type stamp struct {
	name           string
	size, modified int64
	builtin        bool
}

type file struct {
	stamp
	in fs.FS
}

func openFolder(dir string) folder {
	if dir == "" {
		return folder{}
	}
	root, err := os.OpenRoot(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return folder{err: fmt.Errorf("the music folder cannot be opened: %w", err)}
	}
	return folder{root: root}
}

func (f folder) close() {
	if f.root != nil {
		f.root.Close()
	}
}

// find gives the folder's file with the first of the names that one has.
func (f folder) find(names ...string) (file, bool, error) {
	if f.root == nil {
		return file{}, false, f.err
	}
	return findIn(f.root.FS(), names)
}

func (f folder) findSong(asked string) (file, error) {
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(asked), `\`, "/"))
	if len(name) > longestName {
		return file{}, fmt.Errorf("%w with a name as long as %.40q…", ErrNotFound, asked)
	}
	if path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") {
		return file{}, fmt.Errorf("%w %q: songs must be inside the music folder", ErrNotFound, asked)
	}
	names := []string{name + ".nbs", name + ".zip"}
	if isSongName(name) {
		names = []string{name, name + ".nbs", stem(name) + ".nbs", stem(name) + ".zip"}
	}
	if song, ok, err := f.find(names...); ok || err != nil {
		return song, err
	}
	if song, ok, _ := findIn(Builtin(), names); ok {
		song.builtin = true
		return song, nil
	}
	if near := nearest(name, f.songNames()); len(near) > 0 {
		return file{}, fmt.Errorf("%w %q; did you mean %s?", ErrNotFound, asked, strings.Join(near, " or "))
	}
	return file{}, fmt.Errorf("%w %q; put its .nbs file in the music folder", ErrNotFound, asked)
}

func findIn(files fs.FS, names []string) (file, bool, error) {
	for _, name := range names {
		name, ok := spelling(files, name)
		if !ok {
			continue
		}
		info, err := fs.Stat(files, name)
		if err != nil {
			return file{}, false, fmt.Errorf("%s cannot be read; if it is a link, it must lead to a file inside the music folder: %w", name, err)
		}
		if info.Mode().IsRegular() {
			return file{stamp{name: name, size: info.Size(), modified: info.ModTime().UnixNano()}, files}, true, nil
		}
	}
	return file{}, false, nil
}

// spelling finds how a path is spelt on disk, whatever its case, spacing and Unicode form.
func spelling(files fs.FS, name string) (string, bool) {
	if _, err := fs.Lstat(files, name); err == nil {
		return name, true
	}
	dir := path.Dir(name)
	if dir == name {
		return "", false
	}
	dir, ok := spelling(files, dir)
	if info, err := fs.Stat(files, dir); !ok || err != nil || !info.IsDir() {
		return "", false
	}
	entries, _ := fs.ReadDir(files, dir) // what cannot be listed is not found
	want := fold(path.Base(name))
	for _, e := range entries {
		if fold(e.Name()) == want {
			return path.Join(dir, e.Name()), true
		}
	}
	return "", false
}

// read gives at most limit + 1 bytes: enough for a parser to refuse the file.
func (f file) read(limit int64) ([]byte, error) {
	r, err := f.in.Open(f.name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, limit+1))
}

// list gives the folder's files, apart from hidden ones.
func (f folder) list() []string {
	if f.root == nil {
		return nil
	}
	var names []string
	// What cannot be listed is left out, so the walk has no error.
	_ = fs.WalkDir(f.root.FS(), ".", func(name string, e fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case len(names) == mostListed:
			return fs.SkipAll
		case strings.HasPrefix(e.Name(), "."):
			if e.IsDir() {
				return fs.SkipDir
			}
		case !e.IsDir():
			names = append(names, name)
		}
		return nil
	})
	return names
}

func (f folder) songNames() []string {
	names := slices.DeleteFunc(f.list(), func(name string) bool { return !isSongName(name) })
	folded := map[string]string{}
	taken := map[string]bool{}
	for _, name := range names {
		folded[name], taken[fold(stem(name))] = fold(name), true
	}
	builtin, _ := fs.Glob(Builtin(), "*.nbs") // fails only for a malformed pattern
	for _, name := range builtin {
		if !taken[stem(name)] {
			names, folded[name] = append(names, name), name
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(folded[a], folded[b]) })
	return names
}

// nearest gives up to three quoted names that contain the one asked for or are a typo away.
func nearest(asked string, names []string) []string {
	want := fold(stem(path.Base(asked)))
	length := len([]rune(want))
	distances := map[string]int{}
	var near []string
	for _, name := range names {
		have := fold(stem(path.Base(name)))
		d := levenshtein.ComputeDistance(want, have)
		if d <= max(2, length/3) && d < length || len(want) >= 3 && strings.Contains(have, want) {
			quoted := fmt.Sprintf("%q", name)
			near, distances[quoted] = append(near, quoted), d
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return near[:min(len(near), 3)]
}

// fold also makes each run of spaces one plain space, as a command does to what is typed.
func fold(name string) string {
	return strings.Join(strings.Fields(norm.NFC.String(cases.Fold().String(norm.NFD.String(name)))), " ")
}

func isSongName(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".nbs" || ext == ".zip"
}

// stem is a song's name without its extension.
func stem(name string) string {
	if isSongName(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}
