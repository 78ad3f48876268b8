package store_test

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// populate puts something in every table.
func (f *fixture) populate() {
	run, contest := storetest.Win(ada()), storetest.Contest(ada(), bo())
	run.ID, contest.ID, run.Material = "run1", "contest1", []byte("words")
	run.Claim.Deliveries = []store.Delivery{{ID: "delivery1", Kind: "rcon", Target: "main", Body: "{}"}}
	tournament := openTournament(ada(), bo())
	tournament.ID = store.NewID()
	for _, c := range []store.Change{
		{Run: &run}, {Contest: &contest}, {Position: &store.Position{Hall: "main", Next: 3}},
		{Preferences: &store.Preferences{Player: ada(), OffsetMS: new(-20)}},
		{Tournament: &tournament},
		{Mark: &store.Mark{Player: ada(), Flag: store.Op, On: true}},
		{Booster: &store.Booster{Factor: 2, Until: noon().Add(day)}},
	} {
		f.apply(c)
	}
}

func (f *fixture) contents() []any {
	all := store.Page{}
	return []any{
		f.profile(ada()), must(f.History(f.ctx, uuid.Nil, all)), must(f.Run(f.ctx, "run1")),
		must(f.Ledger(f.ctx, ada().ID, all)), must(f.Undelivered(f.ctx, all)), must(f.Positions(f.ctx)),
		must(f.Booster(f.ctx, bo().ID, noon())),
	}
}

// requirePopulated checks that f holds what populate wrote, and goes on from there.
func (f *fixture) requirePopulated() {
	f.t.Helper()
	want := open(f.t, store.Options{Memory: true})
	want.populate()
	equal(f.t, "contents", f.contents(), want.contents())
	f.populate()
	f.apply(store.Change{Contest: new(storetest.Contest(bo()))})
	next := storetest.Win(ada())
	next.Claim.Deliveries = []store.Delivery{{ID: "delivery2", Target: "main"}}
	equal(f.t, "balance after one more, boosted win", f.save(next).Balance, 110)
}

func TestBackupWhileRunningRestoresAnywhere(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		f.populate()
		reader := f
		if !f.options.Memory {
			f.options.ReadOnly = true
			reader = open(t, f.options)
			_, err := reader.Apply(f.ctx, store.Change{})
			is(t, err, store.ErrReadOnly)
		}
		dir := filepath.Join(t.TempDir(), "new folder ü#%")
		backup := filepath.Join(dir, store.FileName)
		is(t, reader.Backup(f.ctx, backup), nil)
		is(t, reader.Backup(f.ctx, backup), os.ErrExist)
		equal(t, "files", len(must(os.ReadDir(dir))), 1)
		onDatabases(t, func(t *testing.T, o store.Options) {
			is(t, store.Restore(t.Context(), backup, o), nil)
			err := store.Restore(t.Context(), backup, o)
			if err == nil || !strings.Contains(err.Error(), "already holds data") {
				t.Errorf("restoring over data: got %v", err)
			}
			open(t, o).requirePopulated()
		})
		open(t, store.Options{Dir: dir}).requirePopulated()
	})
}

func TestBackupDuringWritesIsConsistent(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.visit(ada())
		stop, stopped := make(chan struct{}), make(chan struct{})
		go func() {
			defer close(stopped)
			for {
				select {
				case <-stop:
					return
				default:
					gift := store.Gift{To: ada(), Points: 1}
					must(f.Apply(f.ctx, store.Change{ID: store.NewID(), At: noon(), Gift: &gift}))
				}
			}
		}()
		f.apply(store.Change{Gift: &store.Gift{To: ada(), Points: 1}})
		dir := t.TempDir()
		o.ReadOnly = true
		err := open(t, o).Backup(f.ctx, filepath.Join(dir, store.FileName))
		close(stop)
		<-stopped
		is(t, err, nil)
		restored := open(t, store.Options{Dir: dir})
		newest := must(restored.Ledger(f.ctx, ada().ID, store.Page{}))[0]
		equal(t, "balance", restored.profile(ada()).Balance, newest.Balance)
	})
}

func TestMoveToPostgres(t *testing.T) {
	to := store.Options{URL: storetest.PostgresURL(t)}
	from := open(t, store.Options{Dir: t.TempDir()})
	from.populate()
	is(t, store.Move(t.Context(), from.options.Dir, to), store.ErrInUse)
	is(t, from.Close(), nil)
	is(t, store.Move(t.Context(), from.options.Dir, to), nil)
	open(t, to).requirePopulated()
}

