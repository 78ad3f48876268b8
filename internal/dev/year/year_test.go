package year

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue"
)

//nolint:gochecknoglobals // A test's flags must be declared before the tests run.
var (
	runs = flag.Int("runs", 10_000_000, "how many runs the benchmark's year has")
	kept = flag.String("data", "", "a folder to keep the benchmark's database in, which is filled if it is new")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// questions are the store's lists, by name. Each returns the number of rows in its answer.
func questions(ctx context.Context, s *store.Store, lastPage store.Page) map[string]func() int {
	newest, page := must(s.Runs(ctx, uuid.Nil, store.Page{}))[0], store.Page{Limit: 25}
	now, board, keen := newest.Finished, newest.Board, must(s.Find(ctx, "Player0")).ID
	yesterday := s.Calendar().DayOf(now) - 1
	daily := store.Daily{Day: yesterday}.Board()
	asked := map[string]func() int{
		"boards":             func() int { return len(must(s.Boards(ctx, "", page))) },
		"board's last page":  func() int { return len(must(s.Top(ctx, board, store.AllTime, now, lastPage))) },
		"profile":            func() int { return len(must(s.Profile(ctx, keen, now)).Boards) },
		"names":              func() int { return len(must(s.NamesLike(ctx, "Playre12"))) },
		"ledger":             func() int { return len(must(s.Ledger(ctx, keen, page))) },
		"runs":               func() int { return len(must(s.PublicRuns(ctx, uuid.Nil, lastPage))) },
		"a player's runs":    func() int { return len(must(s.PublicRuns(ctx, keen, page))) },
		"contests":           func() int { return len(must(s.Contests(ctx, uuid.Nil, lastPage))) },
		"a player's history": func() int { return len(must(s.History(ctx, keen, page)).Contests) },
		"duels and cups":     func() int { return len(must(s.Series(ctx, uuid.Nil, lastPage))) },
		"daily":              func() int { return len(must(s.DailyLeaders(ctx, yesterday, daily, now, page))) },
		"open season":        func() int { return len(must(s.Season(ctx, 0, now)).Standings) },
		"closed season":      func() int { return len(must(s.Season(ctx, 12, now)).Standings) },
		"hall of fame":       func() int { return len(must(s.Seasons(ctx, page))) },
		"sanctions":          func() int { return len(must(s.Sanctions(ctx, now))) },
		"staff log":          func() int { return len(must(s.StaffLog(ctx, nil, page))) },
	}
	for _, p := range store.Periods() {
		asked["board of "+string(p)] = func() int { return len(must(s.Top(ctx, board, p, now, page))) }
		asked["wins of "+string(p)] = func() int { return len(must(s.WinnersIn(ctx, p, now, page))) }
		asked["points of "+string(p)] = func() int { return len(must(s.PointsIn(ctx, p, now, page))) }
		asked["ratings of "+string(p)] = func() int { return len(must(s.RatingsIn(ctx, p, now, page))) }
	}
	return asked
}

// The benchmark would be flattered by a question with an empty answer.
func TestEveryQuestionHasAnAnswer(t *testing.T) {
	folder := store.Options{Dir: t.TempDir()}
	if err := fill(t.Context(), folder, 40_000, time.Date(2026, 3, 4, 23, 0, 0, 0, time.UTC)); err != nil {
		t.Fatal(err)
	}
	for name, ask := range questions(t.Context(), storetest.Open(t, folder), store.Page{Offset: 25}) {
		if ask() == 0 {
			t.Errorf("%s has no rows", name)
		}
	}
}

// BenchmarkYear takes many minutes to fill its database. PostgreSQL gets a copy.
func BenchmarkYear(b *testing.B) {
	folder := store.Options{Dir: *kept}
	if *kept == "" {
		folder.Dir = b.TempDir()
	}
	if _, err := os.Stat(folder.Dir + "/" + store.FileName); err != nil {
		if err := fill(b.Context(), folder, *runs, time.Now()); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("sqlite", func(b *testing.B) { measure(b, folder) })
	b.Run("postgres", func(b *testing.B) {
		server := store.Options{URL: storetest.PostgresURL(b)}
		err := errors.Join(store.Move(b.Context(), folder.Dir, server), storetest.Exec(server, "ANALYZE; CHECKPOINT"))
		if err != nil {
			b.Fatal(err)
		}
		measure(b, server)
	})
}

func measure(b *testing.B, o store.Options) {
	s, ctx := storetest.Open(b, o), b.Context()
	asked := questions(ctx, s, store.Page{Limit: 25, Offset: 399 * 25})
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		timed(b, name, func() { asked[name]() })
	}
	board, next := must(s.Boards(ctx, "merge", store.Page{}))[0].Key, *runs/110
	someone := func() store.Player {
		for { // An earlier measurement of this database has erased a few.
			next++
			if p, err := s.Find(ctx, fmt.Sprint("Player", next%(*runs/100))); !errors.Is(err, store.ErrNotFound) {
				return must(p, err)
			}
		}
	}
	wins := func(count int) (changes []store.Change) {
		for range count {
			run := storetest.Win(someone())
			run.Board = board
			changes = append(changes, store.Change{ID: store.NewID(), At: time.Now(), Run: &run})
		}
		return changes
	}
	timed(b, "one credit", func() { must(s.Apply(ctx, wins(1)...)) })
	timed(b, "250 credits", func() { must(s.Apply(ctx, wins(250)...)) })
	timed(b, "voiding a player", func() {
		storetest.Apply(b, s, time.Now(), store.Change{Review: &store.Review{Verdict: store.Void, Player: someone()}})
	})
	subject := venue.CommandSubject()
	timed(b, "erasing a player", func() { must(s.Erase(ctx, someone(), subject, time.Now())) })
	s.Close()
	timed(b, "opening", func() { must(store.Open(ctx, o)).Close() })
}

// timed also reports the slowest, since a mean hides checkpoints.
func timed(b *testing.B, name string, step func()) {
	b.Run(name, func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			start := time.Now()
			step()
			times = append(times, time.Since(start))
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(times[len(times)-1].Seconds()*1000, "max-ms")
	})
}
