package web

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// latestCount is how many of the latest results a page shows beside its own subject.
const latestCount = 6

type homeView struct {
	directory.VenueStatus
	Recent []store.Contest `json:"recent"`
}

func (homeView) heading(names) (title, tab string) { return "Live", "live" }

// Running counts the contests in all halls.
func (v homeView) Running() (contests int) {
	for _, hall := range v.Halls {
		contests += len(hall.Contests)
	}
	return contests
}

// AllClosed is true when there are halls and none takes entries.
func (v homeView) AllClosed() bool {
	return len(v.Halls) > 0 && !slices.ContainsFunc(v.Halls, func(h directory.HallStatus) bool { return !h.Closed })
}

// home shows the halls even while the database is down.
func (s *Site) home(*http.Request) (view, error) {
	return homeView{s.venue.get(s.options.Live), s.latest.get(s.latestContests)}, nil
}

func (s *Site) latestContests() []store.Contest {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second/4)
	defer cancel()
	if !s.options.Writes().Away {
		if contests, err := s.options.Store.Contests(ctx, uuid.Nil, store.Page{Limit: latestCount}); err == nil {
			return contests
		}
	}
	return []store.Contest{}
}

type contestsView struct {
	// Player is zero in the list of everyone's.
	Player   store.Player    `json:"player,omitzero"`
	Contests []store.Contest `json:"contests"`
	paging
}

func (v contestsView) heading(names) (title, tab string) {
	if v.Player.Name != "" {
		return v.Player.Name + "'s contests", ""
	}
	return "Contests", "contests"
}

func (s *Site) contests(r *http.Request) (_ view, err error) {
	var v contestsView
	if r.PathValue("player") != "" {
		if v.Player, err = s.findPlayer(r); err != nil {
			return nil, err
		}
	}
	v.Contests, v.paging, err = readPage(r, func(page store.Page) ([]store.Contest, error) {
		return s.options.Store.Contests(r.Context(), v.Player.ID, page)
	})
	return v, err
}

type contestView struct{ store.Contest }

func (v contestView) heading(n names) (title, tab string) {
	return n.category(v.Category) + " Contest", "contests"
}

func (s *Site) contest(r *http.Request) (view, error) {
	contest, err := s.options.Store.Contest(r.Context(), r.PathValue("id"))
	return contestView{contest}, orMissing(err, "There is no such contest.")
}
