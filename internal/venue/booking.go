package venue

import (
	"errors"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/venue/live"
)

// wish is the contest that someone wants, by ids that outlast a reload.
type wish struct {
	hall, category string
	rank           contest.Rank
}

type purpose int

const (
	strolling purpose = iota
	competing
	watching
	rejoining
)

// ticket says why a guest comes to a room.
type ticket struct {
	purpose purpose
	wish    wish
	// turnedAway is the ticket that a theatre has just refused.
	turnedAway *ticket
	// newcomer is set for a guest's first room.
	newcomer bool
}

// bill is a theatre as others may see it.
type bill struct {
	wish
	hall     *config.Hall
	category config.Category
	status   live.Contest
	// entered counts the places that are taken.
	entered int
	phase   contest.Phase
}

func (e *entry) hasPlace() bool {
	return e.bill.phase == contest.Registration && e.bill.entered+e.coming < e.bill.hall.Rules.MaxContestants
}

type waiter struct {
	guest *guest
	wish  wish
}

var (
	errBusy    = errors.New("every copy of the hall is in use")
	errRemoved = errors.New("the hall or the category is no longer in the config")
)

// book holds a place in a contest, or else puts the guest in the queue and returns their number in it.
// Someone who had a place and lost it on the way goes first.
func (d *desk) book(g *guest, w wish, first bool) (p passage, queued int, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Contains(d.queue, waiter{g, w}) {
		d.unqueue(g)
		if p, err = d.seat(w); !errors.Is(err, errBusy) {
			return p, 0, err
		}
		if first {
			d.queue = slices.Insert(d.queue, 0, waiter{g, w})
		} else {
			d.queue = append(d.queue, waiter{g, w})
		}
	}
	for _, ahead := range d.queue {
		if ahead.wish.hall == w.hall {
			queued++
		}
		if ahead.guest == g {
			break
		}
	}
	return passage{}, queued, nil
}

// offering finds a wish's hall and category, unless a reload has removed them.
func offering(p *content.Snapshot, w wish) (*config.Hall, config.Category, bool) {
	if hall := p.Config.Hall(w.hall); hall != nil {
		for _, category := range hall.Categories {
			if category.ID == w.category {
				return hall, category, true
			}
		}
	}
	return nil, config.Category{}, false
}

func (d *desk) seat(w wish) (passage, error) {
	current := d.venue.programme.Load()
	hall, category, offered := offering(current, w)
	if !offered || d.closed {
		return passage{}, errRemoved
	}
	pass, copies := ticket{purpose: competing, wish: w}, 0
	for _, e := range d.theatres {
		if e.bill.wish == w && e.hasPlace() {
			return e.hold(pass), nil
		}
		if e.bill.wish.hall == w.hall {
			copies++
		}
	}
	if copies >= hall.Copies {
		return passage{}, errBusy
	}
	t, err := newTheatre(d.venue, current, bill{wish: w, hall: hall, category: category})
	if err != nil {
		return passage{}, err
	}
	b := t.currentBill()
	e := d.start(t.chamber, current)
	e.bill = b
	d.theatres = append(d.theatres, e)
	return e.hold(pass), nil
}

// leaveQueue reports whether the guest was in it.
func (d *desk) leaveQueue(g *guest) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.unqueue(g)
}

func (d *desk) unqueue(g *guest) bool {
	waiting := len(d.queue)
	d.queue = slices.DeleteFunc(d.queue, func(w waiter) bool { return w.guest == g })
	return len(d.queue) < waiting
}

func (d *desk) callQueue() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.serveQueue()
}

// serveQueue calls, in order, everyone for whom there is now a place.
func (d *desk) serveQueue() {
	busy := map[wish]bool{}
	d.queue = slices.DeleteFunc(d.queue, func(w waiter) bool {
		if busy[w.wish] {
			return false
		}
		p, err := d.seat(w.wish)
		switch {
		case errors.Is(err, errBusy):
			busy[w.wish] = true
			return false
		case err != nil:
			w.guest.post(func() { w.guest.Tell("contest.hall-gone") })
		case !w.guest.post(func() { w.guest.answerCall(p) }):
			d.rooms[p.to].coming--
		}
		return true
	})
}

// answerCall takes a guest out of the queue to their place, unless they have entered another contest meanwhile.
func (g *guest) answerCall(p passage) {
	if g.engaged() {
		g.venue.desk.cancel(p.to)
		return
	}
	g.Tell("queue.called")
	g.goTo(p)
}

// publish records how a theatre stands, and the dropped contestants for whom it keeps places.
func (d *desk) publish(room *chamber, b bill, keeps []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.rooms[room]
	e.bill = b
	d.forgetHeld(room)
	for _, id := range keeps {
		d.held[id] = room
	}
	if len(d.queue) > 0 && e.hasPlace() {
		d.serveQueue()
	}
}

// showing is a theatre that is open.
type showing struct {
	bill
	room     *chamber
	hasPlace bool
}

func (d *desk) showings() []showing {
	d.mu.Lock()
	defer d.mu.Unlock()
	all := make([]showing, 0, len(d.theatres))
	for _, e := range d.theatres {
		if _, _, offered := offering(d.venue.programme.Load(), e.bill.wish); e.bill.phase != contest.Over {
			all = append(all, showing{e.bill, e.room, offered && e.hasPlace()})
		}
	}
	return all
}

// takingEntries lists the kinds of contest that have a place free, oldest first.
func (d *desk) takingEntries() (wishes []wish) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, e := range d.theatres {
		if e.hasPlace() {
			wishes = append(wishes, e.bill.wish)
		}
	}
	return wishes
}

// watch holds a spectator's place in a theatre, if it is still open and has a seat.
func (d *desk) watch(room *chamber) (passage, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e := d.rooms[room]; e != nil && e.bill.status.Spectators < contest.MaxSpectators {
		return e.hold(ticket{purpose: watching}), true
	}
	return passage{}, false
}

// takePosition returns a hall's counter for sequential selection, and moves it on.
func (d *desk) takePosition(hall string) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	position := d.positions[hall]
	d.positions[hall]++
	d.venue.keeper.SavePosition(hall, position+1)
	return position
}

// Live describes the halls and their contests as they are now.
func (v *Venue) Live() live.Venue {
	d := &v.desk
	d.mu.Lock()
	defer d.mu.Unlock()
	now := live.Venue{Players: len(d.guests)}
	for _, hall := range v.programme.Load().Config.Halls {
		now.Halls = append(now.Halls, live.NewHall(&hall))
	}
	index := func(id string) int { return slices.IndexFunc(now.Halls, func(h live.Hall) bool { return h.ID == id }) }
	for _, e := range d.theatres {
		if index(e.bill.hall.ID) < 0 {
			now.Halls = append(now.Halls, live.NewHall(e.bill.hall))
		}
		hall := &now.Halls[index(e.bill.hall.ID)]
		hall.Contests = append(hall.Contests, e.bill.status)
	}
	for _, w := range d.queue {
		if i := index(w.wish.hall); i >= 0 {
			now.Halls[i].Queue++
		}
	}
	return now
}
