// Package admin has the admins' commands: for players, points, rewards, halls and the server, and for testing games
// and charts.
package admin

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

func tellFailed(c *command.Caller, err error) {
	c.Tell("admin.failed", lang.String("problem", err.Error()))
}

// SwitchCommand is /vip or /allow, which turn a flag on or off.
func SwitchCommand(flag store.Flag) command.Action {
	state := command.OneOf("[on|off]", "choice", command.Fixed("on", "off")).Or("on")
	return command.Do2(command.Player("PLAYER"), state, func(c *command.Caller, who command.Target, state string) {
		mark(c, who, store.Mark{Flag: flag, On: state == "on"})
	})
}

// OpCommand is /op or, with false, /deop.
func OpCommand(on bool) command.Action {
	return command.Do1(command.Player("PLAYER"), func(c *command.Caller, who command.Target) {
		mark(c, who, store.Mark{Flag: store.Op, On: on})
	})
}

// mark takes effect at once for someone who is online, even while the database is away.
func mark(c *command.Caller, who command.Target, mark store.Mark) {
	mark.Player, mark.By = who.Player, c.Name
	key := "mark." + string(mark.Flag) + "-off"
	if mark.On {
		key = "mark." + string(mark.Flag) + "-on"
	}
	c.Env.Storage.Mark(mark, c.OnceSaved(who, func(store.Outcome) {
		c.Tell(key, messages.Player(who.Typed))
		if mark.On {
			c.WarnIfNew(who)
		}
		if !mark.On && isListed(&c.Content.Config.Server, mark.Flag, who.Player) {
			c.Tell("mark.still-listed", messages.Player(who.Typed))
		}
	}))
	if p := who.Online; p != nil {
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
