package hall

import (
	"cmp"
	"context"
	"io"
	"net"
	"os"

	"github.com/contesthall/contesthall/internal/app/console"
	"github.com/contesthall/contesthall/internal/app/server"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// Options say which server to start. The zero value is what `contesthall` alone would run.
type Options struct {
	// Config is the path of halls.yml. If it is empty, halls.yml in the working directory is used, or the built-in
	// example if there is none.
	Config string
	// Data is the folder for the database. By default it is "data".
	Data string
	// Listen is a host:port that replaces the config's server.listen. With port 0 the system picks one.
	Listen string
	// Games are the games on offer. By default they are [all.Games].
	Games minigames.List
	// Log takes the server's log. By default it is standard error. The server never waits for it.
	Log io.Writer
}

// Server is a running contesthall. Its methods may be called from any goroutine. A process may run several.
type Server struct {
	inner *server.Server
	stop  context.CancelFunc
	done  chan struct{}
	// err is set before done is closed.
	err error
}

// Start returns once the server is listening. It runs until ctx ends, until Close, or until an admin types /stop.
// Unlike [Main], it reads no console and handles no signals.
func Start(ctx context.Context, options Options) (*Server, error) {
	if options.Games == nil {
		options.Games = all.Games()
	}
	if err := cmp.Or(ctx.Err(), checkGames(options.Games)); err != nil {
		return nil, err
	}
	log := console.NewAsyncWriter(cmp.Or[io.Writer](options.Log, os.Stderr))
	config, optional := content.Locate(options.Config)
	inner, err := server.Start(server.Options{
		Games: options.Games, Config: config, ConfigOptional: optional,
		Data: cmp.Or(options.Data, "data"), Listen: options.Listen, Log: log,
	})
	if err != nil {
		log.Close()
		return nil, err
	}
	ctx, stop := context.WithCancel(ctx)
	s := &Server{inner: inner, stop: stop, done: make(chan struct{})}
	go func() {
		defer close(s.done)
		defer log.Close()
		defer stop()
		select {
		case <-ctx.Done():
		case <-inner.Stopping():
		}
		s.err = inner.Close()
	}()
	return s, nil
}

// Addr is where players connect.
func (s *Server) Addr() net.Addr { return s.inner.Addr() }

// Subscribe calls handle with each result that is stored from now on, in order, until cancel is called or the server
// stops.
//
// Each subscriber has a goroutine of its own, so it may wait without delaying any game. If it panics, that is logged
// and it gets the next event. One that falls 10,000 events behind loses the newer ones. Events are not kept: results
// left pending by an earlier process may be stored before Start returns, and a crash may lose or repeat an event.
func (s *Server) Subscribe(handle func(Event)) (cancel func()) {
	return s.inner.Subscribe(func(event events.Event) {
		if public := publicEvent(event); public != nil {
			handle(public)
		}
	})
}

// Done is closed when the server has stopped, for whatever reason.
func (s *Server) Done() <-chan struct{} { return s.done }

// Close disconnects the players, stores what they have earned, and gives subscribers up to 5 s to finish. It may be
// called more than once, and returns the same error each time, which includes any that stopped the server.
func (s *Server) Close() error {
	s.stop()
	<-s.done
	return s.err
}
