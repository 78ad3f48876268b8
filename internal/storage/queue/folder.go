package queue

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/contesthall/contesthall/internal/storage/diskspace"
)

const (
	// leastFree is the free space below which results are not sure to be kept.
	leastFree = 4 << 20
	// reservePerPlayer covers the run and the standing of a game that is under way.
	reservePerPlayer = 8 << 10
)

// CheckFolder sizes the reserve for the players who are online, brings Status up to date with the disk, and has
// whatever was deleted from the folder written again. It returns the free space, and may wait for the disk.
func (q *Queue) CheckFolder(online int) (free int64) {
	dir := q.options.Dir
	if dir == "" {
		return diskspace.Unknown
	}
	_ = os.MkdirAll(dir, 0o750) // If it fails, so does the reserve.
	free = q.options.FreeSpace(dir)
	wanted := max(reserveSize, int64(online)*reservePerPlayer)
	q.noRoom.Store(free < leastFree || !reserve(filepath.Join(dir, reserveName)).fill(wanted))
	q.repairWanted.Store(true)
	signal(q.wake)
	return free
}

// repairFolder puts back the lock and the copies, and marks for spooling what the spool no longer has.
func (w *writer) repairFolder() {
	s := w.spool
	if s.dir == "" {
		return
	}
	if !unchanged(s.lock.Path(), s.lockFile) && s.relock() {
		w.options.Log.Warn("the data folder was deleted or replaced, and is being written again", "folder", s.dir)
		w.copies.marks.outdated.Store(true)
		w.copies.sanctions.outdated.Store(true)
		w.saveCopies()
	}
	if path := filepath.Join(s.dir, spoolName); s.file != nil && !unchanged(path, s.file) {
		w.options.Log.Warn("pending results were deleted or changed, and are being written again", "file", path)
		s.file = nil
		for _, item := range w.backlog {
			item.spooled = false
		}
	}
}

// closeFolder has a last try at the copies, and then frees the folder for another server.
func (w *writer) closeFolder() error {
	w.saveCopies()
	return w.spool.close()
}

func unchanged(path string, was os.FileInfo) bool {
	now, err := os.Stat(path)
	return err == nil && os.SameFile(now, was) && now.Size() == was.Size() && now.ModTime().Equal(was.ModTime())
}

// relock locks the file that now has the lock's name, and reports whether it could.
func (s *spool) relock() bool {
	s.lock.Close()
	s.lock = flock.New(s.lock.Path(), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	_ = os.MkdirAll(s.dir, 0o750)
	locked, err := s.lock.TryLock()
	if s.taken.Store(!locked && err == nil); locked {
		s.lockFile, _ = os.Stat(s.lock.Path())
	}
	return locked
}
