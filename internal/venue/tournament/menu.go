package tournament

import (
	"strings"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Any reports whether a tournament is on, here or on another server.
func (m *Manager) Any() (found bool) {
	m.locked(func() { found = len(m.active)+len(m.elsewhere) > 0 })
	return found
}

// MenuCommand is /tournament. Its menu has a row for each tournament.
func (m *Manager) MenuCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		m.mu.Lock()
		defer m.mu.Unlock()
		if c.Player == nil || len(m.active) == 0 {
			m.list(c)
			return
		}
		var menu player.Layout
		for _, t := range m.active {
			menu.NewRow()
			t.addRow(&menu, c.Player)
		}
		for _, r := range m.elsewhere {
			c.Reply(r.where(c.Language))
		}
		if t := m.playing(c.Player.UUID()); t != nil {
			c.Reply(t.next(c.Player))
		}
		c.Player.OpenSubmenu(c.Say("tournament-menu.title"), menu.Choices, c.Player.Runs("party"))
	})
}

func (t *tournament) addRow(menu *player.Layout, p *room.Player) {
	add := func(item, key, line string, lore ...text.Text) {
		title := p.Say("tournament-menu."+key, t.title())
		menu.Add(player.Item(item, title, lore...), p.Runs(strings.TrimPrefix(line, "/")))
	}
	what, state := t.summary(p.Language)
	lore := []text.Text{what, state}
	if len(t.rules.Points) > 0 && t.rules.Points[0] > 0 {
		prize := lang.Int("points", t.rules.Points[0])
		lore = append(lore, p.Say("tournament-menu.prize", prize, progress.Currency(p.Env)))
	}
	in := t.manager.playing(p.UUID()) == t
	switch {
	case in:
		add("clock", "next", "/tournament next", lore...)
	case t.series == nil:
		add("emerald", "join", t.line("join"), lore...)
	}
	if t.series == nil {
		add("writable_book", "entrants", t.line("table"))
	} else {
		add("ender_eye", "watch", t.line("watch"), lore...)
		add("map", "bracket", t.line("bracket"))
		add("gold_ingot", "table", t.line("table"))
	}
	if in {
		menu.NewRow()
		menu.Next--
		add("barrier", "leave", "/tournament leave")
	}
}
