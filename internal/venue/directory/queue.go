package directory

import (
	"errors"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Group is one player, or a party, who enter a contest all together or not at all.
type Group struct {
	room.Group
	// MixedRanks says that some of the players have opened a higher rank than others.
	MixedRanks bool
}

// Alone is a group of one.
func Alone(p *room.Player) Group { return Group{Group: room.Group{Players: []*room.Player{p}}} }

// waiter is a group in the queue. It has a player at least.
type waiter struct {
	Group
	choice ContestChoice
}

func (w *waiter) everyone() []*room.Player { return slices.Concat(w.Players, w.Audience) }

var (
	errBusy    = errors.New("every copy of the hall is in use")
	errRemoved = errors.New("the hall is closed, or it or the category is no longer in the config")
)

// Admits reports whether Enter would take or queue a player, and if not, what it would tell them. It is for their room.
func (d *Directory) Admits(p *room.Player, choice ContestChoice) (refusal text.Text, ok bool) {
	wanted, exists := choice.In(d.env.Content())
	if !exists || !d.IsOpen(choice.Hall) {
		return d.notOffered(p, choice), false
	}
	if d.env.Storage.Status().Full {
		return p.Say("store.full"), false
	}
	return d.options.PublicRequest(wanted).Admits(p, room.Compete)
}

// Enter takes a group to a contest that has places for all its players, opening one if need be, or else puts it in
// the queue. It tells them if they must wait, or may not enter. It is for the room of the first player, and the others
// must have been asked whether it Admits them.
func (d *Directory) Enter(group Group, choice ContestChoice) { d.enter(group, choice, false) }

func (d *Directory) enter(group Group, choice ContestChoice, atFront bool) {
	p := group.Players[0]
	if refusal, ok := d.Admits(p, choice); !ok {
		p.Chat(refusal)
		return
	}
	switch transfer, err := d.reserveOrQueue(&waiter{group, choice}, atFront); {
	case err == nil:
		p.MoveTo(transfer)
	case !errors.Is(err, errBusy):
		d.env.Log.Warn("a contest could not open", "hall", choice.Hall, "error", err)
		p.Tell("contest.hall-gone")
	}
}

// EnterMatch is Enter for one match. It reports false if that has too few places.
func (d *Directory) EnterMatch(group Group, listing Listing) bool {
	p := group.Players[0]
	if refusal, ok := listing.Admits(p, room.Compete); !ok && listing.HasSlot {
		p.Chat(refusal)
		return true
	}
	if d.env.Storage.Status().Full {
		p.Tell("store.full")
		return true
	}
	transfer, ok := d.reserveIn(group, listing.Match.Room())
	if ok {
		p.MoveTo(transfer)
	}
	return ok
}

func (d *Directory) reserveIn(group Group, r *room.Room) (room.Transfer, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.rooms[r]
	if e == nil || !e.hasPlaces(len(group.Players)) || !d.isOpen(e.request.Hall.ID) {
		return room.Transfer{}, false
	}
	d.unqueue(slices.Concat(group.Players, group.Audience)...)
	return d.reserveGroup(e, group, func(p *room.Player) { p.Tell("contest.hall-gone") }), true
}

// reserveOrQueue returns the first player's slot. Or else it tells the group their number among those who wait for the
// same hall, and returns errBusy. A group that asks for the same contest again keeps its place.
func (d *Directory) reserveOrQueue(w *waiter, atFront bool) (room.Transfer, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	place := slices.IndexFunc(d.queue, func(q *waiter) bool {
		return q.Players[0] == w.Players[0] && q.choice == w.choice
	})
	if atFront {
		place = 0
	} else if place < 0 {
		place = len(d.queue)
	}
	ahead := slices.Clone(d.queue[:place])
	d.unqueue(w.everyone()...)
	if transfer, err := d.reserveEntry(w); !errors.Is(err, errBusy) {
		return transfer, err
	}
	ahead = slices.DeleteFunc(ahead, func(q *waiter) bool { return len(q.Players) == 0 })
	d.queue = slices.Insert(d.queue, len(ahead), w)
	number := 1 + len(slices.DeleteFunc(ahead, func(q *waiter) bool { return q.choice.Hall != w.choice.Hall }))
	for _, p := range w.everyone() {
		p.PostInRoom(func() {
			p.Chat(p.Say("queue.joined", lang.Int("number", number)), p.Button("/leave queue", "button.leave-queue"))
		})
	}
	return room.Transfer{}, errBusy
}

// reserveEntry reserves the slots of a group's players, returns the first, and sends for the others. It needs the lock.
func (d *Directory) reserveEntry(w *waiter) (room.Transfer, error) {
	choice := w.choice
	wanted, offered := choice.In(d.env.Content())
	if !offered || d.closed || !d.isOpen(choice.Hall) {
		return room.Transfer{}, errRemoved
	}
	if d.env.Storage.Status().Full {
		return room.Transfer{}, errBusy
	}
	// Someone whose contest starts while they are on their way goes to the front of the queue.
	group := w.Group
	again := func(*room.Player) { d.enter(group, choice, true) }
	copies := 0
	for _, e := range d.matches {
		if e.request.Choice() == choice && !group.Private && e.hasPlaces(len(group.Players)) {
			return d.reserveGroup(e, group, again), nil
		}
		if e.request.Hall.ID == choice.Hall && e.request.Series == nil {
			copies++
		}
	}
	if copies >= wanted.Hall.Copies {
		return room.Transfer{}, errBusy
	}
	e, err := d.openMatch(d.requestFor(group, wanted))
	if err != nil {
		return room.Transfer{}, err
	}
	e.groupsUntil = time.Now().Add(wanted.Hall.Rules.Times.Registration - timeToArrive)
	return d.reserveGroup(e, group, again), nil
}

// LeaveQueue reports whether the player was in it. A group leaves with its first player.
func (d *Directory) LeaveQueue(p *room.Player) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	w := d.waiterWith(p)
	if w == nil {
		return false
	}
	if w.Players[0] == p {
		for _, other := range w.everyone()[1:] {
			other.PostInRoom(func() { other.Tell("queue.left") })
			d.unqueue(other)
		}
	}
	d.unqueue(p)
	d.serveQueue() // A smaller group may fit where this one did not.
	return true
}

