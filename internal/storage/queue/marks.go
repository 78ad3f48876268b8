package queue

import (
	"context"
	"slices"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// The queue holds a copy of all flags, in memory and on disk, so that roles and the allow list
// still apply while the database is down, even after a restart.
const (
	marksName    = "flags.json"
	marksVersion = 1
)

type marksFile struct {
	Version int          `json:"version"`
	Marks   []store.Mark `json:"marks"`
}

// shareWaitingMarks shows Login the flags that are not stored yet, so that one applies at once even while the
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
	if !q.readCopy(marksName, &file) || file.Version != marksVersion {
		file.Marks = nil // It is only a copy; refreshMarks reads it from the database again.
	}
	q.marks.Store(&file.Marks)
}

func (q *Queue) refreshMarks(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	if marks, err := q.store.Marks(ctx); err == nil && !slices.Equal(marks, *q.marks.Swap(&marks)) {
		q.saveCopy(marksName, marksFile{marksVersion, marks})
	}
}
