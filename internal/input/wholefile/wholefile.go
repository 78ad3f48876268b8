// Package wholefile writes a file so that a crash or a full disk leaves either the old one or the new one.
package wholefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces or creates a file. It follows a link, keeps the permissions, and refuses a file that is read-only.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func write(path string, data []byte) error {
	mode := fs.FileMode(0o600)
	if existing, err := os.Stat(path); err == nil {
		if mode = existing.Mode().Perm(); mode&0o200 == 0 {
			return errors.New("it is read-only")
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
