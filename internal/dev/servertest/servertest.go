// Package servertest runs a whole server on a fake clock, with strict test clients on in-memory connections.
package servertest

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/app/server"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// Rig is a test server in a folder of its own, inside a synctest bubble.
type Rig struct {
	*server.Server
	T *testing.T
	// Protocol is the version that players join with, unless their options name one.
	Protocol int
	// Options are used by the next Start.
	Options server.Options
	// ExpectErrors lets the log hold errors, which otherwise fail the test.
	ExpectErrors bool

	listener *testclient.Listener
	players  []*Player
	log      lockedBuffer
}

// Thorough reports whether to repeat scenarios over more versions, games and seeds, as the project's checks do.
func Thorough() bool { return os.Getenv("CONTESTHALL_TEST_ALL") != "" && !testing.Short() }

// Games are the games to repeat a scenario on: all of them, or with -short every fifth and the one with music.
func Games() minigames.List {
	var games minigames.List
	for i, game := range all.Games() {
		if !testing.Short() || i%5 == 0 || game.ID == "rhythm" {
			games = append(games, game)
		}
	}
	return games
}

// Run gives a scenario a [Rig] that it must Start. Afterwards it checks every client, stops
// the server, and fails if a goroutine is left.
func Run(t *testing.T, protocol int, config string, scenario func(*Rig)) {
	t.Helper()
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		r := &Rig{T: t, Protocol: protocol}
		r.Options = server.Options{
			Games: all.Games(), Config: filepath.Join(dir, "halls.yml"), Data: filepath.Join(dir, "data"),
			Log: &r.log, FakeClock: true, Seeds: seeds(t),
		}
		r.Write("halls.yml", config)
		defer r.finish()
		scenario(r)
	})
}

// seeds gives a test the same games each time. Any text in CONTESTHALL_TEST_SEED gives it others.
func seeds(t *testing.T) func() uint32 {
	var mu sync.Mutex
	source := minigames.NewRand(crc32.ChecksumIEEE([]byte(t.Name() + os.Getenv("CONTESTHALL_TEST_SEED"))))
	return func() uint32 {
		mu.Lock()
		defer mu.Unlock()
		return source.Uint32()
	}
}

// Write saves a file beside the config.
func (r *Rig) Write(name, content string) {
	r.T.Helper()
	path := filepath.Join(filepath.Dir(r.Options.Config), name)
	r.Must(os.MkdirAll(filepath.Dir(path), 0o755))
	r.Must(os.WriteFile(path, []byte(content), 0o644))
}

// Must ends the test on an error.
func (r *Rig) Must(err error) {
	r.T.Helper()
	if err != nil {
		r.T.Fatal(err)
	}
}

// Want fails the test unless a text has each of some words.
func (r *Rig) Want(text string, words ...string) {
	r.T.Helper()
	for _, wanted := range words {
		if !strings.Contains(text, wanted) {
			r.T.Errorf("want %q in:\n%s", wanted, text)
		}
	}
}

// WantNo fails the test if a text has any of some words.
func (r *Rig) WantNo(text string, words ...string) {
	r.T.Helper()
	for _, unwanted := range words {
		if strings.Contains(text, unwanted) {
			r.T.Errorf("want no %q in:\n%s", unwanted, text)
		}
	}
}

// Start starts the server.
func (r *Rig) Start() {
	r.T.Helper()
	r.listener = testclient.NewListener()
	r.Options.Listener = r.listener
	started, err := server.Start(r.Options)
	r.Must(err)
	r.Server = started
}

// Stop checks the clients, and shuts the server down as Ctrl-C would.
func (r *Rig) Stop() {
	r.T.Helper()
	synctest.Wait()
	for _, p := range r.players {
		if _, ended := p.Disconnected(); !ended {
			if err := p.Err(); err != nil {
				r.T.Errorf("%s: %v", p.Name, err)
			}
		}
	}
	if r.Server != nil {
		if err := r.Close(); err != nil {
			r.T.Error(err)
		}
	}
	for _, p := range r.players {
		p.Close()
	}
	r.Server, r.players = nil, nil
}

func (r *Rig) finish() {
	r.Stop()
	if !r.ExpectErrors && strings.Contains(r.Log(), "level=ERROR") {
		r.T.Error("the server logged an error")
	}
	if r.T.Failed() {
		r.T.Log(r.Log())
	}
}

// Pass steps the fake clock, and lets everything that was due finish: the clock goes on to the next nanosecond only
// when all goroutines wait. Unlike synctest.Wait, it may be called by several at once, and does not stand in for a
// lock.
func (r *Rig) Pass(d time.Duration) { <-time.After(max(d, 0) + time.Nanosecond) }

// Log is all that the server has logged.
func (r *Rig) Log() string { return r.log.String() }

// Console runs a console command and returns its replies.
func (r *Rig) Console(line string) string {
	var replies lockedBuffer
	r.Command(line, func(reply string) { fmt.Fprintln(&replies, reply) })
	r.Pass(settleTime)
	return replies.String()
}

// History reads the stored contests and runs, newest first, as the command line would.
func (r *Rig) History() store.History {
	r.T.Helper()
	records := r.openStore()
	defer records.Close()
	history, err := records.History(r.T.Context(), uuid.Nil, store.Page{Limit: store.MaxPage})
	r.Must(err)
	return history
}

// Contest reads a stored contest with its turns.
func (r *Rig) Contest(id string) store.Contest {
	r.T.Helper()
	records := r.openStore()
	defer records.Close()
	stored, err := records.Contest(r.T.Context(), id)
	r.Must(err)
	return stored
}

// Source reads what a run was played in.
func (r *Rig) Source(run store.RunSummary) store.Source {
	r.T.Helper()
	records := r.openStore()
	defer records.Close()
	source, err := records.RunSource(r.T.Context(), run)
	r.Must(err)
	return source
}

// BoardLabel reads the stored label of a leaderboard.
func (r *Rig) BoardLabel(key string) string {
	r.T.Helper()
	records := r.openStore()
	defer records.Close()
	board, err := records.Board(r.T.Context(), key)
	r.Must(err)
	return board.Label
}

func (r *Rig) openStore() *store.Store {
	r.T.Helper()
	r.Pass(settleTime)
	records, err := store.Open(r.T.Context(), store.Options{Dir: r.Options.Data, ReadOnly: true})
	r.Must(err)
	return records
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
