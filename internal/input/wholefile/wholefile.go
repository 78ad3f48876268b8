// Package wholefile writes a file so that a crash or a full disk leaves either the old one or the new one.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file, or creates one that only its owner can read. It follows a link, keeps the permissions, and
// refuses a file that is read-only.
func Write(path string, data []byte) error {
	return Stream(path, 0o600, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}

// Stream is Write for what fill writes. A new file gets the mode, less the umask.
func Stream(path string, mode fs.FileMode, fill func(*os.File) error) error {
	err := stream(path, mode, fill)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // Its path is the temporary file's.
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// RemoveLeftovers deletes what killed processes were writing in a folder. Nobody else may be writing there.
func RemoveLeftovers(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), ".*.????????.partial")
	for _, name := range names {
		os.Remove(filepath.Join(dir, name))
	}
}

func stream(path string, mode fs.FileMode, fill func(*os.File) error) error {
	existing, err := os.Stat(path)
	exists := err == nil
	if exists {
		if mode = existing.Mode().Perm(); mode&0o200 == 0 {
			return errors.New("it is read-only")
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	partial := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+rand.Text()[:8]+".partial")
	file, err := os.OpenFile(partial, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	if exists {
		err = file.Chmod(mode) // The umask may have narrowed it.
	}
	if err = cmp.Or(err, fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
