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

func (homeView) heading(n names) (title, tab string) { return n.site(), "live" }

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
		if contests, err := s.publicContests(ctx, uuid.Nil, store.Page{Limit: latestCount}); err == nil {
			return contests
		}
	}
	return []store.Contest{}
}
