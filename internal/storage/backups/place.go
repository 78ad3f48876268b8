package backups

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// DefaultPath is beside the data folder, so that it outlives that. It is inside if only that may be written, which is
// tried only with create, or if the data folder is at the top of the file system, as a container's volume often is.
func DefaultPath(data string, create bool) string {
	inside, beside := filepath.Join(data, "backups"), filepath.Join(data, "..", "backups")
	_, err := os.Stat(inside)
	if above, _ := filepath.Abs(filepath.Dir(beside)); err == nil || above == "/" || create && isReadOnly(beside) {
		return inside
	}
	return beside
}

// isReadOnly makes the folder if it can.
func isReadOnly(dir string) bool {
	err := os.MkdirAll(dir, 0o750)
	if err == nil {
		var trial string
		if trial, err = os.MkdirTemp(dir, "trial"); err == nil {
			os.Remove(trial)
		}
	}
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}
