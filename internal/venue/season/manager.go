// Package season starts and closes seasons, and has /season. The store keeps the standings and pays the prizes.
package season

import (
	"context"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	lookEvery     = 30 * time.Second
	waitingWrites = 1024
)

// Manager runs one server's part in the seasons. Its methods may be called from any goroutine, and only Close waits.
type Manager struct {
	env       *room.Env
	directory *directory.Directory
	store     *store.Store
	reloaded  chan struct{}
	writes    chan func(context.Context) error
	stop      context.CancelFunc
	running   sync.WaitGroup
}

// New starts a manager, which runs until Close.
func New(env *room.Env, directory *directory.Directory, s *store.Store) *Manager {
	ctx, stop := context.WithCancel(context.Background())
	m := &Manager{
		env: env, directory: directory, store: s, stop: stop,
		reloaded: make(chan struct{}, 1), writes: make(chan func(context.Context) error, waitingWrites),
	}
	m.running.Go(func() { m.run(ctx) })
	return m
}

// Close returns once nothing more will be stored.
func (m *Manager) Close() {
	m.stop()
	m.running.Wait()
}

// FollowConfig follows a reload.
func (m *Manager) FollowConfig() {
	select {
	case m.reloaded <- struct{}{}:
	default:
	}
}

// later has the manager's goroutine make a small write. One that is lost is made at the player's next login.
func (m *Manager) later(write func(context.Context) error) {
	select {
	case m.writes <- write:
	default:
	}
}

func (m *Manager) run(ctx context.Context) {
	rollover, started := Rollover{Store: m.store, Log: m.env.Log}, time.Now()
	look := time.NewTimer(0)
	defer look.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case write := <-m.writes:
			writing, cancel := context.WithTimeout(ctx, storeTimeout)
			_ = write(writing)
			cancel()
			continue
		case <-m.reloaded:
		case <-look.C:
		}
		// The write queue logs that the database is away.
		if closed, _ := rollover.Advance(ctx, m.env.Content().Config, time.Now(), time.Since(started)); closed {
			m.tellOnline(ctx)
		}
		look.Reset(lookEvery)
	}
}
