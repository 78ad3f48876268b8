package partner

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// firstColumn is where a row's items start, clear of the one that explains the row.
const firstColumn = 2

// menu is /partner: the player's partner in rows of stats, moves and moves to learn, and below it every species.
type menu struct {
	*command.Caller
	layout  player.Layout
	roster  contest.Roster
	species contest.Species
	own     store.Partner
}

func openMenu(c *command.Caller) {
	m := &menu{Caller: c, roster: c.Content.Config.Roster}
	m.species = Of(c.Player, m.roster)
	m.own = c.Player.Profile.Partners[m.species.ID]
	if trains(c.Content.Config, nil) {
		m.addStats()
		m.addNameTag()
		m.addMoves()
	} else {
		m.addNameTag()
	}
	m.addSpecies()
	c.Player.OpenSubmenu(c.Say("partner-menu.title"), m.layout.Choices, c.Player.Runs("you"))
}

func (m *menu) addNameTag() {
	title := m.Say("partner-menu.name")
	if m.own.Name != "" {
		title = m.Say("partner-menu.named", lang.String("name", m.own.Name))
	}
	m.layout.Next = player.Row - 1
	m.layout.Add(player.Item("name_tag", title, m.Say("growth.name-how")), func() { m.Tell("growth.name-how") })
}

func (m *menu) addStats() {
	total, most := lang.Int("trained", m.own.Total()), lang.Int("most", store.MaxTraining)
	m.layout.Add(player.Item("experience_bottle", m.Say("partner-menu.training", total, most),
		m.Say("partner-menu.training-how", most, lang.Int("each", store.MaxStatTraining),
			lang.Int("points", perfectRun))), nil)
	m.layout.Next = firstColumn
	icons := []string{"red_dye", "blue_dye", "pink_dye", "green_dye", "yellow_dye"}
	for i, category := range contest.Categories() {
		trained := m.own.Trained[category.ID]
		item := player.Item(icons[i], m.statLine(m.species, category), m.Say("partner-menu.stat-training",
			lang.Int("trained", trained), lang.Int("most", store.MaxStatTraining)))
		item.Count, item.Glint = trained, trained == store.MaxStatTraining
		for _, game := range m.Content.Games {
			if game.Trains == category.ID {
				item.Lore = append(item.Lore, m.Say("partner-menu.game", messages.Game(game)))
			}
		}
		item.Lore = append(item.Lore, m.Say("partner-menu.stat-click"))
		m.layout.Add(item, func() { m.openStat(category) })
	}
}

func (m *menu) statLine(species contest.Species, category contest.Category) text.Text {
	line := m.Say("partner-menu.stat", messages.Category(category), lang.Int("stat", species.Stats[category.ID]))
	if trained := m.Player.Profile.Partners[species.ID].Trained[category.ID]; trained > 0 &&
		trains(m.Content.Config, nil) {
		return text.Join(line, m.Say("partner-menu.stat-gain", lang.Int("points", trained)))
	}
	return line
}

// openStat offers the games that train a category, and to give that training up.
func (m *menu) openStat(category contest.Category) {
	var layout player.Layout
	name, games := messages.Category(category), m.Content.Config.Games
	for _, game := range m.Content.Games {
		if game.Trains == category.ID && games.Enabled && m.Player.IsOffered(game) {
			item := player.Item(game.Icon, m.Say("partner-menu.play", messages.Game(game)))
			layout.Add(item, m.Player.Runs("play "+game.ID))
		}
	}
	layout.Next = max(layout.Next, player.Row-1)
	if trained := m.own.Trained[category.ID]; trained > 0 {
		points := lang.Int("points", trained)
		item := player.Item("milk_bucket", m.Say("partner-menu.reset", name), m.Say("partner-menu.reset-how", points))
		layout.Add(item, func() { m.confirmReset(category, points) })
	}
	m.Player.OpenSubmenu(m.Say("partner-menu.stat-title", name), layout.Choices, m.reopen)
}

func (m *menu) confirmReset(category contest.Category, points lang.Arg) {
	name := messages.Category(category)
	reset := func() {
		edit(m.Player, store.PartnerEdit{Species: m.species.ID, Reset: category.ID})
		m.Tell("growth.reset", name, points)
		m.reopen()
	}
	m.Player.Menus.Open(player.Menu{Title: m.Say("partner-menu.reset-title", name), Choices: []player.Choice{
		{Slot: 3, Item: player.Item("red_wool", m.Say("partner-menu.reset-yes", points)), Do: reset},
		{Slot: 5, Item: player.Item("lime_wool", m.Say("partner-menu.reset-no")), Do: m.reopen},
	}})
}

