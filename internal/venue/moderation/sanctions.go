// Package moderation keeps order among players.
package moderation

import (
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

func playerArg() command.Arg[string] { return command.Word("PLAYER").Suggesting(command.PlayerNames) }

// BanCommand is /ban.
func BanCommand() command.Action {
	return command.Do2(playerArg(), command.Text("[REASON]"), func(c *command.Caller, who, why string) {
		mark(c, who, store.Mark{On: true, Reason: why}, "mark.ban-on")
	})
}

// PardonCommand is /pardon.
func PardonCommand() command.Action {
	return command.Do1(command.Word("PLAYER"), func(c *command.Caller, who string) {
		mark(c, who, store.Mark{}, "mark.ban-off")
	})
}

func mark(c *command.Caller, who string, mark store.Mark, key string) {
	mark.Player, mark.By = store.Player{Name: who}, c.Name
	if p := c.Directory.Find(who); p != nil {
		mark.Player = store.Player{ID: p.UUID(), Name: p.Name()}
		if mark.On {
			p.Kick(c.Content.Messages.For(p.Locale()).Say("door.banned", lang.String("reason", mark.Reason)))
		}
	} else if id, err := uuid.Parse(who); err == nil {
		mark.Player = store.Player{ID: id}
	}
	done := func(result queue.Result) {
		switch {
		case result.InMemory:
			c.Tell("admin.in-memory")
		case result.Pending:
			c.Tell("admin.pending")
		case result.Err != nil:
			c.Tell("admin.failed", lang.String("problem", result.Err.Error()))
		default:
			c.Tell(key, messages.Player(who))
		}
	}
	if mark.On {
		ban := store.Sanction{Player: mark.Player, Kind: store.Ban, Reason: mark.Reason, By: c.Name, From: time.Now()}
		c.Env.Storage.Impose(ban, done)
	} else {
		c.Env.Storage.Lift(store.Lift{Player: mark.Player, Kind: store.Ban, By: c.Name}, done)
	}
}

// KickCommand is /kick.
func KickCommand() command.Action { return command.Do2(playerArg(), command.Text("[REASON]"), kick) }

func kick(c *command.Caller, who, reason string) {
	p := c.Directory.Find(who)
	if p == nil {
		c.Tell("admin.not-online", messages.Player(who))
		return
	}
	p.Kick(c.Content.Messages.For(p.Locale()).Say("door.kicked", lang.String("reason", reason)))
	c.Tell("admin.kicked", messages.Player(p.Name()))
}
