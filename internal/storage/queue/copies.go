package queue

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/contesthall/contesthall/internal/input/wholefile"
)

// readCopy reads a file that copies part of the database, and reports whether it could.
func (q *Queue) readCopy(name string, into any) bool {
	if q.options.Dir == "" {
		return false
	}
	data, err := os.ReadFile(filepath.Join(q.options.Dir, name))
	return err == nil && json.Unmarshal(data, into) == nil
}

// copyFiles is the state of those files.
type copyFiles struct {
	// A file is outdated from a change in memory until it has been written.
	marksOutdated, sanctionsOutdated atomic.Bool
	// saving is held from reading the memory to replacing the file, so that an older list never replaces a newer.
	saving  sync.Mutex
	failing bool
}

// saveCopies replaces each outdated file whole. One that fails stays outdated, for the next call.
func (q *Queue) saveCopies() {
	if q.options.Dir == "" {
		return
	}
	c := &q.copies
	c.saving.Lock()
	defer c.saving.Unlock()
	err := errors.Join(
		saveCopy(filepath.Join(q.options.Dir, marksName), &c.marksOutdated, q.marksFile),
		saveCopy(filepath.Join(q.options.Dir, sanctionsName), &c.sanctionsOutdated, q.sanctions.file))
	if err != nil && !c.failing {
		q.options.Log.Warn("the copy of bans and flags was not saved, and will be tried again", "error", err)
	}
	c.failing = err != nil
}

func saveCopy[File marksFile | sanctionsFile](path string, outdated *atomic.Bool, content func() File) error {
	if !outdated.Swap(false) {
		return nil
	}
	data, err := json.Marshal(content())
	if err == nil {
		err = wholefile.Write(path, data)
	}
	if err != nil {
		outdated.Store(true)
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
