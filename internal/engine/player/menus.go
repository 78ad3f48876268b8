package player

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

const (
	// Row is the slots across a menu.
	Row = 9
	// A menu of more than maxRows is cut into pages, with the last row for turning them.
	maxRows, pageRows = 6, 5
	ownRows           = 4
	lastWindow        = 100
	doubleClick       = 350 * time.Millisecond
)

// Menu is a chest of choices. Choosing one closes it.
type Menu struct {
	Title   text.Text
	Choices []Choice
	// Back, if set, is done by an arrow in the middle of the bottom row of every page.
	Back func()
}

// Layout places a menu's choices one after another, in groups that each start a row.
type Layout struct {
	Choices []Choice
	// Next is the slot that Add fills.
	Next int
}

// Add places an item, and what a click on it does, which may be nil.
func (l *Layout) Add(item protocol.Item, do func()) {
	l.Choices = append(l.Choices, Choice{Slot: l.Next, Item: item, Do: do})
	l.Next++
}

// NewRow goes on to the start of a row, unless it is at one.
func (l *Layout) NewRow() { l.Next = (l.Next + Row - 1) / Row * Row }

// Item is one with this id, such as "emerald", for a menu.
func Item(name string, title text.Text, lore ...text.Text) protocol.Item {
	return protocol.Item{Name: name, Title: title, Lore: lore}
}

// Menus is the player's one open menu.
type Menus struct {
	player *Player
	window int32
	open   bool
	rows   int
	page   []Choice
	// arrows are those that turn the page and lead back.
	arrows []Choice

	lastSlot  int16
	lastClick time.Time
}

// Open shows a menu, in place of any other.
func (m *Menus) Open(menu Menu) { m.openPage(menu, 0) }

func (m *Menus) openPage(menu Menu, page int) {
	m.rows, m.page, m.arrows = 1, menu.Choices, nil
	for _, choice := range menu.Choices {
		m.rows = max(m.rows, choice.Slot/Row+1)
	}
	if menu.Back != nil && m.rows < maxRows {
		m.rows++
	}
	isTaken := func(slot int) bool {
		return slices.ContainsFunc(menu.Choices, func(choice Choice) bool { return choice.Slot == slot })
	}
	corner := min(m.rows, maxRows)*Row - 1
	back := corner - Row/2
	switch crowded := menu.Back != nil && isTaken(back); {
	case m.rows > maxRows || crowded && isTaken(corner):
		m.cutPage(menu, page, (m.rows-1)/pageRows)
	case crowded: // The corner is better than a second page.
		back = corner
	}
	if menu.Back != nil {
		m.addArrow(back, "menu.back", menu.Back)
	}
	m.window, m.open = m.window%lastWindow+1, true
	m.player.Send(protocol.OpenMenu{Window: m.window, Rows: m.rows, Title: menu.Title})
	m.resend()
}

func (m *Menus) cutPage(menu Menu, page, last int) {
	const size = pageRows * Row
	m.rows, m.page = maxRows, nil
	for _, choice := range menu.Choices {
		if choice.Slot/size == page {
			choice.Slot %= size
			m.page = append(m.page, choice)
		}
	}
	if page > 0 {
		m.addArrow(size, "menu.previous", func() { m.openPage(menu, page-1) })
	}
	if page < last {
		m.addArrow(size+Row-1, "menu.next", func() { m.openPage(menu, page+1) })
	}
}

func (m *Menus) addArrow(slot int, key string, do func()) {
	m.arrows = append(m.arrows, Choice{Slot: slot, Item: Item("arrow", m.player.Say(key)), Do: do})
}

// Refiller returns a function that changes the items of the menu that is open now, within its rows. That reports
// false once the menu has been closed or replaced.
func (m *Menus) Refiller() func([]Choice) bool {
	window := m.window
	return func(choices []Choice) bool {
		if !m.open || m.window != window {
			return false
		}
		m.page = choices
		m.resend()
		return true
	}
}

// Replaced returns a function that reports whether a menu has been opened since.
func (m *Menus) Replaced() func() bool {
	window := m.window
	return func() bool { return m.window != window }
}

// Close shuts the open menu, if there is one.
func (m *Menus) Close() {
	if m.open {
		m.open, m.page, m.arrows = false, nil, nil
		m.player.Send(protocol.CloseMenu{Window: m.window})
	}
}

// resend also undoes a click, which the client applies without waiting.
func (m *Menus) resend() {
	items := make([]*protocol.Item, (m.rows+ownRows)*Row)
	fillSlots(items, m.page)
	fillSlots(items, m.arrows)
	m.player.Hotbar.fill(items[len(items)-Row:])
	m.player.Send(protocol.MenuContent{Window: m.window, Items: items})
}

func (m *Menus) handle(event protocol.Event) {
	inWindow := event.Kind == protocol.KindMenuClick || event.Kind == protocol.KindMenuClose
	if !inWindow || event.Window == protocol.InventoryWindow {
		return
	}
	// The client may have moved a menu's item into its own inventory, whose slots outlive the menu.
	defer m.player.Hotbar.resend()
	if !m.open || event.Window != m.window {
		return
	}
	if event.Kind == protocol.KindMenuClose {
		m.open, m.page, m.arrows = false, nil, nil
		return
	}
	m.resend()
	if event.Slot == m.lastSlot && event.At.Sub(m.lastClick) < doubleClick {
		return
	}
	for _, choice := range slices.Concat(m.page, m.arrows) {
		if choice.Slot == int(event.Slot) && choice.Do != nil {
			m.lastSlot, m.lastClick = event.Slot, event.At
			if event.RightClick && choice.RightClick != nil {
				choice.Do = choice.RightClick
			}
			m.choose(choice)
			return
		}
	}
}

// choose closes the menu afterwards, so that one menu replaces another without moving the pointer.
func (m *Menus) choose(choice Choice) {
	window := m.window
	m.player.Sounds.Play("ui.button.click", 1)
	choice.Do()
	if m.window == window {
		m.Close()
	}
}
