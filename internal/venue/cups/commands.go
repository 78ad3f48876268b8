package cups

import (
	"cmp"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Permission is that of /cup.
const Permission room.Permission = "contesthall.cup"

func offered(c *command.Caller) (ids []string) {
	for _, rules := range c.Content.Config.Cups {
		if rules.Enabled {
			ids = append(ids, rules.ID)
		}
	}
	return ids
}

// CupCommand is /cup. With no id it enters the only cup, or else opens a menu.
func (m *Manager) CupCommand() command.Action {
	return command.Do1(command.OneOf("[CUP]", "cup", offered), func(c *command.Caller, id string) {
		switch ids := offered(c); {
		case c.Player.Competing():
			c.Player.TellInContest()
		case len(ids) == 0 || c.Directory.OpenHall(c.Content) == nil:
			c.Tell("cup.none")
		case c.Env.Storage.Status().Full:
			c.Tell("store.full")
		case id != "" || len(ids) == 1:
			m.join(c, c.Content.Config.Cup(cmp.Or(id, ids[0])))
		default:
			openMenu(c, ids)
		}
	})
}

func (m *Manager) join(c *command.Caller, rules *config.Cup) {
	admits := func(p *room.Player) (text.Text, bool) {
		switch {
		case !p.Can(Permission):
			return p.SayLacks("cup", Permission), false
		case p.IsBedrock() && len(arenaGames(c.Content, rules)) == 0:
			return p.Say("cup.no-arenas", messages.Cup(rules)), false
		}
		return nil, true
	}
	if refusal, ok := admits(c.Player); !ok {
		c.Reply(refusal)
		return
	}
	p, cup := c.Player, func(leader *room.Player) text.Text { return leader.Say("cup.title", messages.Cup(rules)) }
	if m.isOpen(rules.ID) || !p.Env.Parties.AskLeader(p, "/cup "+rules.ID, cup) {
		p.Env.Parties.Gather(p, contest.MaxContestants, admits, func(group room.Group) { m.enter(rules, group) })
	}
}

func openMenu(c *command.Caller, ids []string) {
	var menu player.Layout
	for _, id := range ids {
		rules := c.Content.Config.Cup(id)
		item := player.Item("gold_ingot", c.Say("cup.title", messages.Cup(rules)),
			c.Say("cup-menu.games", lang.Int("count", rules.Games)), c.Say("menu.click-to-enter"))
		menu.Add(item, c.Player.Runs("cup "+id))
	}
	c.Player.OpenSubmenu(c.Say("cup-menu.title"), menu.Choices, c.Player.Runs("party"))
}

// LeaveCommand is /cup leave, for a cup that has not started. In one that has, it is /leave.
func (m *Manager) LeaveCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		if !m.Withdraw(c) {
			c.Player.RunCommand("leave")
		}
	})
}

// Withdraw takes the caller out of a cup that has not started, and reports whether they were in one.
func (m *Manager) Withdraw(c *command.Caller) bool {
	m.mu.Lock()
	waiting := m.remove(c.Player)
	m.mu.Unlock()
	if waiting {
		c.Tell("cup.left")
	}
	return waiting
}
