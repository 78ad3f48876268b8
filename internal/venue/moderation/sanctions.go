package moderation

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// BanCommand is /ban.
func BanCommand() command.Action { return timedCommand(store.Ban, "mark.ban-on") }

// MuteCommand is /mute.
func MuteCommand() command.Action { return timedCommand(store.Mute, "sanction.mute-on") }

func timedCommand(kind store.SanctionKind, doneKey string) command.Action {
	return command.Do3(command.Player("PLAYER"), durationArg(), command.Text("[REASON]"),
		func(c *command.Caller, who command.Target, span time.Duration, reason string) {
			ifMaySanction(c, who, func() {
				s := newSanction(c, who, kind, reason)
				if span > 0 {
					s.Until = s.From.Add(span)
				}
				if shortens(c, s) && !c.Can(liftPermission(kind)) {
					c.Tell("sanction.no-shortening", messages.Player(who.Name()))
					return
				}
				c.Env.Storage.Impose(s, tellOfTrouble(c))
				c.Reply(text.Join(c.Say(doneKey, messages.Player(who.Name())),
					c.Say("sanction.lasts", term(c.Env, c.Language, s))))
				c.WarnIfNew(who)
				if kind == store.Ban {
					warnIfAdmin(c, who)
				}
			})
		})
}

func liftPermission(kind store.SanctionKind) room.Permission {
	if kind == store.Ban {
		return "contesthall.pardon"
	}
	return "contesthall.unmute"
}

// shortens reports whether a sanction would end sooner than the one that it replaces.
func shortens(c *command.Caller, s store.Sanction) bool {
	return !s.Until.IsZero() && slices.ContainsFunc(c.Env.Storage.Sanctions(s.Kind), func(old store.Sanction) bool {
		return old.Player.Is(s.Player) && (old.Until.IsZero() || old.Until.After(s.Until))
	})
}

// WarnCommand is /warn.
func WarnCommand() command.Action {
	return command.Do2(command.Player("PLAYER"), command.Text("REASON"), warn)
}

func warn(c *command.Caller, who command.Target, reason string) {
	ifMaySanction(c, who, func() {
		c.Env.Storage.Impose(newSanction(c, who, store.Warning, reason), tellOfTrouble(c))
		if who.Online != nil {
			c.Tell("sanction.warned", messages.Player(who.Name()))
		} else {
			c.Tell("sanction.warned-away", messages.Player(who.Name()))
		}
		c.WarnIfNew(who)
	})
}

// KickCommand is /kick.
func KickCommand() command.Action {
	return command.Do2(command.Player("PLAYER"), command.Text("[REASON]"), kick)
}

func kick(c *command.Caller, who command.Target, reason string) {
	p := who.Online
	if p == nil {
		c.Tell("admin.not-online", messages.Player(who.Typed))
		return
	}
	c.IfMayActOn(who, func() {
		s := newSanction(c, who, store.Kick, reason)
		s.Until = s.From
		c.Env.Storage.Impose(s, nil)
		p.Kick(c.Content.Messages.For(p.Locale()).Say("door.kicked", lang.String("reason", reason)))
		c.Tell("admin.kicked", messages.Player(p.Name()))
	})
}

func newSanction(c *command.Caller, who command.Target, kind store.SanctionKind, reason string) store.Sanction {
	return store.Sanction{Player: who.Player, Kind: kind, Reason: reason, By: c.Name, From: time.Now().UTC()}
}

// tellOfTrouble is the queue's callback for a change that is in force before it is stored.
func tellOfTrouble(c *command.Caller) queue.Done {
	return c.OnceSaved(command.Target{}, func(store.Outcome) {})
}

func isSelf(c *command.Caller, who command.Target) bool {
	return c.Player != nil && who.Online == c.Player
}

// ifMaySanction refuses the caller themselves, and those above them. So whoever bans an admin in the game is an admin
// who stays, and nobody shortens their own mute.
func ifMaySanction(c *command.Caller, who command.Target, then func()) {
	if isSelf(c, who) {
		c.Tell("sanction.self")
		return
	}
	c.IfMayActOn(who, then)
}

// warnIfAdmin matters most on the console, which alone can ban the last admin.
func warnIfAdmin(c *command.Caller, who command.Target) {
	_ = queue.Read(c.Env.Storage, command.ProfileOf(who), func(profile store.Profile, err error) {
		if err == nil && !c.Env.Demo && c.Env.RightsOf(&profile).Has(room.AdminRole) {
			c.Tell("sanction.was-admin", messages.Player(who.Name()))
		}
	}) // The ban does not depend on this.
}

// PardonCommand is /pardon.
func PardonCommand() command.Action {
	return liftCommand(store.Ban, "mark.ban-off", "sanction.not-banned")
}

// UnmuteCommand is /unmute.
func UnmuteCommand() command.Action {
	return liftCommand(store.Mute, "sanction.mute-off", "sanction.not-muted")
}

func liftCommand(kind store.SanctionKind, doneKey, noneKey string) command.Action {
	names := func(c *command.Caller) (names []string) {
		for _, s := range c.Env.Storage.Sanctions(kind) {
			names = append(names, nameOf(s.Player))
		}
		return names
	}
	return command.Do1(command.AnyName("PLAYER").Suggesting(names), func(c *command.Caller, who command.Target) {
		all := c.Env.Storage.Sanctions(kind)
		i := slices.IndexFunc(all, func(s store.Sanction) bool { return s.Player.Is(who.Player) })
		switch {
		case i < 0:
			reply := c.Say(noneKey, messages.Player(who.Name()))
			if nearest, ok := suggest.Nearest(who.Typed, names(c)); ok {
				reply = text.Join(reply, c.Say("unknown.did-you-mean", lang.String("nearest", nearest)))
			}
			c.Reply(reply)
		case isSelf(c, who) && !c.IsAdmin():
			c.Tell("sanction.self")
		default:
			c.IfMayActOn(who, func() {
				c.Env.Storage.Lift(store.Lift{Player: all[i].Player, Kind: kind, By: c.Name}, tellOfTrouble(c))
				c.Tell(doneKey, messages.Player(nameOf(all[i].Player)))
			})
		}
	})
}

// nameOf is the UUID of someone who was named by it and has never joined.
func nameOf(p store.Player) string {
	if p.Name == "" {
		return p.ID.String()
	}
	return p.Name
}
