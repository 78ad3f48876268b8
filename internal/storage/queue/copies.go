package queue

import (
	"encoding/json"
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
	marks, sanctions copyFile
	// saving is held from reading the memory to replacing the file, so that an older list never replaces a newer.
	saving sync.Mutex
	// taken is the spool's.
	taken *atomic.Bool
}

type copyFile struct {
	// outdated is set from a change in memory until the file has been written.
	outdated atomic.Bool
	failing  bool
}

// saveCopies replaces each outdated file whole, unless the folder is now another server's. One that fails stays
// outdated, for the next call.
func (q *Queue) saveCopies() {
	c := &q.copies
	c.saving.Lock()
	defer c.saving.Unlock()
	if q.options.Dir != "" && !c.taken.Load() {
		saveCopy(q.options, marksName, &c.marks, q.marksFile)
		saveCopy(q.options, sanctionsName, &c.sanctions, q.sanctions.file)
	}
}

func saveCopy[Content marksFile | sanctionsFile](o Options, name string, file *copyFile, content func() Content) {
	if !file.outdated.Swap(false) {
		return
	}
	data, err := json.Marshal(content())
	if err == nil {
		err = wholefile.Write(filepath.Join(o.Dir, name), data)
	}
	if err != nil && !file.failing {
		o.Log.Warn("a copy of the bans or flags was not saved, and will be tried again", "error", err)
	}
	if file.failing = err != nil; file.failing {
		file.outdated.Store(true)
	}
}
