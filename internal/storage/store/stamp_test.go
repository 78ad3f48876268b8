package store_test

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func guarded(o store.Options) store.Options {
	o.Guard = true
	return o
}

func copyFile(from, to string) error { return os.WriteFile(to, must(os.ReadFile(from)), 0o600) }

// withThreeWins is a server's database, and a backup from after the first win. The third is only in SQLite's log.
func withThreeWins(t *testing.T, o store.Options) (f *fixture, older string) {
	f, older = open(t, guarded(o)), filepath.Join(t.TempDir(), "older.db")
	f.save(storetest.Win(ada()))
	is(t, f.Backup(f.ctx, older), nil)
	f.save(storetest.Win(ada()))
	is(t, f.Check(f.ctx), nil)
	f.save(storetest.Win(ada()))
	return f, older
}

func requireRefusal(t *testing.T, o store.Options, why string) {
	t.Helper()
	_, err := store.Open(t.Context(), guarded(o))
	if is(t, err, store.ErrLost); !strings.Contains(err.Error(), why) {
		t.Errorf("got %v, want %q", err, why)
	}
}

func TestAStartRefusesADatabaseThatLacksWhatTheFolderHasSeen(t *testing.T) {
	f, older := withThreeWins(t, store.Options{Dir: t.TempDir()})
	_, another := withThreeWins(t, store.Options{Dir: t.TempDir()})
	killed := t.TempDir()
	is(t, os.CopyFS(killed, os.DirFS(f.options.Dir)), nil)
	is(t, f.Close(), nil)
	first := filepath.Join(releasedFolder(t), store.FileName)
	put := func(file string) func(string) error { return func(db string) error { return copyFile(file, db) } }
	for name, c := range map[string]struct {
		from  string
		spoil func(db string) error
		why   string
	}{
		"deleted":          {f.options.Dir, os.Remove, "is missing"},
		"emptied":          {killed, func(db string) error { return os.Truncate(db, 0) }, "is empty"},
		"older":            {f.options.Dir, put(older), "is older"},
		"first release's":  {f.options.Dir, put(first), "is older"},
		"another":          {f.options.Dir, put(another), "is another"},
		"log deleted":      {killed, func(db string) error { return os.Remove(db + "-wal") }, "is older"},
		"released, empty":  {filepath.Dir(first), func(db string) error { return os.Truncate(db, 0) }, "is empty"},
		"older, under log": {killed, put(older), ""},
	} {
		t.Run(name, func(t *testing.T) {
			o := store.Options{Dir: t.TempDir()}
			db := filepath.Join(o.Dir, store.FileName)
			is(t, errors.Join(os.CopyFS(o.Dir, os.DirFS(c.from)), os.WriteFile(o.Dir+"/flags.json", nil, 0o600)), nil)
			is(t, c.spoil(db), nil)
			if c.why != "" {
				requireRefusal(t, o, c.why)
			} else if _, err := store.Open(t.Context(), guarded(o)); err == nil {
				t.Error("it opened") // Whether it seems older or damaged depends on where its pages lie.
			}
		})
	}
	equal(t, "after a kill", open(t, guarded(store.Options{Dir: killed})).profile(ada()).Balance, 60)
	is(t, copyFile(older, filepath.Join(f.options.Dir, store.FileName)), nil)
	is(t, os.Remove(filepath.Join(f.options.Dir, store.StampName)), nil)
	equal(t, "without the stamp", open(t, f.options).profile(ada()).Balance, 20)
}

func TestARestartCommitsOnlyIfTheStampIsBehind(t *testing.T) {
	f, _ := withThreeWins(t, store.Options{Dir: t.TempDir()})
	commits := func() []string { return texts(t, f.options, `SELECT commits FROM stamp`) }
	stamp := filepath.Join(f.options.Dir, store.StampName)
	behind := must(os.ReadFile(stamp))
	f.save(storetest.Win(ada()))
	is(t, f.Close(), nil)
	equal(t, "the start and four wins", commits(), []string{"5"})
	is(t, open(t, f.options).Close(), nil)
	equal(t, "after a restart", commits(), []string{"5"})
	is(t, os.WriteFile(stamp, behind, 0o600), nil)
	is(t, open(t, f.options).Close(), nil)
	equal(t, "after one with an older stamp", commits(), []string{"6"})
}

