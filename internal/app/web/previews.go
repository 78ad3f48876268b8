package web

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// previewText is what a shared link says under its title.
func (n names) previewText(description string) string {
	return cmp.Or(description, n.tagline(), n.t("web.preview.default"))
}

// previewPicture is the absolute address of a picture, by default that of the first game on offer. It is empty without
// web.url: a request's Host may be forged, and does not have the path that a proxy strips.
func (n names) previewPicture(path string) string {
	snapshot := n.snapshot()
	site, err := url.Parse(snapshot.Config.Web.URL)
	for _, game := range snapshot.Games {
		path = cmp.Or(path, n.gamePicture(game.ID))
	}
	if err != nil || site.Host == "" || path == "" {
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
