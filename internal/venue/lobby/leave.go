package lobby

import (
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match"
)

// LeaveCommand is /leave, which gets a player out of whatever they are in. leaveCup takes them out of a cup
// that has not started, and reports whether there was one.
func LeaveCommand(leaveCup func(*command.Caller) bool) command.Action {
	return command.Do(func(c *command.Caller) {
		switch p, l := c.Player, of(c.Player); {
		case l == nil && match.Of(p) == nil && !p.Moving():
			c.Tell("leave.hall")
			p.MoveToLobby()
		case l == nil || p.Moving():
			match.Leave(p)
		case l.endSession(p):
		case c.Directory.LeaveQueue(p):
			c.Tell("queue.left")
		case leaveCup(c):
		default:
			c.Tell("leave.nothing")
		}
	})
}

// LeaveQueueCommand is /leave queue.
func LeaveQueueCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		if c.Directory.LeaveQueue(c.Player) {
			c.Tell("queue.left")
		} else {
			c.Tell("queue.not-in")
		}
	})
}

// HubCommand is /hub, which asks the proxy to move the player to another server.
func HubCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		server := c.Content.Config.Server.Hub
		if server == "" {
			c.Tell("hub.none")
			return
		}
		c.Tell("hub.going")
		c.Player.Send(protocol.Connect{Server: server})
	})
}
