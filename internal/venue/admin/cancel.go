package admin

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match"
)

// CancelCommand is /contest cancel.
func CancelCommand() command.Action {
	return command.Do1(command.HallOrPlayer(), cancelContests)
}

func cancelContests(c *command.Caller, hallOrPlayer string) {
	switch {
	case hallOrPlayer != "":
		listings := c.Directory.Matches(hallOrPlayer)
		for _, listing := range listings {
			listing.Match.Room().Post(listing.Match.Cancel)
		}
		c.Tell("admin.cancelled", lang.Int("count", len(listings)))
	case c.Player == nil:
		c.Tell("admin.cancel-which")
	case match.Require(c):
		match.Of(c.Player).Cancel()
	}
}
