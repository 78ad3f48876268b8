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

// run adds an item whose words are the messages party-menu.NAME and party-lore.NAME.
func (m *menu) run(line, icon, name string, args ...lang.Arg) {
	item := player.Item(icon, m.Say("party-menu."+name, args...), m.Say("party-lore."+name, args...))
	m.Add(item, func() { m.Player.RunCommand(line) })
}

func (m *menu) open(key string, args ...lang.Arg) {
	m.Player.Menus.Open(player.Menu{Title: m.Say(key, args...), Choices: m.Choices})
}

// MenuCommand is /party. Its rows are the members, what to do together, things to say, and invitations to answer.
func (s *Parties) MenuCommand() command.Action { return command.Do(s.openMenu) }

func (s *Parties) openMenu(c *command.Caller) {
	m, g := &menu{Caller: c}, s.look(c.Player)
	if len(g.members) == 0 {
		m.Next = player.Row / 2
		m.run("party invite", "writable_book", "invite")
	} else {
		m.addParty(&g)
	}
	for _, name := range s.invitations.From(c.Player, kind) {
		m.NewRow()
		m.Next += player.Row/2 - 1
		m.run("party accept "+name, "lime_concrete", "accept", messages.Player(name))
		m.Next++
		m.run("party decline "+name, "red_concrete", "decline", messages.Player(name))
	}
	m.open("party-menu.title")
}

func (m *menu) addParty(g *party) {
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
	m.NewRow()
	if m.Content.Config.HasCups() {
		m.run("cup", "gold_ingot", "cup")
	}
	m.run("contest", "nether_star", "contest")
	if leads && g.private {
		m.run("party private", "iron_door", "private")
	} else if leads {
		m.run("party private", "oak_door", "public")
	}
	m.Next = 2*player.Row - 1
	m.run("party leave", "barrier", "leave")
	say := func(icon, key string) {
		words := m.Say(key).String()
		m.run("party chat "+words, icon, "say", lang.String("message", words))
	}
	say("lime_dye", "party-phrase.ready")
	say("clock", "party-phrase.wait")
	say("slime_ball", "party-phrase.again")
	say("sunflower", "party-phrase.well-played")
}

func openMemberMenu(c *command.Caller, name string) {
	m, who := &menu{Caller: c}, messages.Player(name)
	m.run("party", "arrow", "back")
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
