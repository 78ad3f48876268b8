package venue

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/player"
)

// lobbySize is the players in one copy of the lobby.
const lobbySize = 50

// desk knows who is online and which rooms are open. Under its lock it only looks things up,
// starts rooms and posts tasks.
type desk struct {
	venue    *Venue
	entities atomic.Int32

	mu      sync.Mutex
	closed  bool
	guests  map[uuid.UUID]*guest
	rooms   map[*chamber]*entry
	lobbies []*entry
	// theatres are in order of opening.
	theatres []*entry
	queue    []waiter
	// held has the theatre that keeps a place for each dropped contestant, by their id.
	held      map[string]*chamber
	positions map[string]int
}

// entry is the desk's record of a room.
type entry struct {
	room      *chamber
	programme *content.Snapshot
	// present are in the room, and coming have a place held there. A room with either stays open.
	present, coming int
	// bill is a theatre's.
	bill bill
}

func (d *desk) open(v *Venue, positions map[string]int) {
	d.venue, d.guests, d.rooms = v, map[uuid.UUID]*guest{}, map[*chamber]*entry{}
	d.held, d.positions = map[string]*chamber{}, map[string]int{}
	maps.Copy(d.positions, positions)
}

func (d *desk) nextEntity() int32 { return player.FirstPlayer + d.entities.Add(1) }

// close turns everyone away from now on, and ends the contests that wait for dropped players.
func (d *desk) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed, d.queue = true, nil
	for _, e := range d.theatres {
		e.room.post(e.room.area.(*theatre).cancel)
	}
}

// checkIn records a guest, unless the venue has closed or an earlier login of theirs must end first.
func (d *desk) checkIn(g *guest) (earlier *guest, open bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := g.Profile().UUID
	if d.closed || d.guests[id] != nil {
		return d.guests[id], !d.closed
	}
	d.guests[id] = g
	d.venue.work.Add(1)
	return nil, true
}

func (d *desk) checkOut(g *guest) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.guests, g.Profile().UUID)
	d.unqueue(g)
	d.venue.work.Done()
}

// census counts the other players online, and reports whether a contest keeps a place for this one.
func (d *desk) census(id uuid.UUID) (others int, returning bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if others = len(d.guests); d.guests[id] != nil {
		others--
	}
	return others, d.held[id.String()] != nil
}

func (d *desk) online() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.guests)
}

func (d *desk) everyone() []*guest {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.guests))
}

// find returns the guest with this name, in any case, or this UUID; or nil.
func (d *desk) find(nameOrID string) *guest {
	if id, err := uuid.Parse(nameOrID); err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		return d.guests[id]
	}
	for _, g := range d.everyone() {
		if strings.EqualFold(g.Name(), nameOrID) {
			return g
		}
	}
	return nil
}

// place holds a place for a guest who has just joined: in the contest that waits for them, or in a lobby.
func (d *desk) place(g *guest) passage {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e := d.rooms[d.held[g.id]]; e != nil {
		return e.hold(ticket{purpose: rejoining})
	}
	return d.lobbyPassage()
}

// lobby holds a place in a lobby.
func (d *desk) lobby() passage {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.lobbyPassage()
}

func (d *desk) lobbyPassage() passage {
	current := d.venue.programme.Load()
	for _, e := range d.lobbies {
		if e.programme == current && e.present+e.coming < lobbySize {
			return e.hold(ticket{})
		}
	}
	e := d.start(newLobby(d.venue, current), current)
	d.lobbies = append(d.lobbies, e)
	return e.hold(ticket{})
}

func (d *desk) start(room *chamber, p *content.Snapshot) *entry {
	e := &entry{room: room, programme: p}
	d.rooms[room] = e
	d.venue.work.Go(room.run)
	return e
}

func (e *entry) hold(pass ticket) passage {
	e.coming++
	return passage{e.room, pass}
}

func (d *desk) count(room *chamber, coming, present int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rooms[room].coming += coming
	d.rooms[room].present += present
}

// Every held place ends in arrived or cancel, and every arrival in departed.
func (d *desk) arrived(room *chamber)  { d.count(room, -1, 1) }
func (d *desk) departed(room *chamber) { d.count(room, 0, -1) }

func (d *desk) cancel(room *chamber) {
	d.count(room, -1, 0)
	d.callQueue()
}

// retire forgets an empty room, unless someone is on their way to it.
func (d *desk) retire(room *chamber) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.rooms[room]
	if e.coming > 0 {
		return false
	}
	delete(d.rooms, room)
	isThis := func(other *entry) bool { return other == e }
	d.lobbies, d.theatres = slices.DeleteFunc(d.lobbies, isThis), slices.DeleteFunc(d.theatres, isThis)
	d.forgetHeld(room)
	d.serveQueue()
	return true
}

func (d *desk) forgetHeld(room *chamber) {
	maps.DeleteFunc(d.held, func(_ string, in *chamber) bool { return in == room })
}
