package store_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// releasedFolder holds the database that the first release wrote with populate.
func releasedFolder(t *testing.T) string { return unpackedFolder(t, "testdata/v1.db.gz") }

func unpackedFolder(t *testing.T, archive string) string {
	dir := t.TempDir()
	packed := must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(archive)))))
	is(t, os.WriteFile(filepath.Join(dir, store.FileName), must(io.ReadAll(packed)), 0o600), nil)
	return dir
}

// onVersion1 gives a test the released data in schema 1, in each kind of database.
func onVersion1(t *testing.T, test func(*testing.T, store.Options)) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		if o.URL == "" {
			o.Dir = releasedFolder(t)
		} else {
			is(t, store.CopyUnmigrated(t.Context(), releasedFolder(t), 1, o), nil)
		}
		equal(t, "schema before", schemaOf(t, o), []string{"1"})
		test(t, o)
	})
}

func schemaOf(t *testing.T, o store.Options) []string {
	return texts(t, o, `SELECT version FROM contesthall_schema ORDER BY version`)
}

func TestVersion1DatabaseOpens(t *testing.T) {
	onVersion1(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		equal(t, "schema after", schemaOf(t, o), []string{"1", "2"})
		f.requirePopulated()
		equal(t, "an old player's choice", f.profile(ada()).PrefersBoard, false)
		f.apply(store.Change{Preferences: &store.Preferences{Player: ada(), PrefersBoard: new(true)}})
		is(t, f.Close(), nil)
		equal(t, "their new choice", open(t, o).profile(ada()).PrefersBoard, true)
	})
}

// An admin takes a backup with the new binary, before it first starts.
func TestVersion1IsReadAndBackedUpUnchanged(t *testing.T) {
	onVersion1(t, func(t *testing.T, o store.Options) {
		want := open(t, store.Options{Memory: true})
		want.populate()
		o.ReadOnly = true
		f, backup := open(t, o), filepath.Join(t.TempDir(), store.FileName)
		equal(t, "history",
			must(f.History(f.ctx, uuid.Nil, store.Page{})), must(want.History(f.ctx, uuid.Nil, store.Page{})))
		is(t, f.Backup(f.ctx, backup), nil)
		equal(t, "schema after", schemaOf(t, o), []string{"1"})
		restored := store.Options{Dir: t.TempDir()}
		is(t, store.Restore(f.ctx, backup, restored), nil)
		open(t, restored).requirePopulated()
	})
}

func TestAChoiceOfBoardsSurvivesBackupsAndMoves(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, dir := open(t, o), t.TempDir()
		f.visit(bo())
		f.apply(store.Change{Preferences: &store.Preferences{Player: ada(), PrefersBoard: new(true)}})
		backup := filepath.Join(dir, store.FileName)
		is(t, f.Backup(f.ctx, backup), nil)
		for name, load := range map[string]func(store.Options) error{
			"restored": func(into store.Options) error { return store.Restore(f.ctx, backup, into) },
			"moved":    func(into store.Options) error { return store.Move(f.ctx, dir, into) },
		} {
			t.Run(name, func(t *testing.T) {
				onDatabases(t, func(t *testing.T, into store.Options) {
					is(t, load(into), nil)
					copied := open(t, into)
					choices := []bool{copied.profile(ada()).PrefersBoard, copied.profile(bo()).PrefersBoard}
					equal(t, "choices", choices, []bool{true, false})
				})
			})
		}
	})
}

func TestVersion1GainsTheMonthsBoards(t *testing.T) {
	onVersion1(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		const bests = `SELECT run FROM bests WHERE period LIKE '%s%%' ORDER BY run`
		month := texts(t, o, fmt.Sprintf(bests, "month"))
		equal(t, "any", len(month) > 0, true)
		equal(t, "the month's", month, texts(t, o, fmt.Sprintf(bests, "all")))
		equal(t, "backed up", f.MigrationBackup() != "", o.URL == "")
	})
}

func TestSQLiteIsBackedUpBeforeItIsMigrated(t *testing.T) {
	o := store.Options{Dir: releasedFolder(t)}
	backup := filepath.Join(o.Dir, "contesthall-schema-1.backup.db")
	is(t, os.Mkdir(backup, 0o700), nil)
	if _, err := store.Open(t.Context(), o); err == nil || !strings.Contains(err.Error(), "was not migrated") {
		t.Fatalf("with the backup's name taken by a folder: %v", err)
	}
	equal(t, "schema without a backup", schemaOf(t, o), []string{"1"})
	is(t, os.Remove(backup), nil)

	f := open(t, o)
	equal(t, "the backup", f.MigrationBackup(), backup)
	is(t, f.Close(), nil)
	equal(t, "a backup at the next start", open(t, o).MigrationBackup(), "")
	old := store.Options{Dir: t.TempDir()}
	is(t, os.Rename(backup, filepath.Join(old.Dir, store.FileName)), nil)
	equal(t, "the backup's schema", schemaOf(t, old), []string{"1"})
	open(t, old).requirePopulated()
}
