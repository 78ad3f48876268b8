package web

import (
	"context"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

type contestsView struct {
	// Player is zero in the list of everyone's.
	Player   store.Player    `json:"player,omitzero"`
	Contests []store.Contest `json:"contests"`
	paging
}

func (v contestsView) heading(n names) (title, tab string) {
	if v.Player.Name != "" {
		return n.t("web.contests.of", "player", v.Player.Name), ""
	}
	return n.t("web.contests.title"), "contests"
}

func (s *Site) contests(r *http.Request) (_ view, err error) {
	var v contestsView
	if r.PathValue("player") != "" {
		if v.Player, err = s.findPlayer(r); err != nil {
			return nil, err
		}
	}
	v.Contests, v.paging, err = readPage(r, func(page store.Page) ([]store.Contest, error) {
		return s.publicContests(r.Context(), v.Player.ID, page)
	})
	return v, err
}

// publicContests is the store's Contests as visitors may see them.
func (s *Site) publicContests(ctx context.Context, player uuid.UUID, page store.Page) ([]store.Contest, error) {
	contests, err := s.options.Store.Contests(ctx, player, page)
	for i := range contests {
		contests[i] = public(contests[i])
	}
	return contests, err
}

// public leaves only the name and the place of a void or held result. It also marks those who left a contest of the
// first release, where they can be told by being placed below a lower total.
func public(c store.Contest) store.Contest {
	stored, left := c.Standings, false
	c.Standings = make([]store.Standing, len(stored))
	for i, line := range stored {
		left = left || line.Left || i > 0 && line.Total > stored[i-1].Total
		if line.Left = left; isHidden(line) {
			line = store.Standing{
				Name: line.Name, Player: line.Player, Place: line.Place, Void: line.Void, Held: line.Held,
			}
		}
		c.Standings[i] = line
	}
	return c
}

func isHidden(line store.Standing) bool { return line.Void || line.Held }

// entry is a contest in a list, with the line of the player whose list it is, or else of a winner.
type entry struct {
	store.Contest
	Line    store.Standing
	Own     bool
	Winners []store.Player
}

// entries takes at most one player.
func entries(contests []store.Contest, of ...store.Player) []entry {
	all := make([]entry, len(contests))
	for i, contest := range contests {
		e := entry{Contest: contest, Line: contest.Standings[0]}
		for _, line := range contest.Standings {
			if line.Place == 1 && !isHidden(line) {
				e.Line, e.Winners = line, append(e.Winners, playerOf(line))
			}
		}
		isOwn := func(line store.Standing) bool { return len(of) > 0 && !line.Bot && line.Player == of[0].ID }
		if at := slices.IndexFunc(contest.Standings, isOwn); at >= 0 {
			e.Line, e.Own = contest.Standings[at], true
		}
		all[i] = e
	}
	return all
}
