package music

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// mostListed bounds a listing. Songs beyond it are still found by name.
const mostListed = 20_000

// folder is the music folder, open for one call of the library.
type folder struct {
	// root is nil if the folder is missing, or cannot be opened because of err.
	root *os.Root
	err  error
}

// fileVersion identifies one state of a file.
type fileVersion struct {
	name           string
	size, modified int64
	builtin        bool
}

type file struct {
	fileVersion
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

func findIn(files fs.FS, names []string) (file, bool, error) {
	for _, name := range names {
		name, ok := nameOnDisk(files, name)
		if !ok {
			continue
		}
		info, err := fs.Stat(files, name)
		if err != nil {
			const hint = "if it is a link, it must lead to a file inside the music folder"
			return file{}, false, fmt.Errorf("%s cannot be read; %s: %w", name, hint, err)
		}
		if info.Mode().IsRegular() {
			version := fileVersion{name: name, size: info.Size(), modified: info.ModTime().UnixNano()}
			return file{version, files}, true, nil
		}
	}
	return file{}, false, nil
}

// nameOnDisk finds how a path is spelt on disk, whatever its case, spacing and Unicode form.
func nameOnDisk(files fs.FS, name string) (string, bool) {
	if _, err := fs.Lstat(files, name); err == nil {
		return name, true
	}
	dir := path.Dir(name)
	if dir == name {
		return "", false
	}
	dir, ok := nameOnDisk(files, dir)
	if info, err := fs.Stat(files, dir); !ok || err != nil || !info.IsDir() {
		return "", false
	}
	base := path.Base(name)
	alike := slices.DeleteFunc(namesIn(files, dir), func(own string) bool { return !suggest.SameSpelling(own, base) })
	if len(alike) == 0 {
		return "", false
	}
	return path.Join(dir, slices.Min(alike)), true
}

// namesIn leaves out what cannot be listed. It avoids ReadDir for a real folder, where under an [os.Root] that makes
// a system call for each file.
func namesIn(files fs.FS, dir string) (names []string) {
	opened, err := files.Open(dir)
	if err != nil {
		return nil
	}
	defer opened.Close()
	if onDisk, ok := opened.(*os.File); ok {
		names, _ = onDisk.Readdirnames(0)
		return names
	}
	entries, _ := fs.ReadDir(files, dir)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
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
