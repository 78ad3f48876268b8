package store_test

import (
	"context"
	"errors"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

const day = 24 * time.Hour

// noon is on a Wednesday.
func noon() time.Time { return time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC) }

func ada() store.Player { return storetest.Player("Ada") }
func bo() store.Player  { return storetest.Player("Bo") }

// fixture is a store with a clock that the test sets.
type fixture struct {
	*store.Store
	t       *testing.T
	ctx     context.Context
	options store.Options
	now     time.Time
}

// open gives the store the arcade games of the first release, unless the options name others.
func open(t *testing.T, o store.Options) *fixture {
	if o.ArcadeGames == nil {
		o.ArcadeGames = strings.Fields("merge stack math sudoku sort reaction memory word")
	}
	return &fixture{storetest.Open(t, o), t, t.Context(), o, noon()}
}

func onDatabases(t *testing.T, test func(*testing.T, store.Options)) {
	t.Run("sqlite", func(t *testing.T) { test(t, store.Options{Dir: t.TempDir()}) })
	t.Run("postgres", func(t *testing.T) { test(t, store.Options{URL: storetest.PostgresURL(t)}) })
}

func onAll(t *testing.T, test func(*testing.T, *fixture)) {
	t.Run("memory", func(t *testing.T) { test(t, open(t, store.Options{Memory: true})) })
	onDatabases(t, func(t *testing.T, o store.Options) { test(t, open(t, o)) })
}

func (f *fixture) apply(c store.Change) store.Outcome {
	f.t.Helper()
	return storetest.Apply(f.t, f.Store, f.now, c)
}

func (f *fixture) save(r store.Run) store.Credit {
	f.t.Helper()
	return f.apply(store.Change{Run: &r}).For(r.Player.ID)
}

func (f *fixture) visit(p store.Player) store.Profile {
	f.t.Helper()
	f.apply(store.Change{Visit: &p})
	return f.profile(p)
}

func (f *fixture) profile(p store.Player) store.Profile {
	f.t.Helper()
	return must(f.Profile(f.ctx, p.ID, f.now))
}

func (f *fixture) export(p store.Player) map[string][]store.Record {
	tables := map[string][]store.Record{}
	keep := func(table string, rows iter.Seq[store.Record]) { tables[table] = slices.Collect(rows) }
	if err := f.Export(f.ctx, p, keep); err != nil {
		f.t.Fatal(err)
	}
	return tables
}

func played(p store.Player, score float64) store.Run {
	r := storetest.Win(p)
	r.Game, r.Board, r.BoardLabel, r.Kind = "rhythm", "rhythm/a", "medium", store.ContestRun
	r.Score, r.Won, r.Claim = score, false, nil
	return r
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}
