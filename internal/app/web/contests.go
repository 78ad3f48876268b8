package web

import (
	"net/http"

	"github.com/contesthall/contesthall/internal/storage/store"
)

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

// entry is a contest in a list, with the line of the player whose list it is, or else the winner's.
type entry struct {
	store.Contest
	Line store.Standing
	Own  bool
}

// entries takes at most one player.
func entries(contests []store.Contest, of ...store.Player) []entry {
	all := make([]entry, len(contests))
	for i, contest := range contests {
		all[i] = entry{Contest: contest, Line: contest.Standings[0]}
		for _, line := range contest.Standings {
			if len(of) > 0 && !line.Bot && line.Player == of[0].ID {
				all[i].Line, all[i].Own = line, true
			}
		}
	}
	return all
}
