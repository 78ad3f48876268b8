package queue

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/contesthall/contesthall/internal/input/wholefile"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	spoolName    = "pending.jsonl"
	rejectedName = "rejected.jsonl"
	spoolVersion = 1
)

// spoolLine is one line of the spool, or of the file of rejected writes.
type spoolLine struct {
	Version int           `json:"version"`
	Change  *store.Change `json:"change,omitempty"`
	Damaged []byte        `json:"damaged,omitempty"`
	Problem string        `json:"problem,omitempty"`
}

// spool is the file of writes that wait for the database. Applying a change twice is harmless,
// so lines are only ever added, and the file is removed once all are stored.
type spool struct {
	dir     string // empty if there is no disk
	log     *slog.Logger
	lock    *flock.Flock
	exists  bool
	failing bool
	// file and lockFile are those two as this process left them. File is nil while nothing is spooled.
	file, lockFile os.FileInfo
	// taken says that the folder was replaced, and that another server has locked the new one.
	// Any goroutine may read it.
	taken atomic.Bool
}

func openSpool(dir string, log *slog.Logger) (*spool, []store.Change, error) {
	s := &spool{dir: dir, log: log}
	if dir == "" {
		return s, nil, nil
	}
	s.lock = flock.New(filepath.Join(dir, "pending.lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	var locked bool
	err := os.MkdirAll(dir, 0o750)
	if err == nil {
		locked, err = s.lock.TryLock()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot keep pending results in %s; "+
			"check its permissions, or choose another folder with --data: %w", dir, err)
	}
	if !locked {
		return nil, nil, fmt.Errorf("data folder %s is %w: each server needs its own, even on a shared database",
			dir, store.ErrInUse)
	}
	recovered, err := s.load()
	if err != nil {
		return nil, nil, errors.Join(err, s.close())
	}
	s.lockFile, _ = os.Stat(s.lock.Path())
	wholefile.RemoveLeftovers(dir)
	s.reserve().fill(reserveSize)
	return s, recovered, nil
}

func (s *spool) load() (changes []store.Change, err error) {
	path := filepath.Join(s.dir, spoolName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	s.exists = true
	s.file, _ = os.Stat(path)
	number := 0
	for text := range bytes.Lines(data) {
		number++
		var line spoolLine
		err := json.Unmarshal(text, &line)
		switch {
		case line.Version > spoolVersion:
			return nil, fmt.Errorf("%s was %w: run that version until its pending results are stored",
				path, store.ErrNewer)
		case err == nil && line.Change != nil:
			changes = append(changes, line.Change.Upgraded())
		case len(bytes.TrimSpace(text)) > 0:
			s.log.Warn("a line of pending results is cut short or damaged",
				"file", path, "line", number, "copied_to", rejectedName)
			s.keepRejected(spoolLine{Version: spoolVersion, Damaged: text})
		}
	}
	if len(changes) == 0 {
		s.clear()
	}
	return changes, nil
}

// add reports whether the writes are now safely on disk.
func (s *spool) add(writes []*write) bool {
	if s.dir == "" || s.taken.Load() {
		return false
	}
	lines := make([]spoolLine, len(writes))
	for i, w := range writes {
		lines[i] = spoolLine{Version: spoolVersion, Change: &w.change}
	}
	s.exists = true
	path := filepath.Join(s.dir, spoolName)
	err := appendLines(path, lines...)
	for isDiskFull(err) && s.reserve().shrink() {
		err = appendLines(path, lines...)
	}
	if err != nil && !s.failing {
		s.log.Error("pending results are in memory only; free some disk space before stopping the server", "error", err)
	}
	if s.failing = err != nil; s.file != nil || err == nil {
		s.file, _ = os.Stat(path)
	}
	return err == nil
}

func (s *spool) reserve() reserve { return reserve(filepath.Join(s.dir, reserveName)) }

func (s *spool) clear() {
	if s.file = nil; s.exists && !s.taken.Load() {
		err := os.Remove(filepath.Join(s.dir, spoolName))
		s.exists = err != nil && !errors.Is(err, fs.ErrNotExist)
		s.reserve().fill(reserveSize)
	}
}

// reject keeps a write that can never be stored, for an admin to look at.
func (s *spool) reject(c store.Change, problem error) {
	s.keepRejected(spoolLine{Version: spoolVersion, Change: &c, Problem: problem.Error()})
}

func (s *spool) keepRejected(line spoolLine) {
	if s.dir == "" {
		return
	}
	if err := appendLines(filepath.Join(s.dir, rejectedName), line); err != nil {
		s.log.Error("a rejected write was not kept", "error", err)
	}
}

func (s *spool) close() error {
	if s.lock == nil {
		return nil
	}
	return s.lock.Close()
}

// appendLines adds all the lines durably, or none.
func appendLines(path string, lines ...spoolLine) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	// Each line begins with its newline, so that one torn by a crash cannot spoil the next.
	end := info.Size()
	for _, line := range lines {
		var text []byte
		if text, err = json.Marshal(line); err == nil {
			_, err = f.WriteAt(append([]byte{'\n'}, text...), end)
		}
		if err != nil {
			return errors.Join(err, f.Truncate(info.Size()))
		}
		end += int64(1 + len(text))
	}
	if err := f.Sync(); err != nil {
		return errors.Join(err, f.Truncate(info.Size()))
	}
	// A new file's name has to reach the disk too. Windows cannot sync a folder, and need not.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		dir.Close()
	}
	return nil
}
