package server

import (
	"context"
	"path/filepath"
	"time"

	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames"
)

// openTimeout bounds the wait for the database at start.
const openTimeout = 30 * time.Second

func (s *Server) openStore() (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), openTimeout)
	defer cancel()
	dir := s.options.Data
	if s.options.Demo {
		dir = ""
	}
	database := store.Options{
		Memory: s.options.Demo, URL: string(s.started.Config.Storage.URL), Dir: dir, AllowAway: true,
		Calendar: store.Calendar{Zone: s.started.Config.Server.TimeZone}, Refile: true, Guard: true,
	}
	for _, game := range s.started.Games {
		if game.Family == minigames.Arcade {
			database.ArcadeGames = append(database.ArcadeGames, game.ID)
		}
	}
	isNew := !s.options.Demo && database.URL == "" && !exists(filepath.Join(dir, store.FileName))
	if s.store, err = store.Open(ctx, database); err != nil {
		return s.explainRefusal(err)
	}
	s.closers = append(s.closers, s.store.Close)
	s.onClose(func() {
		if s.venue != nil && !s.store.Shared() { // Closing the files would lose a database that has just been deleted.
			s.checkDatabase(context.Background())
		}
	})
	if isNew {
		s.warnOfOtherBackups()
	}
	if backup := s.store.MigrationBackup(); backup != "" {
		s.log.Info("migrated the database, after a backup", "backup", backup)
	}
	s.sender = rewards.NewSender(s.store, rewards.Options{Log: s.log})
	s.onClose(s.sender.Close)
	if !s.options.Demo {
		s.sender.SetTargets(rewardTargets(s.started))
	}
	s.events = events.NewBus(s.log)
	s.onClose(s.events.Close)
	s.events.Subscribe(func(events.Event) { s.sender.Wake() })
	writes := queue.Options{Dir: dir, Log: s.log, Publish: s.events.Publish, FreeSpace: s.options.FreeSpace}
	if s.queue, err = queue.Open(s.store, writes); err != nil {
		return err
	}
	s.closers = append(s.closers, s.queue.Close)
	s.queue.SetRetention(s.started.Config.Storage.ReplayRetention)
	s.warnOfDataLeftBehind()
	return nil
}

// warnOfDataLeftBehind warns only while migrate can still be used, which is until the first player joins.
func (s *Server) warnOfDataLeftBehind() {
	file := filepath.Join(s.options.Data, store.FileName)
	if !exists(file) || s.options.Demo || s.started.Config.Storage.URL == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if empty, err := s.store.Empty(ctx); err == nil && empty {
		s.log.Warn("PostgreSQL is empty, and the SQLite file is no longer used; "+
			"to keep its results, stop before anyone joins and run `contesthall migrate`", "file", file)
	}
}
