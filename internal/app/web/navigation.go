package web

import (
	"net/http"
	"slices"
	"strings"
)

// section is one of the header's tabs. It leads to its first page. Its label is the message web.section-ID.
type section struct {
	ID, Icon string
	Pages    []place
}

// place is a page that the navigation names. Its label is the message web.tab-ID.
type place struct {
	ID, Path string
	// off says that the config has switched its subject off.
	off bool
}

// sections is the site's map, without what is switched off.
func (s *Site) sections() []section {
	on := s.features()
	all := []section{
		{"home", "jukebox", []place{
			{ID: "live", Path: "./"},
			{ID: "guide", Path: "guide"},
		}},
		{"games", "target", []place{
			{ID: "games", Path: "games"},
			{ID: "songs", Path: "songs", off: !on.songs},
			{ID: "daily", Path: "daily", off: !on.daily},
		}},
		{"results", "writable_book", []place{
			{ID: "contests", Path: "contests"},
			{ID: "tournaments", Path: "tournaments"},
			{ID: "cups", Path: "cups", off: !on.cups},
			{ID: "duels", Path: "duels", off: !on.duels},
		}},
		{"top", "diamond", []place{
			{ID: "wins", Path: "top/wins"},
			{ID: "points", Path: "top/points"},
			{ID: "ratings", Path: "top/ratings", off: !on.duels},
			{ID: "seasons", Path: "seasons/current", off: !on.seasons},
			{ID: "fame", Path: "seasons", off: !on.seasons},
		}},
	}
	for i := range all {
		all[i].Pages = slices.DeleteFunc(all[i].Pages, func(p place) bool { return p.off })
	}
	return slices.DeleteFunc(all, func(s section) bool { return len(s.Pages) == 0 })
}

// Has reports whether a page is in the section.
func (s section) Has(id string) bool {
	return slices.ContainsFunc(s.Pages, func(p place) bool { return p.ID == id })
}

// redirect leads to an address that is relative to the request's, so that it works under any path of a proxy.
func redirect(to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", strings.TrimSuffix(to+"?"+r.URL.RawQuery, "?"))
		w.WriteHeader(http.StatusSeeOther)
	}
}
