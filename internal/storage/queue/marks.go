package queue

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// The queue holds a copy of all flags, in memory and on disk, so that bans and the allow list
// still apply while the database is down, even after a restart.
const (
	marksName    = "flags.json"
	marksVersion = 1
)

type marksFile struct {
	Version int          `json:"version"`
	Marks   []store.Mark `json:"marks"`
}

// shareWaitingMarks shows Login the flags that are not stored yet, so that a ban applies at once even while the
// database is down.
func (w *writer) shareWaitingMarks() {
	var marks []store.Mark
	for _, item := range w.backlog {
		if m := item.change.Mark; m != nil {
			marks = append(marks, *m)
		}
	}
	w.waitingMarks.Store(&marks)
}

func (q *Queue) loadMarks() {
	var file marksFile
	if q.options.Dir != "" {
		data, err := os.ReadFile(filepath.Join(q.options.Dir, marksName))
		if err != nil || json.Unmarshal(data, &file) != nil || file.Version != marksVersion {
			file.Marks = nil // It is only a copy; refreshMarks reads it from the database again.
		}
	}
	q.marks.Store(&file.Marks)
}

func (q *Queue) refreshMarks(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	marks, err := q.store.Marks(ctx)
	if err != nil || slices.Equal(marks, *q.marks.Swap(&marks)) || q.options.Dir == "" {
		return
	}
	path := filepath.Join(q.options.Dir, marksName)
	data, err := json.Marshal(marksFile{marksVersion, marks})
	if err == nil {
		err = os.WriteFile(path+".new", data, 0o600)
	}
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		q.options.Log.Warn("the copy of bans and flags was not saved", "error", err)
	}
}
