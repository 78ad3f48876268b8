// Package admin has the admins' commands: for players, points, rewards, halls and the server, and for testing games
// and charts.
package admin

import (
	"errors"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"

	"github.com/contesthall/contesthall/internal/storage/queue"
)

// target is the player that an admin names.
type target struct {
	// typed is a name or a UUID. It is empty if the argument was left out.
	typed string
	// player has only what is known without the database: the name, the UUID or both.
	player store.Player
	// online is nil unless they are.
	online *room.Player
}

func targetArg(usage string) command.Arg[target] {
	return command.Single(usage, func(c *command.Caller, word string) (target, bool) {
		if p := c.Directory.Find(word); p != nil {
			return target{word, store.Player{ID: p.UUID(), Name: p.Name()}, p}, true
		}
		if id, err := uuid.Parse(word); err == nil {
			return target{typed: word, player: store.Player{ID: id}}, true
		}
		return target{typed: word, player: store.Player{Name: word}}, true
	}).Suggesting(command.PlayerNames)
}

// onceSaved is the storage queue's callback for an admin's change. Missing is the message for an unknown player.
func onceSaved(c *command.Caller, missing text.Text, saved func(store.Outcome)) queue.Done {
	return func(result queue.Result) {
		switch {
		case result.InMemory:
			c.Tell("admin.in-memory")
		case result.Pending:
			c.Tell("admin.pending")
		case errors.Is(result.Err, store.ErrNotFound):
			c.Reply(missing)
		case result.Err != nil:
			tellFailed(c, result.Err)
		default:
			saved(result.Outcome)
		}
	}
}

func tellFailed(c *command.Caller, err error) {
	c.Tell("admin.failed", lang.String("problem", err.Error()))
}

// SwitchCommand is /vip or /allow, which turn a flag on or off.
func SwitchCommand(flag store.Flag) command.Action {
	state := command.OneOf("[on|off]", "choice", command.Fixed("on", "off")).Or("on")
	return command.Do2(targetArg("PLAYER"), state, func(c *command.Caller, who target, state string) {
		mark(c, who, store.Mark{Flag: flag, On: state == "on"})
	})
}

// OpCommand is /op or, with false, /deop.
func OpCommand(on bool) command.Action {
	return command.Do1(targetArg("PLAYER"), func(c *command.Caller, who target) {
		mark(c, who, store.Mark{Flag: store.Op, On: on})
	})
}

// mark takes effect at once for someone who is online, even while the database is away.
func mark(c *command.Caller, who target, mark store.Mark) {
	mark.Player, mark.By = who.player, c.Name
	key := "mark." + string(mark.Flag) + "-off"
	if mark.On {
		key = "mark." + string(mark.Flag) + "-on"
	}
	c.Env.Storage.Mark(mark, onceSaved(c, c.NoSuchPlayer(who.typed), func(store.Outcome) {
		c.Tell(key, messages.Player(who.typed))
		if !mark.On && isListed(&c.Content.Config.Server, mark.Flag, who.player) {
			c.Tell("mark.still-listed", messages.Player(who.typed))
		}
	}))
	if p := who.online; p != nil {
		p.Post(func() {
			p.Profile.Mark(mark)
			p.Refresh()
			if reason := p.Env.Barred(&p.Profile, p.Language); reason != nil {
				p.Kick(reason)
			}
			if mark.Flag == store.Op || mark.Flag == store.VIP {
				p.Tell(key, messages.Player(p.Name()))
			}
		})
	}
}

// isListed reports whether the config gives a player a flag, whatever the database says.
func isListed(server *config.Server, flag store.Flag, who store.Player) bool {
	switch flag {
	case store.Op:
		return server.Admins.Has(who.Name, who.ID)
	case store.VIP:
		return server.VIPs.Has(who.Name, who.ID)
	case store.Allowed:
		return server.AllowList.Names.Has(who.Name, who.ID)
	}
	return false
}
