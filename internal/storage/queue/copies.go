package queue

import (
	"encoding/json"
	"os"
	"path/filepath"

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

// saveCopy replaces such a file whole.
func (q *Queue) saveCopy(name string, content any) {
	if q.options.Dir == "" {
		return
	}
	path := filepath.Join(q.options.Dir, name)
	data, err := json.Marshal(content)
	if err == nil {
		err = wholefile.Write(path, data)
	}
	if err != nil {
		q.options.Log.Warn("the copy of bans and flags was not saved", "file", path, "error", err)
	}
}
