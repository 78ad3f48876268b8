package web

import (
	"net/http"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/minigames"
)

// access says who can play a game. Any but open has the message web.access-ACCESS.
type access string

const (
	openToAll    access = "open"
	vipsOnly     access = "vip"
	needsRole    access = "permission"
	contestsOnly access = "contests"
	switchedOff  access = "off"
)

func accessTo(c *config.Config, game string) access {
	switch free := c.Games.ByID[game]; {
	case free == nil:
		return switchedOff
	case !c.Games.Enabled || !free.Enabled:
		if hallWith(c, game) != nil {
			return contestsOnly
		}
		return switchedOff
	case free.Permission != "":
		return needsRole
	case free.VIPOnly:
		return vipsOnly
	}
	return openToAll
}

// hallWith is the first hall that plays a game, or nil.
func hallWith(c *config.Config, game string) *config.Hall {
	for i := range c.Halls {
		if slices.Contains(content.HallGames(&c.Halls[i]), game) {
			return &c.Halls[i]
		}
	}
	return nil
}

// playedAs is how a game is played now: in free play, or else in the contests that alone have it.
func playedAs(snapshot *content.Snapshot, game *minigames.Definition) (minigames.Setup, config.View) {
	if accessTo(snapshot.Config, game.ID) == contestsOnly {
		hall := hallWith(snapshot.Config, game.ID)
		return snapshot.HallSetup(hall, game, contest.Normal), hall.Views[game.ID]
	}
	return snapshot.FreeSetup(game), snapshot.FreeView(game, "")
}

type gameView struct {
	ID     string           `json:"id"`
	Name   string           `json:"name"`
	Family minigames.Family `json:"family"`
	Goal   string           `json:"goal"`
	Plays  int              `json:"plays"`
	Access access           `json:"access"`
	View   config.View      `json:"view"`
	// Picture is an address that changes with the game's settings.
	Picture string `json:"-"`
}

func (s *Site) describe(game *minigames.Definition, plays map[string]int) gameView {
	snapshot := s.options.Content()
	_, view := playedAs(snapshot, game)
	return gameView{
		ID: game.ID, Name: s.names.game(game.ID), Family: game.Family, Goal: s.names.gameText(game.ID, view, "goal"),
		Plays: plays[game.ID], Access: accessTo(snapshot.Config, game.ID), View: view,
		Picture: "games/" + game.ID + "/picture.png?v=" + pictureVersion(snapshot, game),
	}
}

type gamesView struct {
	Games []gameView `json:"games"`
}

func (gamesView) heading(n names) (title, tab string) { return n.t("web.section-games"), "games" }

func (gamesView) preview(n names) (description, picture string) { return n.t("web.games-lead"), "" }

// Of lists the games of one family that somebody can play.
func (v gamesView) Of(family minigames.Family) []gameView {
	return slices.DeleteFunc(slices.Clone(v.Games), func(g gameView) bool {
		return g.Family != family || g.Access == switchedOff
	})
}

func (s *Site) games(r *http.Request) (view, error) {
	plays, err := s.options.Store.Plays(r.Context())
	var v gamesView
	for _, game := range s.options.Content().Games {
		v.Games = append(v.Games, s.describe(game, plays))
	}
	return v, err
}
