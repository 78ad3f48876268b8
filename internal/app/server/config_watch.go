package server

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// saveSettles is how long after the last change to a file it is read, since editors save in several steps.
const saveSettles = 400 * time.Millisecond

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
