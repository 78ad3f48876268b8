package store_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// As in testdata/million.sql.
const benchPlayers, benchBoards = 10_000, 25

const benchBans = 500

func benchWin(random *rand.Rand) store.Change {
	run := storetest.Win(storetest.Player(fmt.Sprint("player", random.IntN(benchPlayers))))
	run.Board, run.Points = fmt.Sprint("board", random.IntN(benchBoards)), random.IntN(100_000)
	run.Hash, run.Replay, run.Claim.DailyLimit = strings.Repeat("0", 64), make([]byte, 200), 1000
	return store.Change{ID: store.NewID(), At: noon(), Run: &run}
}

func benchWins(random *rand.Rand, count int) []store.Change {
	changes := make([]store.Change, count)
	for i := range changes {
		changes[i] = benchWin(random)
	}
	return changes
}

// timed also reports percentiles, since a mean hides checkpoints.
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
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(times[len(times)-1].Seconds()*1000, "max-ms")
	})
}

// BenchmarkMillionRuns measures a database of a million paid wins. Filling it takes minutes. PostgreSQL gets a copy.
func BenchmarkMillionRuns(b *testing.B) {
	folder, random := store.Options{Dir: b.TempDir()}, rand.New(rand.NewPCG(1, 2))
	var logins []store.Change
	for i := range benchPlayers {
		player := storetest.Player(fmt.Sprint("player", i))
		logins = append(logins, store.Change{ID: "login", At: noon(), Visit: &player})
	}
	for i := range benchBans {
		ban := store.Sanction{ID: store.NewID(), Player: *logins[benchPlayers/benchBans*i].Visit, Kind: store.Ban}
		logins = append(logins, store.Change{ID: ban.ID, At: noon(), Sanction: &ban})
	}
	s := storetest.Open(b, folder)
	must(s.Apply(b.Context(), logins...))
	fill := string(must(os.ReadFile("testdata/million.sql")))
	if err := errors.Join(s.Close(), storetest.Exec(folder, fill)); err != nil {
		b.Fatal(err)
	}
	b.Run("sqlite", func(b *testing.B) {
		// The filling is written unsynced, and the first checkpoint would otherwise pay for flushing all of it.
		file := must(os.OpenFile(filepath.Join(folder.Dir, store.FileName), os.O_RDWR, 0))
		b.Logf("%d MB", must(file.Stat()).Size()/1e6)
		if err := errors.Join(file.Sync(), file.Close()); err != nil {
			b.Fatal(err)
		}
		measure(b, folder, random)
	})
	b.Run("postgres", func(b *testing.B) {
		server := store.Options{URL: storetest.PostgresURL(b)}
		err := errors.Join(store.Move(b.Context(), folder.Dir, server), storetest.Exec(server, "CHECKPOINT"))
		if err != nil {
			b.Fatal(err)
		}
		measure(b, server, random)
	})
}

func measure(b *testing.B, o store.Options, random *rand.Rand) {
	s, ctx := storetest.Open(b, o), b.Context()
	timed(b, "credit", func() { must(s.Apply(ctx, benchWin(random))) })
	timed(b, "top", func() {
		period := []store.Period{store.Today, store.ThisWeek, store.AllTime}[random.IntN(3)]
		if len(must(s.Top(ctx, benchWin(random).Run.Board, period, noon(), store.Page{Limit: 10}))) != 10 {
			b.Fatal("the board is not full")
		}
	})
	timed(b, "profile", func() { must(s.Profile(ctx, benchWin(random).Run.Player.ID, noon())) })
	for _, verdict := range []store.Verdict{store.Void, store.Reinstate} {
		next := 0
		timed(b, string(verdict)+" a player", func() {
			review := store.Review{Verdict: verdict, Player: storetest.Player(fmt.Sprint("player", next%benchPlayers))}
			must(s.Apply(ctx, store.Change{ID: store.NewID(), At: noon(), Review: &review}))
			next++
		})
	}
	timed(b, "batch of 250", func() { must(s.Apply(ctx, benchWins(random, 250)...)) })
	start := time.Now()
	must(s.Erase(ctx, storetest.Player("player1"), nil, noon()))
	b.Logf("erasing a player: %v", time.Since(start))
	s.Close()
	timed(b, "open", func() { must(store.Open(ctx, o)).Close() })
}

func BenchmarkFirstOpen(b *testing.B) {
	timed(b, "sqlite", func() { must(store.Open(b.Context(), store.Options{Dir: b.TempDir()})).Close() })
	timed(b, "memory", func() { must(store.Open(b.Context(), store.Options{Memory: true})).Close() })
}
