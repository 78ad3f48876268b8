package duels

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

// mostOpponents is how many players fit the menu between its first row and its last.
const mostOpponents = 4 * player.Row

// chooseOpponent has a first row of bots and of challenges to accept.
func (m *Manager) chooseOpponent(c *command.Caller) {
	p := c.Player
	var menu player.Layout
	for _, difficulty := range contest.Difficulties() {
		t := usualTerms()
		t.difficulty = difficulty
		name := lang.Nested("difficulty", "difficulty."+string(difficulty), string(difficulty))
		menu.Add(player.Item("armor_stand", c.Say("duel-menu.bot", name)), func() { m.chooseGame(c, t) })
	}
	for _, name := range m.invitations.From(p, "duel") {
		if menu.Next < player.Row {
			menu.Add(player.Item("golden_sword", c.Say("duel-menu.accept", messages.Player(name))),
				p.Runs("duel accept "+name))
		}
	}
	menu.NewRow()
	others := slices.DeleteFunc(command.PlayerNames(c), func(name string) bool { return name == p.Name() })
	for _, name := range others[:min(len(others), mostOpponents)] {
		if other := c.Directory.Find(name); other != nil {
			menu.Add(player.Item("iron_sword", c.Say("duel-menu.player", messages.Player(name)),
				c.Say("duel-menu.challenge")), p.Runs("duel "+other.ID))
		}
	}
	p.OpenSubmenu(c.Say("duel-menu.opponent"), menu.Choices, p.Runs("party"))
}

// chooseGame begins with an item that changes the duel's length.
func (m *Manager) chooseGame(c *command.Caller, t terms) {
	var menu player.Layout
	length := player.Item("clock", c.Say("duel-menu.best-of", lang.Int("count", t.bestOf)), c.Say("duel-menu.change"))
	menu.Add(length, func() {
		t.bestOf = (t.bestOf + 2) % 6
		m.chooseGame(c, t)
	})
	opponent := c.Directory.Find(t.opponent)
	for _, game := range c.Content.Games {
		if c.Player.MayChoose(game) && bothSee(game, c.Player, opponent) {
			menu.Add(show.GameItem(c.Language, game), func() {
				t.game = game.ID
				m.challenge(c, t)
			})
		}
	}
	if menu.Next == 1 {
		c.Player.Menus.Close()
		c.Tell("duel.no-game")
		return
	}
	c.Player.OpenSubmenu(c.Say("duel-menu.game"), menu.Choices, c.Player.Runs("duel"))
}
