// Package tournament holds a server's tournaments: registration, the stored log of results, prizes and /tournament.
// The pairing is in package series, and package runner plays the matches.
package tournament

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	// maxAtOnce is the most tournaments that one server runs.
	maxAtOnce = 9
	// keptEnded is how many that have ended can still be looked at.
	keptEnded = 3
)

// Errors of [Manager.Open].
var (
	ErrNotLoaded = errors.New("the database has not yet been read")
	ErrTooMany   = errors.New("too many tournaments are on")
)

// Manager runs one server's tournaments. Any goroutine may call its exported methods, and only Open waits.
type Manager struct {
	env       *room.Env
	directory *directory.Directory
	// process tells this run of the server from all others.
	process string
	stop    context.CancelFunc

	// mu guards the rest, and every tournament. It is never held while waiting for the database.
	mu sync.Mutex
	// active and ended are oldest first.
	active, ended []*tournament
	// elsewhere are those that the database says another server runs. loaded says that it has been asked.
	elsewhere []*remote
	loaded    bool
}

// New starts a manager, which takes up the tournaments that were interrupted. The caller must Close it.
func New(env *room.Env, dir *directory.Directory) *Manager {
	ctx, stop := context.WithCancel(context.Background())
	m := &Manager{env: env, directory: dir, process: store.NewID(), stop: stop}
	env.Running.Go(func() { m.run(ctx) })
	return m
}

// Close leaves the tournaments as they are stored, for the next start, and takes no more results. It may be repeated.
func (m *Manager) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, t := range m.active {
		t.dropped = true
	}
	m.stop()
}

func (m *Manager) run(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for seconds := 0; ; seconds++ {
		if !m.loaded || m.env.Storage.Shared() && seconds%pollSeconds == 0 { // Only this goroutine sets loaded.
			m.poll()
		}
		for _, t := range m.advance() {
			ratings := m.ratings(t)
			m.locked(func() { t.start(ratings) })
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func (m *Manager) locked(task func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	task()
}

// advance follows the time, and returns the tournaments that are due to start.
func (m *Manager) advance() (due []*tournament) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, t := range slices.Clone(m.active) {
		t.awaitReturn()
		if t.remind(); t.due() {
			due = append(due, t)
		}
	}
	return due
}

// ratings are by UUID. They are nil for a draw by lot, which is also what happens while the database is away.
func (m *Manager) ratings(t *tournament) map[uuid.UUID]int {
	if t.rules.Seeding != "rating" {
		return nil
	}
	var ids []uuid.UUID
	m.locked(func() {
		for _, e := range t.Entrants {
			ids = append(ids, e.Player.ID)
		}
	})
	ratings, err := await(m.env, func(ctx context.Context, s *store.Store) (map[uuid.UUID]int, error) {
		return s.Ratings(ctx, ids)
	})
	if err != nil {
		m.env.Log.Warn("ratings could not be read, so a tournament is seeded by lot", "error", err)
		return nil
	}
	return ratings
}

// await waits for the database, so it is not for a room's goroutine.
func await[T any](env *room.Env, query command.Query[T]) (answer T, err error) {
	answered := make(chan error, 1)
	if err := queue.Read(env.Storage, query, func(got T, err error) {
		answer = got
		answered <- err
	}); err != nil {
		return answer, err
	}
	err = <-answered
	return answer, err
}

// Open announces a tournament and takes entries until it starts. It does nothing for an id that has been opened before,
// on any server. It waits for the database.
func (m *Manager) Open(id string, rules config.Tournament, starts time.Time) error {
	_, err := await(m.env, func(ctx context.Context, s *store.Store) (store.Tournament, error) {
		return s.Tournament(ctx, id)
	})
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if slices.ContainsFunc(m.all(), func(t *tournament) bool { return t.ID == id }) {
		return nil
	}
	_, err = m.open(id, rules, starts)
	return err
}

func (m *Manager) open(id string, rules config.Tournament, starts time.Time) (*tournament, error) {
	if !m.loaded {
		return nil, ErrNotLoaded
	}
	if len(m.active) >= maxAtOnce {
		return nil, ErrTooMany
	}
	encoded, err := json.Marshal(rules)
	if err != nil {
		return nil, err
	}
	t := &tournament{manager: m, rules: rules, Tournament: store.Tournament{
		ID: id, Name: m.freeName(rules.ID), Rules: encoded, Seed: m.env.Seeds.Next(), State: store.Registering,
		Starts: starts, Host: m.host(),
	}}
	t.reminded = time.Until(starts) < 2*reminder
	m.active = append(m.active, t)
	t.save(t.header(), nil)
	m.env.Log.Info("tournament opened", "tournament", t.Name, "id", id, "starts", starts)
	m.tellEveryone(t.invitation)
	return t, nil
}

func (m *Manager) host() store.Host {
	return store.Host{Process: m.process, Name: m.env.Content().Config.Server.Name}
}

// freeName is a name or, while a tournament of that name is on, the name with a number.
func (m *Manager) freeName(wanted string) string {
	taken := names(m.active)
	for _, r := range m.elsewhere {
		taken = append(taken, r.Name)
	}
	for name, n := wanted, 2; ; name, n = wanted+"-"+strconv.Itoa(n), n+1 {
		if _, found := suggest.Exact(name, taken); !found {
			return name
		}
	}
}

func names(tournaments []*tournament) (all []string) {
	for _, t := range tournaments {
		all = append(all, t.Name)
	}
	return all
}

// all has those that are on, and then those that have ended, latest first.
func (m *Manager) all() []*tournament {
	all := slices.Concat(m.active, m.ended)
	slices.Reverse(all[len(m.active):])
	return all
}

// playing returns the tournament that a player is still in, or nil. There is at most one.
func (m *Manager) playing(id uuid.UUID) *tournament {
	for _, t := range m.active {
		if e, entered := t.entrant(id); entered && t.stillIn(e) {
			return t
		}
	}
	return nil
}

// drop stops running a tournament.
func (m *Manager) drop(t *tournament) {
	m.active = slices.DeleteFunc(m.active, func(other *tournament) bool { return other == t })
	if t.dropped = true; t.runner != nil {
		t.runner.Stop(nil)
	}
}

// Greet tells a player who has just logged in of their tournament, or of those that they can join.
func (m *Manager) Greet(p *room.Player) {
	m.tell(p, func(p *room.Player) {
		if t := m.playing(p.UUID()); t != nil {
			p.Chat(t.next(p))
			return
		}
		for _, t := range m.active {
			if t.State == store.Registering {
				t.invitation(p)
			}
		}
		for _, r := range m.elsewhere {
			if m.env.Storage.Shared() && r.has(p.UUID()) {
				p.Chat(r.where(p.Language))
			}
		}
	})
}

// tell runs a task soon, in a player's room and under the lock. The player may be nil.
func (m *Manager) tell(p *room.Player, task func(*room.Player)) {
	if p != nil {
		p.PostInRoom(func() { m.locked(func() { task(p) }) })
	}
}

func (m *Manager) tellEveryone(task func(*room.Player)) {
	for _, p := range m.directory.Players() {
		m.tell(p, task)
	}
}
