package server

import (
	"context"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/diskspace"
)

const storageCheckEvery = 5 * time.Second

// storageAlerts is what the log and the admins were last told of the database and the disk.
type storageAlerts struct{ lost, low, full bool }

// watchStorage starts the checks and the backups.
func (s *Server) watchStorage() error {
	if s.options.Demo {
		return nil
	}
	var running sync.WaitGroup
	s.checkDisk()
	running.Go(func() {
		ticker := time.NewTicker(storageCheckEvery)
		defer ticker.Stop()
		for {
			select {
			case <-s.closing.Done():
				return
			case <-ticker.C:
				s.checkDatabase(s.closing)
				s.checkDisk()
			}
		}
	})
	if !s.store.Shared() {
		running.Go(func() { s.backUpWhenDue(s.closing) })
	}
	s.onClose(running.Wait)
	return nil
}

func (s *Server) checkDatabase(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, storageCheckEvery)
	defer cancel()
	err := s.store.Check(ctx)
	if s.alerts.lost == (err != nil) {
		return
	}
	if s.alerts.lost = err != nil; s.alerts.lost {
		s.log.Error("the database is lost, and new results are held as pending; stop the server, "+
			"and its next start will say how to restore it", "database", s.store.String(), "error", err)
	}
	s.venue.SetAlert("alert.lost", s.alerts.lost)
	if !s.alerts.lost || s.store.Shared() {
		return
	}
	if path, err := s.backupFolder(s.venue.Content().Config, true).Rescue(s.store, time.Now()); err != nil {
		s.log.Error("the lost database could not be saved again", "error", err)
	} else {
		s.log.Warn("the lost database was saved again, with every result", "backup", path)
	}
}

func (s *Server) checkDisk() {
	const margin = 16 << 20 // so that hovering at the limit warns once
	free := s.queue.CheckFolder(s.venue.Online())
	low, full := free < diskspace.Low || s.alerts.low && free < diskspace.Low+margin, s.queue.Status().Full
	if low && !s.alerts.low {
		s.log.Warn("the disk is nearly full; games will stop when it is",
			"folder", s.options.Data, "free_mib", free>>20)
	}
	if full && !s.alerts.full {
		s.log.Error("there is no room for results, so no game or purchase begins", "folder", s.options.Data)
	} else if s.alerts.full && !full {
		s.log.Info("there is room for results again")
		s.venue.ServeQueue()
	}
	s.alerts.low, s.alerts.full = low, full
	s.venue.SetAlert("alert.disk-low", low && !full, lang.Int("megabytes", free>>20))
	s.venue.SetAlert("alert.disk-full", full)
	s.restoreOverrides()
}
