package matchmaking

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// MayVisit reports whether a player has the permissions to compete or to watch in a hall, or else says which they
// lack. A hall's own permission is asked only of contestants.
func MayVisit(p *room.Player, hall *config.Hall, purpose room.Purpose) (refusal text.Text, ok bool) {
	switch asked := room.Permission(hall.Permission); {
	case purpose == room.Watch && !p.Can(room.WatchContests):
		return p.SayLacks("contest spectate", room.WatchContests), false
	case purpose == room.Compete && !p.Can(room.EnterContests):
		return p.SayLacks("contest join", room.EnterContests), false
	case purpose == room.Compete && !p.Can(asked):
		return p.Say("locked.hall", messages.Hall(hall), p.Env.OpenTo(asked)), false
	}
	return nil, true
}
