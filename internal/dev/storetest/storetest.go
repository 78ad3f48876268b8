// Package storetest gives tests databases to work on, and results to put in them.
package storetest

import (
	"database/sql"
	"net/url"
	"os"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// Open opens a store that closes with the test.
func Open(t testing.TB, o store.Options) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

// PostgresURL returns the URL of a new, empty schema on the server named by CONTESTHALL_TEST_POSTGRES.
// Without that variable it skips the test, or fails it in CI.
func PostgresURL(t testing.TB) string {
	t.Helper()
	server := os.Getenv("CONTESTHALL_TEST_POSTGRES")
	if server == "" && os.Getenv("CI") == "true" {
		t.Fatal("CONTESTHALL_TEST_POSTGRES is not set")
	} else if server == "" {
		t.Skip("set CONTESTHALL_TEST_POSTGRES to a URL to test on PostgreSQL")
	}
	u, err := url.Parse(server)
	if err != nil {
		t.Fatal("CONTESTHALL_TEST_POSTGRES is not a URL")
	}
	schema := "test_" + store.NewID()
	if err := Exec(store.Options{URL: server}, "CREATE SCHEMA "+schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := Exec(store.Options{URL: server}, "DROP SCHEMA "+schema+" CASCADE"); err != nil {
			t.Error(err)
		}
	})
	query := u.Query()
	query.Set("search_path", schema)
	u.RawQuery = query.Encode()
	return u.String()
}

// Connect opens a database directly, without the store.
func Connect(o store.Options) (*sql.DB, error) {
	if o.URL != "" {
		return sql.Open("pgx", o.URL)
	}
	return sql.Open("sqlite", o.Dir+"/"+store.FileName)
}

// Exec runs SQL on a database directly, without the store.
func Exec(o store.Options, statement string) error {
	db, err := Connect(o)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.Exec(statement)
	return err
}

// Player returns the same player for the same name.
func Player(name string) store.Player {
	return store.Player{ID: uuid.NewMD5(uuid.Nil, []byte(name)), Name: name}
}

// Win returns a new win at merge that claims 20 points, five times a day.
func Win(p store.Player) store.Run {
	return store.Run{
		ID: store.NewID(), Player: p, Game: "merge", Board: "merge/256", Kind: store.FreePlay,
		Score: 1, Points: 2400, Duration: time.Minute, Won: true, Hash: "00ff", Replay: []byte{1, 0, 255},
		Claim: &store.Claim{Points: 20, DailyLimit: 5},
	}
}

// Contest returns a new Cool contest that the first player wins for 50 points and a ribbon.
// The others follow for 10 each, and a bot comes last.
func Contest(players ...store.Player) store.Contest {
	c := store.Contest{ID: store.NewID(), Hall: "main", Category: "cool", Rank: "normal", Game: "rhythm", Weight: 0.2}
	for i, p := range players {
		c.Standings = append(c.Standings, store.Standing{
			Name: p.Name, Player: p.ID, Place: i + 1, Partner: "fox", Appeal: float64(400 - 10*i), Votes: 1,
			Minigame: 0.5, GamePoints: 50, Total: float64(450 - 10*i), Points: 10,
		})
	}
	c.Standings[0].Points, c.Standings[0].Ribbon = 50, true
	bot := store.Standing{Name: "Pebble", Bot: true, Place: len(players) + 1, Appeal: 100, Total: 100}
	c.Standings = append(c.Standings, bot)
	return c
}

// Apply stores one change, with a new id unless it has one, and fails the test if it cannot.
func Apply(t testing.TB, s *store.Store, at time.Time, c store.Change) store.Outcome {
	t.Helper()
	if c.ID == "" {
		c.ID = store.NewID()
	}
	c.At = at
	outcomes, err := s.Apply(t.Context(), c)
	if err == nil {
		err = outcomes[0].Err
	}
	if err != nil {
		t.Fatal(err)
	}
	return outcomes[0]
}
