package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

type searchView struct {
	Search  string         `json:"search"`
	Players []store.Player `json:"players"`
	paging
}

func (searchView) heading(n names) (title, tab string) { return n.t("web.find-player"), "" }

// search lists the players with some letters in their name.
func (s *Site) search(r *http.Request) (_ view, err error) {
	query := r.URL.Query()
	v := searchView{Search: strings.TrimSpace(text.Clean(cmp.Or(query.Get("search"), query.Get("name"))))}
	v.Players, v.paging, err = readPage(r, func(page store.Page) ([]store.Player, error) {
		if v.Search == "" {
			return nil, nil
		}
		return s.options.Store.SearchPlayers(r.Context(), v.Search, time.Now(), page)
	})
	return v, err
}

// searchOrShow goes straight to the player with a whole name, unless it was searched for and others' names contain it.
func (s *Site) searchOrShow(r *http.Request) (view, error) {
	found, err := s.search(r)
	if err != nil {
		return nil, err
	}
	v := found.(searchView)
	if v.Search == "" || r.URL.Query().Has("search") && (len(v.Players) > 1 || v.Page > 1) {
		return v, nil
	}
	if _, err := s.options.Store.Find(r.Context(), v.Search); err != nil {
		return v, nil //nolint:nilerr // The matches are the answer.
	}
	return nil, refusal{Status: http.StatusSeeOther, location: "players/" + url.PathEscape(v.Search)}
}
