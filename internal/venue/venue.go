// Package venue is the running venue: copies of the lobby and of each hall, and the people in them.
//
// Each copy is a room with one goroutine, which owns its guests and does no blocking I/O.
// Other goroutines reach a room or a guest only by posting it a task. The desk, under its lock,
// knows who is online and which rooms are open.
package venue

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/tick"
	station "github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// Options wire a venue into a server.
type Options struct {
	Programme *content.Snapshot
	Library   *music.Library
	Keeper    *queue.Queue
	// Positions are the halls' stored counters for sequential selection.
	Positions map[string]int
	Clock     *tick.Clock
	Meter     *tick.Meter
	Log       *slog.Logger
	// Online says that players' UUIDs are vouched for, by Mojang or by a proxy.
	Online bool
	// Demo makes everyone an admin, and labels points as demo points.
	Demo bool
	// Reload reads the config again and returns what to tell the admin. It may wait for the disk.
	Reload func() Reloaded
	// Stop asks the server to shut down, without waiting.
	Stop func()
}

// Reloaded is the outcome of reading the config again. With any faults, nothing has changed.
type Reloaded struct {
	Faults, Warnings []string
	// NeedRestart names the changed keys that are not in force yet.
	NeedRestart []string
}

// Venue is everything that players do on one server. Its methods may be called from any goroutine.
type Venue struct {
	options   Options
	keeper    *queue.Queue
	log       *slog.Logger
	programme atomic.Pointer[content.Snapshot]
	door      sync.Mutex
	desk      desk
	rota      tick.Scheduler
	sheets    station.Sheets
	commands  map[command.Access]command.Set[*caller]
	// work counts the rooms and the background jobs.
	work sync.WaitGroup
}

// New opens a venue. It has no goroutine until someone joins.
func New(options Options) *Venue {
	v := &Venue{options: options, keeper: options.Keeper, log: options.Log, commands: map[command.Access]command.Set[*caller]{}}
	v.programme.Store(options.Programme)
	v.desk.open(v, options.Positions)
	for _, access := range []command.Access{command.Players, command.Players | command.Admins, command.Console} {
		v.commands[access] = allCommands().For(access)
	}
	return v
}

// Apply puts a new programme in force. Contests and games that are running finish under their old one.
func (v *Venue) Apply(next *content.Snapshot) {
	v.programme.Store(next)
	for _, g := range v.desk.everyone() {
		g.post(g.refresh)
	}
	v.desk.callQueue()
}

// Close waits for the rooms to empty and end. Close the players' connections first.
func (v *Venue) Close() {
	v.desk.close()
	v.work.Wait()
}

// inBackground runs a job that may wait for the disk.
func (v *Venue) inBackground(job func()) {
	v.work.Go(func() {
		defer func() {
			if fault := recover(); fault != nil {
				v.log.Error("a background job failed", "panic", fault, "stack", string(debug.Stack()))
			}
		}()
		job()
	})
}

// freshSeed is for one run or contest.
func freshSeed() uint32 {
	var seed [4]byte
	_, _ = rand.Read(seed[:]) // It never fails.
	return binary.BigEndian.Uint32(seed[:])
}

// query is a question for the store, asked on one of the keeper's goroutines.
type query[T any] = func(context.Context, *store.Store) (T, error)
