package directory

import (
	"maps"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Overrides has, by id, each hall that a command has opened (true) or closed (false) against its config. One lasts
// until a command undoes it or the config comes to agree, so the later of the two changes decides.
type Overrides map[string]bool

// IsOpen reports whether the hall with this id takes entries. One that the config lacks does not.
func (d *Directory) IsOpen(hall string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.isOpen(hall)
}

func (d *Directory) isOpen(id string) bool {
	hall := d.env.Content().Config.Hall(id)
	if hall == nil {
		return false
	}
	if open, overridden := d.overrides[hall.ID]; overridden {
		return open
	}
	return hall.Enabled
}

// OpenHall is the hall for duels and cups: the first that is open to everyone, or else the first that is open. It is
// nil if all are closed.
func (d *Directory) OpenHall(snapshot *content.Snapshot) (found *config.Hall) {
	for i := range snapshot.Config.Halls {
		hall := &snapshot.Config.Halls[i]
		if d.IsOpen(hall.ID) && (found == nil || found.Permission != "" && hall.Permission == "") {
			found = hall
		}
	}
	return found
}

// Offers reports whether such a contest can be entered now.
func (d *Directory) Offers(choice ContestChoice) bool {
	_, exists := choice.In(d.env.Content())
	return exists && d.IsOpen(choice.Hall)
}

// SetOpen opens or closes a hall. Closing empties its queue, and lets the contests that are on play to their end.
func (d *Directory) SetOpen(hall string, open bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.overrides[hall] = open
	d.followConfig()
}

// FollowConfig brings the overrides and the queue in line with the content in force.
func (d *Directory) FollowConfig() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.followConfig()
}

func (d *Directory) followConfig() {
	maps.DeleteFunc(d.overrides, func(id string, open bool) bool {
		hall := d.env.Content().Config.Hall(id)
		return hall == nil || hall.Enabled == open
	})
	d.serveQueue()
}

// Overrides returns a copy of those in force.
func (d *Directory) Overrides() Overrides {
	d.mu.Lock()
	defer d.mu.Unlock()
	return maps.Clone(d.overrides)
}

// notOffered says why a player cannot have a contest that is not on offer.
func (d *Directory) notOffered(p *room.Player, choice ContestChoice) text.Text {
	if wanted, exists := choice.In(d.env.Content()); exists && !d.IsOpen(choice.Hall) {
		return p.Say("contest.hall-closed", messages.Hall(wanted.Hall))
	}
	return p.Say("contest.hall-gone")
}