// A copy of the file is as large as the file, unlike a backup.
func TestAnOlderCopyIsNoticedAfterARestart(t *testing.T) {
	for _, killed := range []bool{false, true} {
		for _, written := range []bool{false, true} {
			f, older := withThreeWins(t, store.Options{Dir: t.TempDir()})
			o := f.options
			is(t, errors.Join(f.Close(), copyFile(filepath.Join(o.Dir, store.FileName), older)), nil)
			f = open(t, o)
			f.save(storetest.Win(ada()))
			if killed { // between a checkpoint and the check that would have seen it
				is(t, storetest.Exec(o, `PRAGMA wal_checkpoint`), nil)
				o.Dir = t.TempDir()
				is(t, os.CopyFS(o.Dir, os.DirFS(f.options.Dir)), nil)
			}
			is(t, f.Close(), nil)
			if f = open(t, o); written {
				f.save(storetest.Win(ada()))
			}
			db := filepath.Join(o.Dir, store.FileName)
			is(t, errors.Join(copyFile(older, db), os.Chtimes(db, f.now, f.now)), nil)
			if err := f.Check(f.ctx); !errors.Is(err, store.ErrLost) {
				t.Errorf("killed %v, written to since %v: got %v", killed, written, err)
			}
			f.Close()
			requireRefusal(t, o, "replaced while the server ran")
		}
	}
}

func TestAnotherFileIsNoticedAtOnceAfterAnyStart(t *testing.T) {
	restored := func(backup string) string {
		dir := t.TempDir()
		is(t, store.Restore(t.Context(), backup, store.Options{Dir: dir}), nil)
		return dir
	}
	f, backup := withThreeWins(t, store.Options{Dir: t.TempDir()})
	is(t, f.Close(), nil)
	for name, c := range map[string]struct{ dir, other string }{
		"restored, and then the file from before": {restored(backup), f.options.Dir},
		"restored, and then a later restore":      {restored(backup), restored(backup)},
		"migrated, and then the file from before": {releasedFolder(t), releasedFolder(t)},
	} {
		t.Run(name, func(t *testing.T) {
			f, db := open(t, guarded(store.Options{Dir: c.dir})), filepath.Join(c.dir, store.FileName)
			f.save(storetest.Win(ada()))
			is(t, errors.Join(copyFile(filepath.Join(c.other, store.FileName), db), os.Chtimes(db, f.now, f.now)), nil)
			is(t, f.Check(f.ctx), store.ErrLost)
		})
	}
}

func TestAPostgresThatNeverAnsweredIsNotALoss(t *testing.T) {
	closed := must(net.Listen("tcp", "127.0.0.1:0"))
	is(t, closed.Close(), nil)
	dir := t.TempDir()
	away := store.Options{URL: "postgres://ada@" + closed.Addr().String() + "/halls", Dir: dir, AllowAway: true}
	is(t, must(store.Open(t.Context(), guarded(away))).Close(), nil)
	is(t, os.WriteFile(filepath.Join(dir, "pending.reserve"), nil, 0o600), nil)

	f := open(t, guarded(store.Options{Dir: dir}))
	equal(t, "balance", f.save(storetest.Win(ada())).Balance, 20)
	is(t, errors.Join(f.Close(), os.Remove(filepath.Join(dir, store.FileName))), nil)
	requireRefusal(t, f.options, "is missing")
}

func TestARestoreIsNotALoss(t *testing.T) {
	f, older := withThreeWins(t, store.Options{Dir: t.TempDir()})
	_, another := withThreeWins(t, store.Options{Dir: t.TempDir()})
	for _, backup := range []string{older, older, another, filepath.Join(releasedFolder(t), store.FileName)} {
		is(t, errors.Join(f.Close(), os.Remove(filepath.Join(f.options.Dir, store.FileName))), nil)
		is(t, store.Restore(f.ctx, backup, store.Options{Dir: f.options.Dir}), nil)
		for range 2 {
			f.Close()
			f = open(t, f.options)
			f.save(storetest.Win(bo()))
			is(t, f.Check(f.ctx), nil)
		}
	}
}

