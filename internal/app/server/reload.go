package server

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/internal/venue/admin"
)

// saveSettles is how long after the last change to a file it is read, since editors save in several steps.
const saveSettles = 400 * time.Millisecond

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

// watch reloads when a file that the config is read from is saved. It watches folders, since
// many editors save by replacing the file.
func (s *Server) watch() error {
	if !s.started.Config.Server.Watch {
		return nil
	}
	dir := filepath.Dir(s.options.Config)
	messages := filepath.Join(dir, "messages")
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		s.onClose(func() { watcher.Close() })
		err = watcher.Add(dir)
	}
	if err != nil {
		return fmt.Errorf("cannot watch %s (%w); set server.watch to false", dir, err)
	}
	_ = watcher.Add(messages) // It need not exist.
	matters := func(path string) bool {
		if path = filepath.Clean(path); path == messages {
			_ = watcher.Add(messages) // It may have been removed, not made.
			return true
		}
		spells := func(wanted string) bool { return yamlread.Spells(filepath.Base(path), wanted) }
		stem, _, _ := strings.Cut(strings.ToLower(filepath.Base(path)), ".")
		return path == filepath.Clean(s.options.Config) ||
			slices.ContainsFunc([]string{"moves.yml", "words.txt", "server-icon.png"}, spells) ||
			strings.EqualFold(filepath.Ext(path), ".schem") || filepath.Dir(path) == messages && spells(stem+".yml")
	}
	var watching sync.WaitGroup
	watching.Go(func() { s.reloadOnSave(watcher, matters) })
	s.onClose(func() {
		watcher.Close()
		watching.Wait()
	})
	return nil
}

func (s *Server) reloadOnSave(watcher *fsnotify.Watcher, matters func(path string) bool) {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-watcher.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && matters(event.Name) {
				settled = time.After(saveSettles)
			}
		case err, open := <-watcher.Errors:
			if open {
				s.log.Warn("a change to the config may have been missed", "error", err)
			}
		case <-settled:
			s.Reload()
		}
	}
}
