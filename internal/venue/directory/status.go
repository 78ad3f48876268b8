package directory

import (
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// VenueStatus is one server at one moment, for the web page and for admins. It is a copy, and never changes.
type VenueStatus struct {
	Players int          `json:"players"`
	Halls   []HallStatus `json:"halls"`
	// Names are the players', in alphabetical order.
	Names []string `json:"-"`
	// Events are the next time of each schedule, soonest first. The directory leaves them to the scheduler.
	Events []EventStatus `json:"events,omitempty"`
}

// EventStatus is an event that a schedule will open.
type EventStatus struct {
	ID    string    `json:"id"`
	Name  string    `json:"name"`
	Opens time.Time `json:"opens"`
}

// HallStatus is a hall and its running copies.
type HallStatus struct {
	ID         string          `json:"id"`
	Name       string          `json:"name"`
	Categories []string        `json:"categories"`
	Closed     bool            `json:"closed"`
	Queue      int             `json:"queue"`
	Contests   []ContestStatus `json:"contests"`
}

// NewHallStatus describes a hall with nothing running.
func NewHallStatus(hall *config.Hall) HallStatus {
	described := HallStatus{ID: hall.ID, Name: text.Styled(hall.DisplayName).String(), Contests: []ContestStatus{}}
	described.Categories = content.CategoryIDs(hall)
	return described
}

// ContestStatus is a contest that is running.
type ContestStatus struct {
	Category string `json:"category"`
	Rank     string `json:"rank"`
	Phase    string `json:"phase"`
	Round    int    `json:"round"`
	// Game is empty until it is chosen.
	Game       string     `json:"game"`
	Spectators int        `json:"spectators"`
	Standings  []Standing `json:"standings"`
}

// Standing is a contestant's total so far, best first.
type Standing struct {
	Name  string  `json:"name"`
	Bot   bool    `json:"bot"`
	Total float64 `json:"total"`
	Left  bool    `json:"left,omitempty"`
}

// Live describes the halls and their contests as they are now.
func (d *Directory) Live() VenueStatus {
	now := d.status()
	slices.SortFunc(now.Names, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return now
}

func (d *Directory) status() VenueStatus {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := VenueStatus{Players: len(d.players)}
	for _, p := range d.players {
		now.Names = append(now.Names, p.Name())
	}
	for _, hall := range d.env.Content().Config.Halls {
		status := NewHallStatus(&hall)
		status.Closed = !d.isOpen(hall.ID)
		now.Halls = append(now.Halls, status)
	}
	index := func(id string) int { return slices.IndexFunc(now.Halls, func(h HallStatus) bool { return h.ID == id }) }
	for _, e := range d.matches {
		if index(e.request.Hall.ID) < 0 { // A reload has removed the hall.
			now.Halls = append(now.Halls, NewHallStatus(e.request.Hall))
		}
		hall := &now.Halls[index(e.request.Hall.ID)]
		hall.Contests = append(hall.Contests, e.summary.Status)
	}
	for _, w := range d.queue {
		if i := index(w.choice.Hall); i >= 0 {
			now.Halls[i].Queue += len(w.Players)
		}
	}
	return now
}