// LeaveGroup takes a player out of the queue, if they wait with others.
func (d *Directory) LeaveGroup(p *room.Player) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if w := d.waiterWith(p); w != nil && len(w.everyone()) > 1 {
		d.unqueue(p)
		p.PostInRoom(func() { p.Tell("queue.left") })
		d.serveQueue()
	}
}

func (d *Directory) waiterWith(p *room.Player) *waiter {
	for _, w := range d.queue {
		if slices.Contains(w.Players, p) || slices.Contains(w.Audience, p) {
			return w
		}
	}
	return nil
}

// unqueue leaves the rest of these players' groups in their places.
func (d *Directory) unqueue(players ...*room.Player) {
	leaves := func(p *room.Player) bool { return slices.Contains(players, p) }
	d.queue = slices.DeleteFunc(d.queue, func(w *waiter) bool {
		if slices.ContainsFunc(w.Players, leaves) || slices.ContainsFunc(w.Audience, leaves) {
			w.Players = slices.DeleteFunc(slices.Clone(w.Players), leaves)
			w.Audience = slices.DeleteFunc(slices.Clone(w.Audience), leaves)
		}
		return len(w.Players) == 0
	})
}

// ServeQueue sends on, in order, every group for which there are now slots.
func (d *Directory) ServeQueue() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.serveQueue()
}

// serveQueue starves nobody: a copy that comes free goes to the first who wait for its hall, however many they are, and
// those behind pass them only to take places that they cannot use.
func (d *Directory) serveQueue() {
	type need struct {
		choice  ContestChoice
		places  int
		private bool
	}
	busy := map[need]bool{}
	d.queue = slices.DeleteFunc(d.queue, func(w *waiter) bool {
		needs := need{w.choice, len(w.Players), w.Private}
		if busy[needs] {
			return false
		}
		switch transfer, err := d.reserveEntry(w); {
		case errors.Is(err, errBusy):
			busy[needs] = true
			return false
		case err != nil:
			for _, p := range w.everyone() {
				p.Post(func() { p.Chat(d.notOffered(p, w.choice)) })
			}
		default:
			d.sendFor(w.Players[0], transfer, "queue.called")
		}
		return true
	})
}
