// Package config turns an admin's files into checked values.
//
// [Load] reads halls.yml and the files beside it, and reports every fault at once with its file and line. A
// [Config] is complete: every default is filled in, game ids are canonical and paths are ready to open. Nothing
// in this package changes one after loading, so goroutines may share it. docs/admin/config.md describes the keys.
package config

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/minigames"
)

// version is the newest format that this release reads.
const version = 1

// Config is everything that an admin has set.
type Config struct {
	Server  Server
	Chat    Chat
	Storage Storage
	Web     Web
	Rewards Rewards
	Games   Games
	Lobby   Lobby
	// Progress switches what players have to aim for.
	Progress Progress
	Daily    Daily
	Shop     Shop
	// Halls are in the order of the file. There is at least one.
	Halls []Hall
	// Tournaments are in the order of the file.
	Tournaments []Tournament
	// Cups are in the order of the file. There is at least one.
	Cups []Cup
	// Schedules are in the order of the file.
	Schedules []Schedule
	Seasons   Seasons
	// Roles are those in the file, in its order.
	Roles []Role
	// Roster is the built-in moves and partners, extended by moves.yml.
	Roster contest.Roster
	// Messages are the admin's own texts from messages/, by locale (en, es_mx) and then by key.
	Messages map[string]map[string]string
	// FailureReplies are words that make an RCON reply a failure. They are here so that Rewards stays comparable.
	FailureReplies []string
	// Dir is the folder that holds the file, music/ and messages/.
	Dir string

	games minigames.List
}

// Hall returns the hall with this id, in any case and with _ or -; or nil.
func (c *Config) Hall(id string) *Hall {
	id = suggest.Fold(id)
	if i := slices.IndexFunc(c.Halls, func(h Hall) bool { return suggest.Fold(h.ID) == id }); i >= 0 {
		return &c.Halls[i]
	}
	return nil
}

// MarshalJSON writes every value in force, keyed as in halls.yml, with times in milliseconds and secrets hidden.
func (c *Config) MarshalJSON() ([]byte, error) {
	return c.declaration().show().(object).MarshalJSON()
}

// declaration binds the keys to c, to show it.
func (c *Config) declaration() value {
	return (&loader{Options: Options{Games: c.games}, config: c}).root()
}

func (l *loader) root() value {
	c := l.config
	return section(
		declare("version", formatVersion(version), "The format of this file."),
		declare("server", l.server(&c.Server), "Who can join, and how the server looks in their list."),
		declare("chat", l.chat(&c.Chat), "Limits on chat, private messages and reports, and the word filter."),
		declare("storage", l.storage(&c.Storage), "Where results, points and replays are kept."),
		declare("web", webSection(&c.Web), "The read-only web page, with /metrics and /healthz."),
		declare("rewards", l.rewards(&c.Rewards), "Where rewards are sent. Halls and arcade games say which."),
		declare("games", l.games(&c.Games), "Free play and points."),
		declare("lobby", l.lobby(&c.Lobby), "Where players arrive."),
		declare("progress", progressSection(&c.Progress), "What players have to aim for, and how they hear of it."),
		declare("daily", l.daily(&c.Daily), "One game or song a day, the same for everyone."),
		declare("halls", l.halls(&c.Halls), "The halls by id, in menu order. With none, there is one called main."),
		declare("tournaments", l.tournaments(&c.Tournaments), "Tournaments by id, for staff or a schedule to open."),
		declare("cups", l.cups(&c.Cups), "The cups by id, in menu order. With none, there is one called quick."),
		declare("schedules", l.schedules(&c.Schedules), "Events by id, which open at set times."),
		declare("seasons", l.seasons(&c.Seasons), "Standings that end with prizes and start again."),
		declare("shop", l.shop(&c.Shop), "What points buy. Nothing in it changes a score."),
		declare("roles", l.roles(&c.Roles),
			"Roles by id: your own, and changes to player, vip, helper, moderator and admin."),
	)
}
