package server

import (
	"cmp"
	"errors"
	"fmt"
	"net"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/gateway/auth"
	"github.com/contesthall/contesthall/internal/mc/text"
)

const hasJoinedPath = "/session/minecraft/hasJoined"

// address is the command line's, or else the config's.
func (s *Server) address() string {
	host, port, _ := net.SplitHostPort(cmp.Or(s.options.Listen, s.started.Config.Server.Listen))
	return net.JoinHostPort(host, cmp.Or(s.options.Port, port))
}

func isLoopback(address string) bool { return auth.Auto.Resolve(address) == auth.Offline }

func (s *Server) authMode() auth.Mode {
	if s.options.Demo {
		return auth.Offline
	}
	server := &s.started.Config.Server
	if auth.Mode(server.Auth) == auth.Auto && len(server.ProxyProtocol) > 0 {
		return auth.Online // The proxy makes even loopback public.
	}
	return auth.Mode(server.Auth).Resolve(s.address())
}

// authenticated reports whether players' UUIDs come from Mojang or a proxy.
func (s *Server) authenticated() bool { return s.authMode() != auth.Offline }

func (s *Server) listen() (err error) {
	address := s.address()
	if s.options.Demo && !isLoopback(address) {
		return fmt.Errorf("--demo makes everyone an admin, so it cannot listen on %s; add --listen 127.0.0.1", address)
	}
	if s.options.Demo && len(s.started.Config.Server.ProxyProtocol) > 0 {
		return errors.New("--demo makes everyone an admin, so it allows no proxy; remove server.proxy-protocol")
	}
	if s.listener = s.options.Listener; s.listener == nil {
		if s.listener, err = listenTCP(address, "--port, --listen or server.listen"); err != nil {
			return err
		}
	}
	s.onClose(func() { s.listener.Close() })
	if !s.authenticated() && !isLoopback(address) {
		s.log.Warn("auth is offline: anyone who can reach this address can join under any name, an admin's too",
			"listen", address)
	}
	return nil
}

// listenTCP names, in its error, the setting that chooses the address.
func listenTCP(address, setting string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s (%w); stop whatever is using it, or choose another address with %s",
			address, cause.Err, setting)
	}
	return listener, err
}

func (s *Server) openGateway() error {
	server, limits := s.started.Config.Server, s.options.Limits
	limits.PerAddress = server.ConnectionsPerAddress
	g, err := gateway.New(gateway.Options{
		Auth: s.authMode(), Secret: []byte(server.VelocitySecret), ProxyProtocol: server.ProxyProtocol,
		Session:  auth.SessionServer{URL: server.SessionServer + hasJoinedPath},
		Versions: s.versions, Logger: s.log, Limits: limits,
		Status: s.status, Admit: s.venue.Admit, Join: s.venue.Join, Say: s.say, Headroom: s.meter.Headroom,
	})
	if err != nil {
		return err
	}
	served := make(chan error, 1)
	go func() {
		err := g.Serve(s.listener)
		if err != nil {
			s.log.Error("no more players can connect", "error", err)
			s.stop()
		}
		served <- err
	}()
	s.closers = append(s.closers, func() error {
		s.venue.Stopping()
		g.Close()
		return <-served
	})
	s.log.Info("listening", "address", s.Addr().String(), "auth", s.authMode(), "store", s.store.String())
	return nil
}

func (s *Server) status() gateway.Status {
	server := s.venue.Content().Config.Server
	return gateway.Status{
		MOTD: text.Styled(server.MOTD), Online: s.venue.Online(), Max: server.MaxPlayers, Icon: server.Icon,
	}
}

func (s *Server) say(locale, key string, pairs ...string) text.Text {
	var args []lang.Arg
	for i := 0; i+1 < len(pairs); i += 2 {
		args = append(args, lang.String(pairs[i], pairs[i+1]))
	}
	return s.venue.Content().Messages.For(locale).Say(key, args...)
}
