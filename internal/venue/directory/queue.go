package directory

import (
	"errors"
	"slices"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// waiter is a player in the queue.
type waiter struct {
	player *room.Player
	choice ContestChoice
}

var (
	errBusy    = errors.New("every copy of the hall is in use")
	errRemoved = errors.New("the hall is closed, or it or the category is no longer in the config")
)

// Enter takes a player to a public contest that is taking entries, opening one if need be, or else puts them in the
// queue. It tells them if they must wait, or may not enter.
func (d *Directory) Enter(p *room.Player, choice ContestChoice) { d.enter(p, choice, false) }

// Admits reports whether Enter would take or queue a player, and if not, what it would tell them. It is for their room.
func (d *Directory) Admits(p *room.Player, choice ContestChoice) (refusal text.Text, ok bool) {
	wanted, exists := choice.In(d.env.Content())
	if !exists || !d.IsOpen(choice.Hall) {
		return d.notOffered(p, choice), false
	}
	return d.options.PublicRequest(wanted).Admits(p, room.Compete)
}

func (d *Directory) enter(p *room.Player, choice ContestChoice, atFront bool) {
	if refusal, ok := d.Admits(p, choice); !ok {
		p.Chat(refusal)
		return
	}
	switch transfer, number, err := d.reserveOrQueue(waiter{p, choice}, atFront); {
	case err != nil:
		d.env.Log.Warn("a contest could not open", "hall", choice.Hall, "error", err)
		p.Tell("contest.hall-gone")
	case number > 0:
		p.Chat(p.Say("queue.joined", lang.Int("number", number)), p.Button("/leave queue", "button.leave-queue"))
	default:
		p.MoveTo(transfer)
	}
}

// EnterMatch is Enter for one match. It reports false if that has no slot.
func (d *Directory) EnterMatch(p *room.Player, listing Listing) bool {
	if refusal, ok := listing.Admits(p, room.Compete); !ok && listing.HasSlot {
		p.Chat(refusal)
		return true
	}
	transfer, ok := d.reserveIn(p, listing.Match.Room())
	if ok {
		p.MoveTo(transfer)
	}
	return ok
}

func (d *Directory) reserveIn(p *room.Player, r *room.Room) (room.Transfer, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.rooms[r]
	if e == nil || !e.hasSlot() || !d.isOpen(e.request.Hall.ID) {
		return room.Transfer{}, false
	}
	d.unqueue(p)
	refused := func(p *room.Player) { p.Tell("contest.hall-gone") }
	return e.reserve(room.Arrival{Purpose: room.Compete, IfRefused: refused}), true
}

// reserveOrQueue returns either a slot, or the player's number among those who wait for the same hall.
func (d *Directory) reserveOrQueue(w waiter, atFront bool) (transfer room.Transfer, number int, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Contains(d.queue, w) {
		d.unqueue(w.player)
		if transfer, err = d.reserveEntry(w.choice); !errors.Is(err, errBusy) {
			return transfer, 0, err
		}
		if atFront {
			d.queue = slices.Insert(d.queue, 0, w)
		} else {
			d.queue = append(d.queue, w)
		}
	}
	for _, ahead := range d.queue {
		if ahead.choice.Hall == w.choice.Hall {
			number++
		}
		if ahead == w {
			break
		}
	}
	return room.Transfer{}, number, nil
}

// reserveEntry reserves a contestant's slot. It needs the lock.
func (d *Directory) reserveEntry(choice ContestChoice) (room.Transfer, error) {
	wanted, offered := choice.In(d.env.Content())
	if !offered || d.closed || !d.isOpen(choice.Hall) {
		return room.Transfer{}, errRemoved
	}
	// Someone whose contest starts while they are on their way goes to the front of the queue.
	arrival := room.Arrival{Purpose: room.Compete, IfRefused: func(p *room.Player) { d.enter(p, choice, true) }}
	copies := 0
	for _, e := range d.matches {
		if e.request.Choice() == choice && e.hasSlot() {
			return e.reserve(arrival), nil
		}
		if e.request.Hall.ID == choice.Hall && e.request.Series == nil {
			copies++
		}
	}
	if copies >= wanted.Hall.Copies {
		return room.Transfer{}, errBusy
	}
	e, err := d.openMatch(d.options.PublicRequest(wanted))
	if err != nil {
		return room.Transfer{}, err
	}
	return e.reserve(arrival), nil
}

// LeaveQueue reports whether the player was in it.
func (d *Directory) LeaveQueue(p *room.Player) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.unqueue(p)
}

func (d *Directory) unqueue(p *room.Player) bool {
	waiting := len(d.queue)
	d.queue = slices.DeleteFunc(d.queue, func(w waiter) bool { return w.player == p })
	return len(d.queue) < waiting
}

// ServeQueue sends on, in order, everyone for whom there is now a slot.
func (d *Directory) ServeQueue() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.serveQueue()
}

func (d *Directory) serveQueue() {
	busy := map[ContestChoice]bool{}
	d.queue = slices.DeleteFunc(d.queue, func(w waiter) bool {
		if busy[w.choice] {
			return false
		}
		transfer, err := d.reserveEntry(w.choice)
		switch {
		case errors.Is(err, errBusy):
			busy[w.choice] = true
			return false
		case err != nil:
			w.player.Post(func() { w.player.Chat(d.notOffered(w.player, w.choice)) })
		case !w.player.Post(func() { d.takeSlot(w.player, transfer) }):
			d.rooms[transfer.To].reserved--
		}
		return true
	})
}

// takeSlot moves a player whose turn in the queue has come, unless they have entered another contest meanwhile.
func (d *Directory) takeSlot(p *room.Player, transfer room.Transfer) {
	if p.Competing() {
		d.Cancelled(transfer.To)
		return
	}
	p.Tell("queue.called")
	p.MoveTo(transfer)
}
