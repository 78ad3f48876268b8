package server

import (
	"errors"
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/venue/admin"
)

// Reload reads the config again, and tells the log and the admins who are online how that went.
func (s *Server) Reload() { s.venue.TellAdmins(s.reload()) }

// ReloadSoon is Reload without waiting, so that the caller can still stop the server.
func (s *Server) ReloadSoon() { s.venue.Background(s.Reload) }

// reload is all or nothing.
func (s *Server) reload() admin.Reloaded {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	var loaded *content.Snapshot
	var warnings config.Faults
	err := s.unlessClosing(func() (err error) {
		loaded, warnings, err = s.loader.Load()
		return err
	})
	if errors.Is(err, errClosing) {
		return admin.Reloaded{Faults: []string{err.Error()}}
	}
	outcome := admin.Reloaded{Warnings: lines(warnings)}
	for _, warning := range outcome.Warnings {
		s.log.Warn("config", "warning", warning)
	}
	if err != nil {
		outcome.Faults = []string{err.Error()}
		if faults, ok := errors.AsType[config.Faults](err); ok {
			outcome.Faults = lines(faults)
		}
		for _, fault := range outcome.Faults {
			s.log.Error("config", "fault", fault)
		}
		s.log.Error("the config was not reloaded, and the old one is still in force")
		return outcome
	}
	s.level.Set(loaded.Config.Server.Log.Level)
	s.queue.SetRetention(loaded.Config.Storage.ReplayRetention)
	if !s.options.Demo {
		s.sender.SetTargets(rewardTargets(loaded))
	}
	s.venue.SetContent(loaded)
	_ = s.saveOverrides() // The config may have come to agree with one. A failure is logged.
	s.log.Info("the config was reloaded")
	if outcome.NeedRestart = config.NeedsRestart(s.started.Config, loaded.Config); len(outcome.NeedRestart) > 0 {
		s.log.Warn("some changes need a restart", "keys", strings.Join(outcome.NeedRestart, ", "))
	}
	return outcome
}

var errClosing = errors.New("the server is stopping")

// unlessClosing runs a use of the loader, which may read many songs and builds. Close does not wait for it: it then
// ends by itself, and what it sets must not be read.
func (s *Server) unlessClosing(load func() error) error {
	if s.closing.Err() != nil {
		return errClosing
	}
	loaded := make(chan error, 1)
	go func() {
		defer func() {
			if value := recover(); value != nil {
				loaded <- fmt.Errorf("reading the config failed: %v", value)
			}
		}()
		loaded <- load()
	}()
	select {
	case err := <-loaded:
		return err
	case <-s.closing.Done():
		return errClosing
	}
}

func lines(faults config.Faults) []string {
	var all []string
	for _, fault := range faults {
		all = append(all, fault.String())
	}
	return all
}

// mark writes a position into the config, and puts it in force.
func (s *Server) mark(asked content.Mark) (written content.Mark, outcome admin.Reloaded, err error) {
	if s.options.Demo {
		return asked, outcome, errors.New("a demo writes nothing to disk")
	}
	s.reloading.Lock()
	if err = errClosing; s.closing.Err() == nil {
		written, err = s.loader.Mark(asked)
	}
	s.reloading.Unlock()
	if err != nil {
		return written, outcome, err
	}
	return written, s.reload(), nil
}
