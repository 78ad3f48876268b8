package room

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/arena"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/venue/medals"
)

// openingsPerCore is how many rooms that wait their turn may open in a second, after the first openingBurst.
const openingsPerCore, openingBurst = 30, 4

func openingRate(headroom float64) rate.Limit {
	return rate.Limit(float64(openingsPerCore*runtime.GOMAXPROCS(0)) * headroom)
}

// Env is what all of a server's rooms share. Set its fields before the first room opens; after that, any goroutine
// may use it.
type Env struct {
	// Storage takes writes and lookups without waiting for the database.
	Storage *queue.Queue
	Clock   *tick.Clock
	Meter   *tick.Meter
	Log     *slog.Logger
	Seeds   Seeds
	// Authenticated says that Mojang or a proxy has checked the players' UUIDs.
	Authenticated bool
	// Demo makes everyone an admin, and labels points as demo points.
	Demo      bool
	Directory Directory
	Commands  Commands
	Chat      Chat
	Parties   Parties
	Defaults  Defaults
	Medals    *medals.Table
	// RunHeld is called once a run that is held for review has been stored. It does not wait.
	RunHeld func()
	// Running counts the rooms, the players and the background jobs.
	Running sync.WaitGroup

	// library reads the disk, so only background jobs are given it.
	library   *music.Library
	content   atomic.Pointer[content.Snapshot]
	roles     atomic.Pointer[RoleTable]
	scheduler tick.Scheduler
	openings  *rate.Limiter
	shapes    session.ShapePool
	scenes    arena.Scratch
	// closing keeps background jobs from being added to Running while Close waits for it.
	closing sync.RWMutex
	closed  bool
}

// Directory is told where players go. Every reserved slot ends in Arrived or Cancelled, and every Arrived in Departed.
type Directory interface {
	// ReserveLobby reserves a player's slot in a lobby, opening one if need be.
	ReserveLobby(*Player) Transfer
	Arrived(*Room)
	Cancelled(*Room)
	Departed(*Room)
	// Retire forgets an empty room and reports true, unless someone has a slot reserved there.
	Retire(*Room) bool
	// Disconnected forgets a player who has left the server.
	Disconnected(*Player)
}

// Commands runs what players type after a slash.
type Commands interface {
	Run(p *Player, line string)
	Suggest(p *Player, request protocol.Event)
	// Allows reports whether some rights have the permission for a line, with or without its slash.
	Allows(rights *Rights, line string) bool
	// Tree is the commands that a client with these rights is told of.
	Tree(*Rights) []protocol.CommandNode
}

// Chat decides which lines are sent, and to whom. Each method is for the goroutine of p's room.
type Chat interface {
	// MaySay reports whether a player's line may be sent, and otherwise tells them why not.
	MaySay(p *Player, words string) bool
	// TellIfMuted reports whether a player is muted, and if so tells them.
	TellIfMuted(p *Player) bool
	// Ignores reports whether a player does not want another's lines.
	Ignores(p, from *Player) bool
}

// NewEnv starts with the content in force, the songs, and the server's own permissions.
func NewEnv(snapshot *content.Snapshot, library *music.Library, defaults Defaults) *Env {
	env := &Env{library: library, Defaults: defaults, Medals: medals.NewTable(snapshot.Games)}
	env.openings = rate.NewLimiter(openingRate(1), openingBurst)
	env.SetContent(snapshot)
	return env
}

// Content is the snapshot in force now.
func (e *Env) Content() *content.Snapshot { return e.content.Load() }

// SetContent puts a reloaded snapshot in force.
func (e *Env) SetContent(snapshot *content.Snapshot) {
	e.roles.Store(newRoleTable(e.Defaults, snapshot.Config))
	e.content.Store(snapshot)
}

// Roles are those of the snapshot in force now.
func (e *Env) Roles() *RoleTable { return e.roles.Load() }

// Background runs a job that may wait for the disk on a goroutine of its own, and logs its panic. After Close it
// does nothing. Any goroutine may call it.
func (e *Env) Background(job func(*music.Library)) {
	e.closing.RLock()
	defer e.closing.RUnlock()
	if e.closed {
		return
	}
	e.Running.Go(func() {
		defer func() {
			if value := recover(); value != nil {
				e.Log.Error("a background job failed", "panic", value, "stack", string(debug.Stack()))
			}
		}()
		job(e.library)
	})
}

// Close waits for all that is Running.
func (e *Env) Close() {
	e.closing.Lock()
	e.closed = true
	e.closing.Unlock()
	e.Running.Wait()
}

// Load runs load in the background, and gives its answer to done through post: a room's Post, or a player's
// PostInRoom. If load panics, done gets an error.
func Load[T any](env *Env, post func(func()), load func(*music.Library) (T, error), done func(T, error)) {
	env.Background(func(library *music.Library) {
		var loaded T
		err := errors.New("the server failed; its log has the details")
		defer post(func() { done(loaded, err) })
		loaded, err = load(library)
	})
}

// Seeds is where all of a venue's chance comes from. It is nil except in tests, which must go the same way each time.
type Seeds func() uint32

// Next is a seed for one run, contest or draw, which no player can foresee. Any goroutine may call it.
func (s Seeds) Next() uint32 {
	if s != nil {
		return s()
	}
	var seed [4]byte
	_, _ = rand.Read(seed[:]) // It never fails.
	return binary.BigEndian.Uint32(seed[:])
}
