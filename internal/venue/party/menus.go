package party

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// look is a copy of a player's party, which has no members if they have none.
func (s *Parties) look(p *room.Player) (seen party) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if g := s.of[p.ID]; g != nil {
		seen.private = g.private
		for _, m := range g.members {
			seen.members = append(seen.members, new(*m))
		}
	}
	return seen
}

// menu is one whose items run commands, so that the same permissions apply.
type menu struct {
	player.Layout
	*command.Caller
}

// run adds an item whose words are the messages party-menu.NAME and party-lore.NAME, if the player may run it.
func (m *menu) run(line, icon, name string, args ...lang.Arg) {
	if !m.Player.MayRun(line) {
		return
	}
	item := player.Item(icon, m.Say("party-menu."+name, args...), m.Say("party-lore."+name, args...))
	m.Add(item, m.Player.Runs(line))
}

// open shows a menu that leads back to /party.
func (m *menu) open(key string, args ...lang.Arg) {
	m.Player.OpenSubmenu(m.Say(key, args...), m.Choices, m.Player.Runs("party"))
}

// MenuCommand is /party. Its rows are invitations to answer, the members, what to do together, and things to say.
func (s *Parties) MenuCommand(together []command.Entry) command.Action {
	return command.Do(func(c *command.Caller) {
		m, g := &menu{Caller: c}, s.look(c.Player)
		for _, name := range s.invitations.From(c.Player, kind) {
			m.Next += player.Row/2 - 1
			m.run("party accept "+name, "lime_concrete", "accept", messages.Player(name))
			m.Next++
			m.run("party decline "+name, "red_concrete", "decline", messages.Player(name))
			m.NewRow()
		}
		if len(g.members) == 0 {
			m.Next += player.Row / 2
			m.run("party invite", "writable_book", "invite")
		} else {
			m.addMembers(&g)
		}
		if c.AddRow(&m.Layout, together...); len(g.members) > 0 {
			m.addControls(&g)
		}
		c.Player.Menus.Open(player.Menu{Title: c.Say("party-menu.title"), Choices: m.Choices})
	})
}

func (m *menu) addMembers(g *party) {
	leads := g.leader().player == m.Player
	for _, other := range g.members {
		item := player.Item("player_head", m.Say("party-menu.member", messages.Player(other.name)),
			m.Say("party-menu.status", g.status(other)))
		if other.player == nil {
			item.Name = "skeleton_skull"
		} else if other == g.leader() {
			item.Name = "golden_helmet"
		}
		if leads && other != g.leader() {
			item.Lore = append(item.Lore, m.Say("party-menu.manage"))
			m.Add(item, func() { openMemberMenu(m.Caller, other.name) })
		} else {
			m.Add(item, nil)
		}
	}
	if leads && len(g.members) < MaxMembers {
		m.run("party invite", "writable_book", "invite")
	}
}

// addControls has things to say at the left of a row, and the party's own switches at its right.
func (m *menu) addControls(g *party) {
	last := m.Next + player.Row - 1
	say := func(icon, key string) {
		words := m.Say(key).String()
		m.run("party chat "+words, icon, "say", lang.String("message", words))
	}
	say("lime_dye", "party-phrase.ready")
	say("yellow_dye", "party-phrase.wait")
	say("light_blue_dye", "party-phrase.again")
	say("pink_dye", "party-phrase.well-played")
	m.Next = last - 1
	if leads := g.leader().player == m.Player; leads && g.private {
		m.run("party private", "iron_door", "private")
	} else if leads {
		m.run("party private", "oak_door", "public")
	}
	m.Next = last
	m.run("party leave", "barrier", "leave")
}

func openMemberMenu(c *command.Caller, name string) {
	m, who := &menu{Caller: c}, messages.Player(name)
	m.Next = player.Row/2 - 1
	m.run("party leader "+name, "golden_helmet", "promote", who)
	m.Next++
	m.run("party kick "+name, "barrier", "kick", who)
	m.open("party-menu.member-title", who)
}

// openInviteMenu lists the players in the caller's room, and then the rest, each by name.
func (s *Parties) openInviteMenu(c *command.Caller) {
	m, members := &menu{Caller: c}, append(s.Members(c.Player), c.Player.ID)
	players := c.Directory.Players()
	slices.SortFunc(players, func(a, b *room.Player) int {
		return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	})
	for _, near := range []bool{true, false} {
		for _, p := range players {
			if slices.Contains(c.Player.Room().Players(), p) == near && !slices.Contains(members, p.ID) {
				m.run("party invite "+p.Name(), "player_head", "player", messages.Player(p.Name()))
			}
		}
	}
	if len(m.Choices) == 0 {
		c.Tell("party.nobody")
		return
	}
	m.open("party-menu.invite-title")
}
