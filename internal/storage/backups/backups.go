// Package backups makes and rotates a server's automatic backups.
package backups

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/storage/diskspace"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// A backup is named auto-DATABASE-TIME.db, in UTC. DATABASE stands for the database and its data folder, since a copy
// of that has the same database. Only a server's own count or are deleted, so servers can share a folder.
const prefix, timeLayout = "auto-", "2006-01-02-150405.db"

// Folder holds backups.
type Folder struct {
	Path string
	// Data is the data folder of the server that uses it.
	Data string
	// FreeSpace is [diskspace.Free], except in tests.
	FreeSpace func(dir string) int64
	Log       *slog.Logger
}

// File is one automatic backup.
type File struct {
	Path, Database string
	Made           time.Time
}

// List gives those of all databases, newest first.
func (f Folder) List() (files []File) {
	entries, _ := os.ReadDir(f.Path)
	for _, entry := range entries {
		name, ours := strings.CutPrefix(entry.Name(), prefix)
		database, when, _ := strings.Cut(name, "-")
		if made, err := time.Parse(timeLayout, when); ours && err == nil {
			files = append(files, File{filepath.Join(f.Path, entry.Name()), database, made})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return b.Made.Compare(a.Made) })
	return files
}

// Newest is the last that was made from the data folder or, if none was, from any. It is empty if there is none.
func (f Folder) Newest() (path string) {
	all := f.List()
	own := slices.IndexFunc(all, func(file File) bool { return strings.HasSuffix(file.Database, f.dataTag()) })
	return append(all, File{})[max(own, 0)].Path
}

func (f Folder) dataTag() string {
	data, _ := filepath.Abs(f.Data) // It fails only if the working folder has gone.
	return fmt.Sprintf("_%08x", crc32.ChecksumIEEE([]byte(data)))
}

func (f Folder) database(s *store.Store) string { return s.ID() + f.dataTag() }

// of leaves out those from the future, so that a wrong clock neither stops backups nor makes a new one the oldest.
func (f Folder) of(s *store.Store, now time.Time) []File {
	own := f.database(s)
	return slices.DeleteFunc(f.List(), func(file File) bool { return file.Database != own || file.Made.After(now) })
}

// Last is when a database's newest backup was made, or zero.
func (f Folder) Last(s *store.Store, now time.Time) time.Time {
	return append(f.of(s, now), File{})[0].Made
}

func (f Folder) pathFor(s *store.Store, now time.Time) string {
	return filepath.Join(f.Path, prefix+f.database(s)+"-"+now.UTC().Format(timeLayout))
}

// Add backs a database up, and only once that is checked deletes those past keep. An empty database gets none.
func (f Folder) Add(ctx context.Context, s *store.Store, keep int, now time.Time) error {
	if empty, err := s.Empty(ctx); err != nil || empty {
		return err
	}
	store.RemovePartialBackups(filepath.Join(f.Path, prefix+f.database(s)))
	size, err := s.Size(ctx)
	if err = cmp.Or(err, os.MkdirAll(f.Path, 0o750)); err != nil {
		return fmt.Errorf("%w; storage.backups.folder can name another folder", err)
	}
	if free, needed := f.FreeSpace(f.Path), size+diskspace.Low; free < needed {
		return fmt.Errorf("%s has %d MiB free, and needs %d; free some, or change storage.backups.folder",
			f.Path, free>>20, needed>>20)
	}
	path := f.pathFor(s, now)
	if err := s.Backup(ctx, path); err != nil {
		return err
	}
	f.Log.Info("backed up the database", "backup", path)
	all := f.of(s, now)
	for _, old := range all[min(keep, len(all)):] {
		err = errors.Join(err, os.Remove(old.Path))
	}
	return err
}

// Rescue adds a backup of a database whose files have lost their names, whatever room that leaves.
func (f Folder) Rescue(s *store.Store, now time.Time) (path string, err error) {
	path = f.pathFor(s, now)
	return path, s.Rescue(path)
}
