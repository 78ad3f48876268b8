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

func (q *Queue) marksFile() marksFile { return marksFile{marksVersion, *q.marks.Load()} }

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

// OnMark has follow called whenever an account's stored flag is seen to have changed, whichever server changed it.
// It runs on one of the queue's goroutines, and must not block.
func (q *Queue) OnMark(follow func(store.Mark)) { q.followMark.Store(&follow) }

// announceMarks gives flags before it takes any, so that a player who swaps one for another is never without both.
func (q *Queue) announceMarks(before, after []store.Mark) {
	follow := q.followMark.Load()
	if follow == nil {
		return
	}
	defer q.logPanic()
	announce := func(marks, except []store.Mark, on bool) {
		key := func(m store.Mark) store.Mark { return store.Mark{Player: store.Player{ID: m.Player.ID}, Flag: m.Flag} }
		skip := make(map[store.Mark]bool, len(except))
		for _, m := range except {
			skip[key(m)] = true
		}
		for _, m := range marks {
			if m.On = on; !skip[key(m)] {
				(*follow)(m)
			}
		}
	}
	announce(after, before, true)
	announce(before, after, false)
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
	marks, err := q.store.Marks(ctx)
	if err != nil {
		return
	}
	if before := *q.marks.Swap(&marks); !slices.Equal(marks, before) {
		q.announceMarks(before, marks)
		q.copies.marks.outdated.Store(true)
		q.saveCopies()
	}
}