func TestBadDatabasesAreRefusedAndUntouched(t *testing.T) {
	rewrite := func(change func([]byte) []byte) func(store.Options) error {
		return func(o store.Options) error {
			path := filepath.Join(o.Dir, store.FileName)
			return os.WriteFile(path, change(must(os.ReadFile(path))), 0o600)
		}
	}
	run := func(statement string) func(store.Options) error {
		return func(o store.Options) error { return storetest.Exec(o, statement) }
	}
	zeroPage := rewrite(func(b []byte) []byte { clear(b[2*4096 : 3*4096]); return b })
	for name, c := range map[string]struct {
		spoil func(store.Options) error
		want  error
	}{
		"text":        {rewrite(func([]byte) []byte { return []byte("halls: {}\n") }), store.ErrCorrupt},
		"one byte":    {rewrite(func(b []byte) []byte { return b[:1] }), store.ErrCorrupt},
		"cut short":   {rewrite(func(b []byte) []byte { return b[:len(b)/2] }), store.ErrCorrupt},
		"zeroed page": {zeroPage, store.ErrCorrupt},
		"large, zeroed page": {func(o store.Options) error {
			is(t, storetest.Exec(o, "INSERT INTO materials (hash, data) VALUES ('big', zeroblob(3000000))"), nil)
			return zeroPage(o)
		}, store.ErrCorrupt},
		"another program's": {run("DROP TABLE contesthall_schema"), store.ErrCorrupt},
		"newer":             {run("INSERT INTO contesthall_schema (version) VALUES (99)"), store.ErrNewer},
	} {
		t.Run(name, func(t *testing.T) {
			f := open(t, store.Options{Dir: t.TempDir()})
			f.populate()
			is(t, f.Close(), nil)
			is(t, c.spoil(f.options), nil)
			path := filepath.Join(f.options.Dir, store.FileName)
			before := must(os.ReadFile(path))
			for range 2 {
				_, err := store.Open(f.ctx, f.options)
				is(t, err, c.want)
				equal(t, "names the file", strings.Contains(err.Error(), path), true)
			}
			is(t, store.Restore(f.ctx, path, store.Options{Memory: true}), c.want)
			equal(t, "untouched", bytes.Equal(must(os.ReadFile(path)), before), true)
		})
	}
}

func TestNewerPostgresIsRefused(t *testing.T) {
	o := store.Options{URL: storetest.PostgresURL(t), AllowAway: true}
	open(t, o)
	is(t, storetest.Exec(o, "INSERT INTO contesthall_schema (version) VALUES (99)"), nil)
	_, err := store.Open(t.Context(), o)
	is(t, err, store.ErrNewer)
}

func TestReadOnlyCreatesNothing(t *testing.T) {
	dir := t.TempDir()
	_, err := store.Open(t.Context(), store.Options{Dir: dir, ReadOnly: true})
	is(t, err, store.ErrNotFound)
	equal(t, "files", len(must(os.ReadDir(dir))), 0)
}

func TestErrorsNeverShowThePassword(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	for _, address := range []string{
		"postgres://u:hunter2@HOST/db", "postgres://u@HOST/db?password=hunter2",
		"postgres://u:hunter2@HOST/db?sslmode=wrong",
		"postgres://u:hunter2%@HOST/db", "postgres://u:a@hunter2@HOST/db", "postgres://u:1/hunter2@HOST/db",
		"postgres://u:1?hunter2@HOST/db", "postgres://u:1#hunter2@HOST/db", "postgres:u:hunter2@HOST",
		"mysql://u:hunter2@HOST/db", "password=hunter2",
	} {
		url := strings.Replace(address, "HOST", listener.Addr().String(), 1)
		_, err := store.Open(t.Context(), store.Options{URL: url})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", address, err)
		}
	}
	away := open(t, store.Options{URL: "postgres://u:hunter2@" + listener.Addr().String() + "/db", AllowAway: true})
	equal(t, "name", away.String(), "postgres://u@"+listener.Addr().String()+"/db")
	if err := away.Ping(t.Context()); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("ping: got %v", err)
	}
}

func TestAFirstStartThatWasCutShortIsRolledBack(t *testing.T) {
	first, second := store.Options{Dir: t.TempDir()}, store.Options{Dir: t.TempDir()}
	db := must(storetest.Connect(first))
	defer db.Close()
	// The transaction outgrows the cache, so both files hold part of it.
	must(db.Exec(`PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(500000) AS data`))
	for _, name := range []string{store.FileName, store.FileName + "-journal"} {
		data := must(os.ReadFile(filepath.Join(first.Dir, name)))
		is(t, os.WriteFile(filepath.Join(second.Dir, name), data, 0o600), nil)
	}
	equal(t, "a first win", open(t, second).save(storetest.Win(bo())).Balance, 20)
}