func TestFilesThatChangeUnderAServerStopItsWrites(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("open files cannot be deleted")
	}
	for name, c := range map[string]struct {
		spoil   func(db, older string) error
		rescued bool
	}{
		"folder deleted": {func(db, _ string) error { return os.RemoveAll(filepath.Dir(db)) }, true},
		"log deleted":    {func(db, _ string) error { return os.Remove(db + "-wal") }, true},
		"replaced":       {func(db, older string) error { return os.Rename(older, db) }, true},
		"overwritten":    {func(db, older string) error { return copyFile(older, db) }, false},
		"emptied":        {func(db, _ string) error { return os.Truncate(db, 0) }, false},
		"log emptied":    {func(db, _ string) error { return os.Truncate(db+"-wal", 0) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			f, older := withThreeWins(t, store.Options{Dir: t.TempDir()})
			is(t, c.spoil(filepath.Join(f.options.Dir, store.FileName), older), nil)
			_, err := f.Apply(f.ctx, store.Change{ID: "a", At: f.now, Run: new(storetest.Win(ada()))})
			is(t, err, store.ErrLost)
			is(t, f.Ping(f.ctx), store.ErrLost)
			rescue := t.TempDir()
			err = f.Rescue(filepath.Join(rescue, store.FileName))
			if equal(t, "rescued", err == nil, c.rescued); err == nil {
				equal(t, "balance", open(t, store.Options{Dir: rescue}).profile(ada()).Balance, 60)
			}
			f.Close()
			if _, err := store.Open(f.ctx, f.options); err == nil {
				t.Error("the next start was not refused")
			}
		})
	}
}

func TestOtherProgramsMayCheckpointAndVacuum(t *testing.T) {
	f, _ := withThreeWins(t, store.Options{Dir: t.TempDir()})
	for _, statement := range []string{
		`CREATE TABLE big AS SELECT zeroblob(200000); PRAGMA wal_checkpoint`, `DROP TABLE big; VACUUM`,
		`PRAGMA wal_checkpoint(TRUNCATE)`,
	} {
		is(t, storetest.Exec(f.options, statement), nil)
		f.save(storetest.Win(bo()))
	}
	equal(t, "balance", f.profile(bo()).Balance, 60)
}

func TestPostgresMustBeTheOneThatTheFolderHasSeen(t *testing.T) {
	o := store.Options{URL: storetest.PostgresURL(t), Dir: t.TempDir()}
	f, older := withThreeWins(t, o)
	second := open(t, guarded(store.Options{URL: o.URL, Dir: t.TempDir()}))
	second.save(storetest.Win(bo()))
	f.save(storetest.Win(bo()))

	is(t, storetest.Exec(o, `UPDATE stamp SET commits = commits - 1`), nil)
	_, err := f.Apply(f.ctx, store.Change{ID: "a", At: f.now, Run: new(storetest.Win(ada()))})
	is(t, err, store.ErrLost)
	is(t, f.Check(f.ctx), store.ErrLost)
	requireRefusal(t, o, "is older")
	is(t, storetest.Exec(o, `UPDATE stamp SET commits = commits + 1`), nil)
	is(t, f.Check(f.ctx), nil)
	equal(t, "once it is back", f.save(storetest.Win(ada())).Balance, 80)

	requireRefusal(t, store.Options{Dir: o.Dir}, "is missing")
	empty := store.Options{URL: storetest.PostgresURL(t), Dir: o.Dir}
	requireRefusal(t, empty, "is empty")
	is(t, store.Restore(f.ctx, older, empty), nil)
	equal(t, "restored", open(t, guarded(empty)).profile(ada()).Balance, 20)
	empty.Dir = second.options.Dir
	equal(t, "on the other server", open(t, guarded(empty)).profile(ada()).Balance, 20)
}
