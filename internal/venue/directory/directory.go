// Package directory knows who is online and which rooms are open, and keeps the queue for contests.
//
// Any goroutine may call a [Directory], except that a method which takes a player and tells them something is for
// that player's room. Under its lock it only looks things up, starts rooms and posts tasks.
package directory

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const (
	// LobbySize is the most players in one copy of the lobby.
	LobbySize = 50
	// extraSlots are for those who come to a full one for someone in it.
	extraSlots = 20
)

// Options say how rooms are made.
type Options struct {
	NewLobby func(*content.Snapshot) *room.Room
	NewMatch func(MatchRequest) (Match, error)
	// PublicRequest is the request that the queue makes for a contest that anyone may enter.
	PublicRequest func(Contest) MatchRequest
	// Positions are the halls' stored counters for sequential selection.
	Positions map[string]int
	Overrides Overrides
}

// Directory records one server's players and rooms.
type Directory struct {
	env     *room.Env
	options Options

	mu      sync.Mutex
	closed  bool
	players map[uuid.UUID]*room.Player
	rooms   map[*room.Room]*entry
	// lobbies and matches are in order of opening.
	lobbies, matches []*entry
	queue            []*waiter
	// lastLobby has the lobby that each player was last sent to, by their id. It may have closed.
	lastLobby map[string]*entry
	// rejoin has the room of each dropped contestant who may still come back, by their id.
	rejoin    map[string]*room.Room
	positions map[string]int
	overrides Overrides
}

// entry is the directory's record of a room.
type entry struct {
	room *room.Room
	// present counts the players in the room, and reserved those on their way to it.
	present, reserved int

	// content is set only for lobbies.
	content *content.Snapshot

	// These are set only for rooms that hold a match.
	match   Match
	request MatchRequest
	summary MatchSummary
	// groupsUntil is when it becomes too late for several players to enter together.
	groupsUntil time.Time
}

// New returns a directory with no players and no rooms.
func New(env *room.Env, options Options) *Directory {
	d := &Directory{
		env: env, options: options, players: map[uuid.UUID]*room.Player{}, rooms: map[*room.Room]*entry{},
		rejoin: map[string]*room.Room{}, positions: map[string]int{}, overrides: Overrides{},
		lastLobby: map[string]*entry{},
	}
	maps.Copy(d.positions, options.Positions)
	maps.Copy(d.overrides, options.Overrides)
	d.followConfig()
	return d
}

// Close refuses everyone from now on, and ends the contests that are waiting for dropped players.
func (d *Directory) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed, d.queue = true, nil
	for _, e := range d.matches {
		e.room.Post(e.match.Cancel)
	}
}

// Connect records a player as online, unless the directory is closed or an earlier login of theirs must end first.
func (d *Directory) Connect(p *room.Player) (earlier *room.Player, open bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if earlier := d.players[p.UUID()]; d.closed || earlier != nil {
		return earlier, !d.closed
	}
	d.players[p.UUID()] = p
	d.env.Running.Add(1)
	return nil, true
}

// Disconnected undoes Connect.
func (d *Directory) Disconnected(p *room.Player) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.players, p.UUID())
	delete(d.lastLobby, p.ID)
	if d.waiterWith(p) != nil {
		d.unqueue(p)
		d.serveQueue() // The rest of their group may now fit.
	}
	d.env.Running.Done()
}

// CountOthers counts the players online apart from one, and reports whether a contest waits for that one to rejoin.
func (d *Directory) CountOthers(id uuid.UUID) (others int, mayRejoin bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if others = len(d.players); d.players[id] != nil {
		others--
	}
	return others, d.rejoin[id.String()] != nil
}

// Online is how many players are connected.
func (d *Directory) Online() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.players)
}

// Players lists everyone online, in no order.
func (d *Directory) Players() []*room.Player {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.players))
}

// WithPermission lists those online who have a permission, in no order.
func (d *Directory) WithPermission(permission room.Permission) []*room.Player {
	return slices.DeleteFunc(d.Players(), func(p *room.Player) bool { return !p.Can(permission) })
}

