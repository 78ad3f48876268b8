package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/contesthall/contesthall/internal/input/wholefile"
)

// writeFile puts what write produces at path, whole or not at all. It replaces only a file with
// the given extension, so that a typing mistake cannot overwrite a song or a database.
func writeFile(path, extension string, write func(*os.File) error) error {
	ofKind := func(name string) bool { return strings.EqualFold(filepath.Ext(name), extension) }
	existing, err := os.Stat(path)
	target, _ := filepath.EvalSymlinks(path) // It is a link's target that would be replaced.
	if err == nil && (!existing.Mode().IsRegular() || !ofKind(path) || !ofKind(target)) {
		return fmt.Errorf("%s exists and is not a %s file; choose another name for the output", path, extension)
	}
	if given := filepath.Ext(path); given != "" && !ofKind(path) {
		return usagef("this writes a %s file, so its name cannot end in %s", extension, given)
	}
	return wholefile.Stream(path, 0o666, write)
}

// createFile writes a new file, and reports false if there already is one.
func createFile(path string, content []byte) (created bool, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return false, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		os.Remove(path)
	}
	return err == nil, err
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