func (m *menu) reopen() { openMenu(m.Caller) }

// addMoves has the four moves in use, and under each the one that can take its place.
func (m *menu) addMoves() {
	lessons := m.roster.Lessons(m.species)
	book := player.Item("book", m.Say("partner-menu.moves"),
		m.Say("partner-menu.ribbons", lang.Int("count", m.own.Ribbons)))
	if next := slices.IndexFunc(lessons, func(l contest.Lesson) bool { return l.Ribbons > m.own.Ribbons }); next >= 0 {
		book.Lore = append(book.Lore, m.Say("partner-menu.next", messages.Move(lessons[next].Move)),
			m.ribbonsToGo(lessons[next]))
	}
	m.layout.Add(book, nil)
	row := m.layout.Next - 1
	for slot, id := range m.species.Moves {
		inUse, _ := m.roster.Move(id)
		if i := slices.IndexFunc(lessons, func(l contest.Lesson) bool { return l.Slot == slot }); i >= 0 {
			m.layout.Next = row + player.Row + firstColumn + slot
			inUse = m.addSpare(inUse, lessons[i])
		}
		m.layout.Next = row + firstColumn + slot
		m.layout.Add(m.moveItem(inUse, m.Say("partner-menu.in-use")), nil)
	}
	m.layout.Next = row + 2*player.Row
}

// addSpare adds whichever of a slot's two moves is not in use, and returns the other.
func (m *menu) addSpare(inUse contest.Move, lesson contest.Lesson) contest.Move {
	spare, id := lesson.Move, lesson.Move.ID
	if m.own.Ribbons < lesson.Ribbons {
		item := m.moveItem(spare, m.ribbonsToGo(lesson))
		item.Name, item.Count = "gray_dye", lesson.Ribbons-m.own.Ribbons
		m.layout.Add(item, nil)
		return inUse
	}
	moves := slices.DeleteFunc(slices.Clone(m.own.Moves), func(other string) bool { return other == id })
	if uses(m.own, lesson) {
		inUse, spare = spare, inUse
	} else {
		moves = append(moves, id)
	}
	item := m.moveItem(spare, m.Say("partner-menu.swap", messages.Move(inUse)))
	item.Glint = true
	m.layout.Add(item, func() {
		edit(m.Player, store.PartnerEdit{Species: m.species.ID, Moves: new(append([]string{}, moves...))})
		m.reopen()
	})
	return inUse
}

func (m *menu) ribbonsToGo(lesson contest.Lesson) text.Text {
	return m.Say("partner-menu.to-go", lang.Int("count", lesson.Ribbons-m.own.Ribbons))
}

func (m *menu) moveItem(move contest.Move, last text.Text) protocol.Item {
	item := player.Item(move.Icon, m.moveLine(move), m.Say("partner-menu.base", lang.Int("points", move.Base)))
	if move.Jam {
		item.Lore = append(item.Lore, m.Say("partner-menu.jam"))
	}
	if move.Guard {
		item.Lore = append(item.Lore, m.Say("partner-menu.guard"))
	}
	item.Lore = append(item.Lore, last)
	return item
}

func (m *menu) moveLine(move contest.Move) text.Text {
	return m.Say("partner-menu.move", messages.Move(move), messages.CategoryID(move.Category))
}

func (m *menu) addSpecies() {
	for range player.Row {
		m.layout.Add(player.Item("gray_stained_glass_pane", m.Say("partner-menu.others")), nil)
	}
	for _, species := range m.roster.Partners {
		item := player.Item(species.Icon, m.Say("partner-menu.partner", messages.Partner(species.ID)))
		if name := m.Player.Profile.Partners[species.ID].Name; name != "" {
			item.Lore = append(item.Lore, m.Say("partner-menu.named", lang.String("name", name)))
		}
		for _, category := range contest.Categories() {
			item.Lore = append(item.Lore, m.statLine(species, category))
		}
		for _, id := range species.Moves {
			move, _ := m.roster.Move(id)
			item.Lore = append(item.Lore, m.moveLine(move))
		}
		if item.Glint = species.ID == m.species.ID; item.Glint {
			item.Lore = append(item.Lore, m.Say("partner-menu.yours"))
		}
		m.layout.Add(item, func() { choose(m.Player, species.ID) })
	}
}
