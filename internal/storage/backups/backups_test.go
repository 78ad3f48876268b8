package backups_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/backups"
	"github.com/contesthall/contesthall/internal/storage/diskspace"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestOnlyAGoodBackupOfTheSameDatabaseReplacesAnother(t *testing.T) {
	free := int64(diskspace.Unknown)
	folder := backups.Folder{
		Path: t.TempDir(), FreeSpace: func(string) int64 { return free }, Log: slog.New(slog.DiscardHandler),
	}
	on := func(day int) time.Time { return time.Date(2026, 3, day, 4, 0, 0, 0, time.UTC) }
	add := func(s *store.Store, day int, wantDays ...int) {
		t.Helper()
		err := folder.Add(t.Context(), s, 2, on(day))
		var days []int
		for _, f := range folder.List() {
			days = append(days, f.Made.Day())
		}
		if !slices.Equal(days, wantDays) || (err != nil) != (free < diskspace.Unknown) {
			t.Errorf("day %d: got %v and %v, want %v", day, days, err, wantDays)
		}
	}
	win := func(s *store.Store) {
		storetest.Apply(t, s, on(1), store.Change{Run: new(storetest.Win(storetest.Player("Ada")))})
	}
	s := storetest.Open(t, store.Options{Dir: t.TempDir(), Guard: true})
	add(s, 1) // It is empty.
	win(s)
	add(s, 2, 2)
	if err := os.WriteFile(folder.Newest()+".x.partial", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	add(s, 3, 3, 2)
	add(s, 4, 4, 3)
	free = diskspace.Low
	add(s, 5, 4, 3)
	free = diskspace.Unknown
	add(s, 1, 4, 3, 1) // The clock went back.
	add(s, 7, 7, 4)
	add(s, 8, 8, 7)

	fresh := storetest.Open(t, store.Options{Dir: t.TempDir(), Guard: true})
	win(fresh)
	add(fresh, 9, 9, 8, 7)
	if last := folder.Last(s, on(20)); !last.Equal(on(8)) {
		t.Errorf("the last was at %v", last)
	}
	if files, _ := filepath.Glob(folder.Path + "/*"); len(files) != 3 {
		t.Errorf("left behind: %s", strings.Join(files, " "))
	}

	original := folder
	folder.Data = "copy"
	add(s, 10, 10, 9, 8, 7)
	add(s, 11, 11, 10, 9, 8, 7)
	last, newest := original.Last(s, on(20)), original.Newest()
	if !last.Equal(on(8)) || !strings.HasSuffix(newest, "-2026-03-09-040000.db") {
		t.Errorf("a copied data folder's backups were taken for the original's: %v, %s", last, newest)
	}
}
