package venue

import (
	"maps"
	"slices"
	"sync"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// seeAlerts is for being told of trouble with the disk, the database or the backups.
const seeAlerts room.Permission = "contesthall.alerts"

// alerts are the messages that stand, by key.
type alerts struct {
	mu       sync.Mutex
	standing map[string][]lang.Arg
}

// SetAlert raises or ends one. Staff are told when it is raised, and at each login while it stands.
func (v *Venue) SetAlert(key string, raised bool, args ...lang.Arg) {
	v.alerts.mu.Lock()
	defer v.alerts.mu.Unlock()
	_, stood := v.alerts.standing[key]
	if !raised {
		delete(v.alerts.standing, key)
		return
	}
	if v.alerts.standing[key] = args; !stood {
		for _, p := range v.directory.WithPermission(seeAlerts) {
			p.PostInRoom(func() { p.Tell(key, args...) })
		}
	}
}

func (v *Venue) tellAlerts(p *room.Player) {
	v.alerts.mu.Lock()
	defer v.alerts.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(v.alerts.standing)) {
		if args := v.alerts.standing[key]; p.Can(seeAlerts) {
			p.PostInRoom(func() { p.Tell(key, args...) })
		}
	}
}

// ServeQueue sends on those who have waited for a contest while results could not be kept.
func (v *Venue) ServeQueue() { v.directory.ServeQueue() }
