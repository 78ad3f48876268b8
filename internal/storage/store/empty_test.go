package store_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// contents lists a SQLite database's schema, and how many rows each table has.
func contents(t *testing.T, o store.Options) []string {
	all := texts(t, o, `SELECT name || ': ' || COALESCE(sql, '') FROM sqlite_schema ORDER BY name`)
	for _, table := range dataTables(t, o) {
		all = append(all, texts(t, o, `SELECT '`+table+` has ' || count(*) FROM `+table)...)
	}
	return append(all, schemaOf(t, o)...)
}

func TestANewFileIsWhatTheMigrationsMake(t *testing.T) {
	migrated, created := store.Options{Dir: t.TempDir()}, store.Options{Dir: t.TempDir()}
	file := filepath.Join(migrated.Dir, store.FileName)
	is(t, os.WriteFile(file, nil, 0o600), nil)
	is(t, errors.Join(open(t, migrated).Close(), open(t, created).Close()), nil)
	if os.Getenv("UPDATE") != "" {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		must(w.Write(must(os.ReadFile(file))))
		is(t, errors.Join(w.Close(), os.WriteFile("migrations/empty.db.gz", packed.Bytes(), 0o644)), nil)
		return
	}
	shipped := unpackedFolder(t, "migrations/empty.db.gz")
	const stale = "the file, which UPDATE=1 go test ./internal/storage/store -run ANewFile rewrites,"
	equal(t, stale, contents(t, store.Options{Dir: shipped}), contents(t, migrated))
	equal(t, "a new database", contents(t, created), contents(t, migrated))
}

func TestANewFileTakesNothingFromADeletedOnesLog(t *testing.T) {
	f, left := open(t, store.Options{Dir: t.TempDir()}), store.Options{Dir: t.TempDir()}
	f.save(storetest.Win(ada()))
	const log = store.FileName + "-wal"
	is(t, copyFile(filepath.Join(f.options.Dir, log), filepath.Join(left.Dir, log)), nil)
	is(t, open(t, left).Close(), nil)
	equal(t, "players", texts(t, left, `SELECT name FROM players`), []string(nil))
}

func TestANewFileIsMadeWhereALinkPoints(t *testing.T) {
	o, elsewhere := store.Options{Dir: t.TempDir()}, store.Options{Dir: t.TempDir()}
	err := os.Symlink(filepath.Join(elsewhere.Dir, store.FileName), filepath.Join(o.Dir, store.FileName))
	if err != nil {
		t.Skip("this system makes no links:", err)
	}
	is(t, open(t, o).Close(), nil)
	equal(t, "schema", schemaOf(t, elsewhere), []string{"1", "2"})
}
