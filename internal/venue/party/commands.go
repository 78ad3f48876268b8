package party

import (
	"slices"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/invite"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// with runs use under the lock. If the caller has no party, it tells them so instead.
func (s *Parties) with(c *command.Caller, use func(*party)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.of[c.Player.ID]; g != nil {
		use(g)
	} else {
		c.Reply(text.Join(c.Say("party.none"), c.Button("/party invite", "party.button-invite")))
	}
}

// asLeader is with for what only the leader may do.
func (s *Parties) asLeader(c *command.Caller, use func(*party)) {
	s.with(c, func(g *party) {
		if g.leader().player == c.Player {
			use(g)
		} else {
			c.Tell("party.not-leader")
		}
	})
}

// InviteCommand is /party invite. With no name it opens a menu of players.
func (s *Parties) InviteCommand() command.Action {
	return command.Do1(command.Player("[PLAYER]"), func(c *command.Caller, who command.Target) {
		switch {
		case who.Typed == "":
			s.openInviteMenu(c)
		case who.Online == nil:
			c.Tell("admin.not-online", messages.Player(who.Typed))
		default:
			s.invite(c.Player, who.Online)
		}
	})
}

func (s *Parties) invite(host, guest *room.Player) {
	s.mu.Lock()
	refusal := s.mayInvite(host, guest)
	s.mu.Unlock()
	if refusal != "" {
		host.Tell(refusal, messages.Player(guest.Name()), lang.Int("count", MaxMembers))
		return
	}
	s.invitations.Send(invite.Invitation{
		Kind: kind, From: host, To: guest, Key: "party.invited", Accepted: func() { s.join(host, guest) },
	})
}

// join is for the guest's goroutine.
func (s *Parties) join(host, guest *room.Player) {
	name := messages.Player(host.Name())
	s.mu.Lock()
	ok := s.mayInvite(host, guest) == "" && !host.Closed()
	if ok {
		s.add(host, guest)
	}
	s.mu.Unlock()
	if !ok {
		guest.Tell("party.cannot-join", name)
		return
	}
	guest.Chat(guest.Say("party.you-joined", name), s.catchUpButton(guest, host))
	guest.Signal(room.Yes)
	host.Signal(room.Yes)
	s.directory.Regroup(guest)
}

// LeaveCommand is /party leave.
func (s *Parties) LeaveCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		s.with(c, func(g *party) {
			s.remove(g, g.find(c.Player.ID), "party.left")
			c.Tell("party.you-left")
		})
	})
}

// aboutMember is an action of the leader's on another member, who may be offline.
func (s *Parties) aboutMember(act func(*command.Caller, *party, *member)) command.Action {
	others := func(c *command.Caller) (names []string) {
		for _, m := range s.look(c.Player).members {
			if m.id != c.Player.ID {
				names = append(names, m.name)
			}
		}
		return names
	}
	return command.Do1(command.Word("PLAYER").Suggesting(others), func(c *command.Caller, name string) {
		s.asLeader(c, func(g *party) {
			switch m := g.find(name); {
			case m == nil:
				c.Tell("party.not-member", messages.Player(name))
			case m.id == c.Player.ID:
				c.Tell("party.self")
			default:
				act(c, g, m)
			}
		})
	})
}

// KickCommand is /party kick.
func (s *Parties) KickCommand() command.Action {
	return s.aboutMember(func(c *command.Caller, g *party, m *member) {
		if s.remove(g, m, "party.kicked"); m.player != nil {
			tell(m.player, "party.you-were-kicked", messages.Player(c.Name))
		}
	})
}

// LeaderCommand is /party leader.
func (s *Parties) LeaderCommand() command.Action {
	return s.aboutMember(func(c *command.Caller, g *party, m *member) {
		if m.player == nil {
			c.Tell("admin.not-online", messages.Player(m.name))
			return
		}
		i := slices.Index(g.members, m)
		g.change(func() { g.members = slices.Insert(slices.Delete(g.members, i, i+1), 0, m) })
	})
}

// PrivateCommand is /party private, which turns private contests on or off.
func (s *Parties) PrivateCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		s.asLeader(c, func(g *party) {
			if g.private = !g.private; g.private {
				g.tell("party.private")
			} else {
				g.tell("party.public")
			}
		})
	})
}

// ListCommand is /party list.
func (s *Parties) ListCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		s.with(c, func(g *party) {
			c.Tell("party.list", lang.Int("count", len(g.members)), lang.Int("max", MaxMembers))
			for _, m := range g.members {
				c.Tell("party.listed", messages.Player(m.name), g.status(m))
			}
		})
	})
}

// status fills {status} for a member.
func (g *party) status(m *member) lang.Arg {
	switch {
	case m.player == nil:
		return lang.Nested("status", "party.is-away", "")
	case m == g.leader():
		return lang.Nested("status", "party.is-leader", "")
	}
	return lang.Nested("status", "party.is-member", "")
}

// ChatCommand is /party chat.
func (s *Parties) ChatCommand() command.Action {
	return command.Do1(command.Text("TEXT"), func(c *command.Caller, words string) {
		var members []*room.Player
		s.with(c, func(g *party) { members = g.online() })
		p, details := c.Player, []lang.Arg{messages.Player(c.Name), lang.String("message", words)}
		if len(members) == 0 || !c.Env.Chat.MaySay(p, words) {
			return
		}
		c.Env.Log.Info("party chat", "player", c.Name, "text", words)
		p.ChatBuffer.Release() // Someone who speaks wants to hear the reply.
		c.Tell("party.chat", details...)
		for _, to := range members {
			if to != p {
				show(to, p, func() text.Text { return to.Say("party.chat", details...) })
			}
		}
	})
}
