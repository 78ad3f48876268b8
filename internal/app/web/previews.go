package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// previewText is what a shared link says under its title.
func (n names) previewText(description string) string {
	return cmp.Or(description, n.tagline(), n.t("web.preview.default"))
}

// previewPicture is the absolute address of a picture, by default that of the first game on offer. Without web.url it
// goes by the request, which does not have any path that a proxy strips.
func (n names) previewPicture(r *http.Request, path string) string {
	snapshot := n.snapshot()
	for _, game := range snapshot.Games {
		path = cmp.Or(path, n.gamePicture(game.ID))
	}
	site, err := url.Parse(snapshot.Config.Web.URL)
	if err != nil || site.Host == "" {
		if site = (&url.URL{Scheme: "http", Host: r.Host}); r.Header.Get("X-Forwarded-Proto") == "https" {
			site.Scheme = "https"
		}
	}
	if path == "" || site.Host == "" {
		return ""
	}
	return site.Scheme + "://" + site.Host + strings.TrimRight(site.EscapedPath(), "/") + "/" + path
}

// gamePicture is empty for a game that has no page.
func (n names) gamePicture(id string) string {
	if !n.offersGame(id) {
		return ""
	}
	return "games/" + id + "/picture.png"
}

// record describes the top of a leaderboard's page.
func (n names) record(leaders []store.Leader) string {
	switch {
	case len(leaders) == 0:
		return n.t("web.preview.no-record")
	case leaders[0].Place > 1:
		return ""
	}
	return n.t("web.preview.record", "player", leaders[0].Name, "score", percent(leaders[0].Score))
}
