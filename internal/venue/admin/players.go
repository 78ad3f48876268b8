// Package admin has the admins' commands: for roles, points, rewards, halls and the server, and for testing games and
// charts.
package admin

import (
	"slices"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func tellFailed(c *command.Caller, err error) {
	c.Tell("admin.failed", lang.String("problem", err.Error()))
}

func onOrOff() command.Arg[string] {
	return command.OneOf("[on|off]", "choice", command.Fixed("on", "off")).Or("on")
}

// AllowCommand is /allow.
func AllowCommand() command.Action {
	return command.Do2(command.Player("PLAYER"), onOrOff(), func(c *command.Caller, who command.Target, state string) {
		c.IfMayActOn(who, func() { mark(c, who, store.Allowed, state == "on") })
	})
}

// VIPCommand is /vip.
func VIPCommand() command.Action {
	return command.Do2(command.Player("PLAYER"), onOrOff(), func(c *command.Caller, who command.Target, state string) {
		setRole(c, who, room.VIPRole, state == "on")
	})
}

// OpCommand is /op or, with false, /deop.
func OpCommand(on bool) command.Action {
	player := command.AnyName("PLAYER")
	if on {
		player = command.Player("PLAYER")
	}
	return command.Do1(player, func(c *command.Caller, who command.Target) {
		setRole(c, who, room.AdminRole, on)
	})
}

// RoleCommand is /role give or, with false, /role take.
func RoleCommand(on bool) command.Action {
	givable := func(c *command.Caller) []string { return roleIDs(c)[1:] } // The first is everyone's.
	role := command.Word("ROLE").Suggesting(givable)
	return command.Do2(command.Player("PLAYER"), role, func(c *command.Caller, who command.Target, word string) {
		if _, known := suggest.Exact(word, givable(c)); !known && !on {
			takeFormerRole(c, who, word, givable(c))
		} else if id, ok := c.Choose("role", word, givable(c)); ok {
			setRole(c, who, room.Role(id), on)
		}
	})
}

// takeFormerRole takes a role that the config no longer has, which would otherwise return with it.
func takeFormerRole(c *command.Caller, who command.Target, word string, current []string) {
	command.Lookup(c, nil, command.ProfileOf(who), func(profile store.Profile) {
		held := slices.IndexFunc(profile.Flags, func(flag store.Flag) bool {
			id, isRole := flag.Role()
			return isRole && suggest.Fold(id) == suggest.Fold(word)
		})
		if held >= 0 && c.IsAdmin() { // Another server's config may still have it, with any permissions.
			mark(c, who, profile.Flags[held], false)
		} else {
			c.TellUnknown("role", word, current)
		}
	})
}

// setRole lets nobody hand out more than they have. That goes for taking too, since a role can hold something back.
func setRole(c *command.Caller, who command.Target, role room.Role, on bool) {
	lacking := slices.DeleteFunc(c.Env.Roles().Mentions(role), c.Can)
	switch {
	case !c.IsAdmin() && role == room.AdminRole:
		c.Tell("role.admins-only")
	case !c.IsAdmin() && len(lacking) > 0:
		c.Tell("role.beyond-yours", lang.String("role", string(role)), lang.String("permission", string(lacking[0])))
	default:
		c.IfMayActOn(who, func() { mark(c, who, role.Flag(), on) })
	}
}

// mark takes effect at once for someone who is online, even while the database is away.
func mark(c *command.Caller, who command.Target, flag store.Flag, on bool) {
	mark := store.Mark{Player: who.Player, Flag: flag, On: on, By: c.Name}
	c.Env.Storage.Mark(mark, c.OnceSaved(who, func(outcome store.Outcome) {
		if !outcome.Unchanged {
			c.Reply(room.SayMarked(c.Language, flag, on, who.Name()))
		}
		if on {
			c.WarnIfNew(who)
		} else {
			explainTaking(c, who, flag, outcome.Unchanged)
		}
	}))
	if p := who.Online; p != nil {
		p.Post(func() { p.Mark(mark) })
	}
}

// explainTaking says why taking a flag did less than the caller may think, if it did.
func explainTaking(c *command.Caller, who command.Target, flag store.Flag, unchanged bool) {
	name := messages.Player(who.Name())
	command.Lookup(c, nil, command.ProfileOf(who), func(profile store.Profile) {
		switch listed := c.Env.IsListed(flag, &profile); {
		case listed && unchanged:
			c.Tell("mark.unchanged", name)
			fallthrough
		case listed:
			c.Tell("mark.still-listed", name)
		case unchanged:
			c.WithAccount(who, func(command.Target) { c.Tell("mark.unchanged", name) })
		}
	})
}