// Find returns the online player with this UUID, or with this name in any case; or nil.
func (d *Directory) Find(nameOrID string) *room.Player {
	if id, err := uuid.Parse(nameOrID); err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		return d.players[id]
	}
	for _, p := range d.Players() {
		if strings.EqualFold(p.Name(), nameOrID) {
			return p
		}
	}
	return nil
}

// ReserveFirstRoom reserves a slot for a player who has just logged in: in a contest that they may rejoin, or else in
// a lobby.
func (d *Directory) ReserveFirstRoom(p *room.Player) room.Transfer {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e := d.rooms[d.rejoin[p.ID]]; e != nil {
		return e.reserve(room.Arrival{Purpose: room.Rejoin})
	}
	return d.reserveLobby(p)
}

// ReserveLobby reserves a player's slot in their party's lobby or else in any, opening one if need be.
func (d *Directory) ReserveLobby(p *room.Player) room.Transfer {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.reserveLobby(p)
}

// ReserveToWatch reserves a watcher's slot beside a player who is on show, even in a full lobby. It reports false if
// that player has stopped, or if too many have come already.
func (d *Directory) ReserveToWatch(watcher, p *room.Player) (room.Transfer, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if show := p.OnShow(); show != nil {
		if e := d.rooms[show.Room]; e != nil && e.hasExtraSlot() {
			d.lastLobby[watcher.ID] = e
			return e.reserve(room.Arrival{Purpose: room.Watch, Watching: p.ID}), true
		}
	}
	return room.Transfer{}, false
}

func (e *entry) hasExtraSlot() bool { return e.present+e.reserved < LobbySize+extraSlots }

func (d *Directory) reserveLobby(p *room.Player) room.Transfer {
	e := d.partyLobby(p)
	if e == nil {
		e = d.anyLobby()
	}
	d.lastLobby[p.ID] = e
	return e.reserve(room.Arrival{Purpose: room.Visit})
}

func (d *Directory) anyLobby() *entry {
	current := d.env.Content()
	for _, e := range d.lobbies {
		if e.content == current && e.present+e.reserved < LobbySize {
			return e
		}
	}
	e := &entry{room: d.options.NewLobby(current), content: current}
	d.lobbies = append(d.lobbies, e)
	d.start(e)
	return e
}

// OpenRoom runs a room that only one player is sent to, and reserves their slot.
func (d *Directory) OpenRoom(r *room.Room) room.Transfer {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := &entry{room: r}
	d.start(e)
	return e.reserve(room.Arrival{Purpose: room.Visit})
}

func (d *Directory) start(e *entry) {
	d.rooms[e.room] = e
	d.env.Running.Go(e.room.Run)
}

func (e *entry) reserve(arrival room.Arrival) room.Transfer {
	e.reserved++
	return room.Transfer{To: e.room, Arrival: arrival}
}

// Arrived turns a reserved slot into a player in the room.
func (d *Directory) Arrived(r *room.Room) { d.count(r, -1, 1) }

// Departed follows a player's leaving a room.
func (d *Directory) Departed(r *room.Room) { d.count(r, 0, -1) }

// Cancelled frees a reserved slot, for the next in the queue.
func (d *Directory) Cancelled(r *room.Room) {
	d.count(r, -1, 0)
	d.ServeQueue()
}

func (d *Directory) count(r *room.Room, reserved, present int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rooms[r].reserved += reserved
	d.rooms[r].present += present
}

// Retire forgets an empty room and reports true, unless someone is on their way to it.
func (d *Directory) Retire(r *room.Room) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.rooms[r]
	if e.reserved > 0 {
		return false
	}
	delete(d.rooms, r)
	isThis := func(other *entry) bool { return other == e }
	d.lobbies, d.matches = slices.DeleteFunc(d.lobbies, isThis), slices.DeleteFunc(d.matches, isThis)
	d.forgetRejoins(r)
	d.serveQueue()
	return true
}

func (d *Directory) forgetRejoins(r *room.Room) {
	maps.DeleteFunc(d.rejoin, func(_ string, in *room.Room) bool { return in == r })
}
