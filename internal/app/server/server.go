// Package server wires the config, the store, the venue and the gateway into one running server.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/timer"
	"github.com/contesthall/contesthall/internal/storage/diskspace"
	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/minigames"
)

// Options are what the command line decides.
type Options struct {
	Games minigames.List
	// Config is the path of halls.yml. If it is optional, the built-in example stands in while it is missing.
	Config         string
	ConfigOptional bool
	// Listen, if set, is a host:port that replaces the config's. Port, if set, replaces the port of either.
	Listen, Port string
	// Data is the folder for SQLite and the spool.
	Data string
	// Demo keeps everything in memory, makes everyone an admin, and calls nothing outside.
	Demo bool
	Log  io.Writer

	// Tests may give the listeners, the limits, the meter, the seeds and a disk's free space.
	Listener, WebListener net.Listener
	Limits                gateway.Limits
	Meter                 *tick.Meter
	Seeds                 func() uint32
	FreeSpace             func(dir string) int64
	// FakeClock is for a synctest bubble, whose time the kernel's timers do not follow.
	FakeClock bool
}

// Server is a running contesthall.
type Server struct {
	options  Options
	log      *slog.Logger
	level    slog.LevelVar
	versions *protocol.Versions
	listener net.Listener
	meter    *tick.Meter
	store    *store.Store
	queue    *queue.Queue
	events   *events.Bus
	sender   *rewards.Sender
	venue    *venue.Venue

	alerts storageAlerts

	// reloading guards the loader.
	reloading sync.Mutex
	loader    *content.Loader
	// started is the content at start, against which a reload finds the keys that need a restart.
	// The content in force is the venue's.
	started *content.Snapshot

	// savingOverrides guards savedOverrides, which is what their file holds.
	savingOverrides sync.Mutex
	savedOverrides  directory.Overrides

	stopping chan struct{}
	stop     func()
	// closing ends as Close begins.
	closing      context.Context
	beginClosing func()
	// closers undo the start, last first.
	closers []func() error
}

// Start returns once the server is listening. Its error is one message fit to show the owner.
func Start(options Options) (*Server, error) {
	s := &Server{
		options: options, meter: cmp.Or(options.Meter, new(tick.Meter)), versions: protocol.NewVersions(),
		stopping: make(chan struct{}),
	}
	s.stop = sync.OnceFunc(func() { close(s.stopping) })
	s.closing, s.beginClosing = context.WithCancel(context.Background())
	if options.FreeSpace == nil {
		s.options.FreeSpace = diskspace.Free
	}
	for _, step := range []func() error{
		s.load, s.listen, s.openStore, s.openVenue, s.watchStorage, s.watch, s.openWeb, s.openGateway,
	} {
		if err := step(); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

func (s *Server) onClose(undo func()) {
	s.closers = append(s.closers, func() error { undo(); return nil })
}

func (s *Server) load() (err error) {
	s.loader, err = content.NewLoader(s.options.Config, s.options.ConfigOptional, s.options.Games, s.versions)
	if err != nil {
		return err
	}
	s.loader.Permissions = venue.PermissionNames()
	loaded, warnings, err := s.loader.Load()
	if err != nil {
		return err
	}
	s.started = loaded
	s.level.Set(s.started.Config.Server.Log.Level)
	out, handling := cmp.Or(s.options.Log, io.Discard), &slog.HandlerOptions{Level: &s.level}
	if s.log = slog.New(slog.NewTextHandler(out, handling)); s.started.Config.Server.Log.Format == "json" {
		s.log = slog.New(slog.NewJSONHandler(out, handling))
	}
	for _, warning := range warnings {
		s.log.Warn("config", "warning", warning.String())
	}
	return nil
}

func (s *Server) openVenue() error {
	if err := s.loadOverrides(); err != nil {
		return err
	}
	const positionsTimeout = 3 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), positionsTimeout)
	defer cancel()
	positions, err := s.store.Positions(ctx)
	if err != nil {
		s.log.Warn("halls with sequential selection start from their first game", "error", err)
	}
	clock := tick.NewClock(s.newTimer())
	s.onClose(clock.Close)
	s.venue = venue.New(venue.Options{
		Content: s.started, Library: s.loader.Library(), Storage: s.queue, Positions: positions, Clock: clock,
		Meter: s.meter, Log: s.log, Overrides: s.savedOverrides, SaveOverrides: s.saveOverrides, Mark: s.mark,
		Authenticated: s.authenticated(), Demo: s.options.Demo, Reload: s.reload, Stop: s.stop, Store: s.store,
		Seeds: s.options.Seeds,
	})
	s.onClose(s.venue.Close)
	_ = s.saveOverrides() // The config may have come to agree with one. A failure is logged.
	return nil
}

func (s *Server) newTimer() timer.Timer {
	if s.options.FakeClock {
		return timer.NewGo()
	}
	return timer.NewKernel()
}

// Addr is where players connect.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Command runs a console line. Replies may come after it returns, on other goroutines.
func (s *Server) Command(line string, reply func(string)) { s.venue.Command(line, reply) }

// Complete lists what can replace a console line from an index on.
func (s *Server) Complete(line string) (from int, matches []string) { return s.venue.Complete(line) }

// Live describes the halls and their contests as they are now.
func (s *Server) Live() directory.VenueStatus { return s.venue.Live() }

// Subscribe calls handle with each result once it is stored. See [events.Bus.Subscribe].
func (s *Server) Subscribe(handle func(events.Event)) (cancel func()) {
	return s.events.Subscribe(handle)
}

// Stopping is closed when an admin asks the server to stop.
func (s *Server) Stopping() <-chan struct{} { return s.stopping }

// Close sends the players away, keeps what they had earned, and ends every goroutine.
func (s *Server) Close() error {
	s.beginClosing()
	var faults []error
	for _, undo := range slices.Backward(s.closers) {
		faults = append(faults, undo())
	}
	s.closers = nil
	if err := errors.Join(faults...); err != nil {
		return fmt.Errorf("shutting down: %w", err)
	}
	return nil
}
