package queue

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// The keeper holds a copy of all flags, in memory and on disk, so that bans and the allow list
// still apply while the database is away, even after a restart.
const (
	marksName    = "flags.json"
	marksVersion = 1
)

type marksFile struct {
	Version int          `json:"version"`
	Marks   []store.Mark `json:"marks"`
}

// shareWaitingMarks lets a ban given while the database is away count at once.
func (w *writer) shareWaitingMarks() {
	var marks []store.Mark
	for _, item := range w.queue {
		if m := item.change.Mark; m != nil {
			marks = append(marks, *m)
		}
	}
	w.waitingMarks.Store(&marks)
}

// applyMarks shows in a profile those marks that are for its player.
func applyMarks(p *store.Profile, marks []store.Mark) {
	for _, m := range marks {
		if m.Player.ID == p.ID || (m.Player.ID == uuid.Nil && strings.EqualFold(m.Player.Name, p.Name)) {
			p.Mark(m)
		}
	}
}

func (k *Queue) loadMarks() {
	var file marksFile
	if k.options.Dir != "" {
		data, err := os.ReadFile(filepath.Join(k.options.Dir, marksName))
		if err != nil || json.Unmarshal(data, &file) != nil || file.Version != marksVersion {
			file.Marks = nil // It is only a copy; the database will renew it.
		}
	}
	k.marks.Store(&file.Marks)
}

func (k *Queue) refreshMarks(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	marks, err := k.store.Marks(ctx)
	if err != nil || slices.Equal(marks, *k.marks.Swap(&marks)) || k.options.Dir == "" {
		return
	}
	path := filepath.Join(k.options.Dir, marksName)
	data, err := json.Marshal(marksFile{marksVersion, marks})
	if err == nil {
		err = os.WriteFile(path+".new", data, 0o600)
	}
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		k.options.Log.Warn("the copy of bans and flags was not saved", "error", err)
	}
}
