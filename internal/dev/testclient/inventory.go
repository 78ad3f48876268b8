package testclient

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"
)

// Item is a stack of items. The zero value is an empty slot.
type Item struct {
	Type   string
	Count  int
	Name   string
	Lore   []string
	Glint  bool
	Italic bool // some of the name or lore is, as it will be unless the server turns that off
	// CanBreak names the blocks that the item may dig in adventure mode.
	CanBreak []string
	MapID    int
}

// Menu is an open chest screen.
type Menu struct {
	ID    int
	Title string
	Items []Item // the menu's own slots, without the player's inventory
}

// Slot returns the first slot whose item's name contains words, or -1.
func (m Menu) Slot(words string) int {
	return slices.IndexFunc(m.Items, func(item Item) bool {
		return item.Count > 0 && strings.Contains(item.Name, words)
	})
}

// stack is an item with the two forms in which a click reports it.
type stack struct {
	Item
	whole, hashed fields
	limit         int // of the count, if a component sets it
	hasMap        bool
}

// Slots of the player's own window.
const (
	firstStorageSlot = 9
	firstHotbarSlot  = 36
	offhandSlot      = 45
	hotbarSlots      = 9
	sharedSlots      = offhandSlot - firstStorageSlot // shown below every menu
)

type inventory struct {
	slots     [offhandSlot + 1]stack
	cursor    stack
	selected  int
	menu      *menu
	clickedAt time.Time // of the first click that the server has not yet undone
}

type menu struct {
	id, state int
	title     string
	slots     []stack
}

func (v *inventory) held() *stack { return &v.slots[firstHotbarSlot+v.selected] }

func (v *inventory) hands() [2]*stack {
	return [2]*stack{mainHand: v.held(), offHand: &v.slots[offhandSlot]}
}

func itemsOf(stacks []stack) []Item {
	items := make([]Item, len(stacks))
	for i, s := range stacks {
		items[i] = s.Item
	}
	return items
}

// Menu returns the open menu, if there is one.
func (c *Client) Menu() (Menu, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if m := c.inventory.menu; m != nil {
		return Menu{m.id, m.title, itemsOf(m.slots)}, true
	}
	return Menu{}, false
}

// Hotbar returns its nine slots.
func (c *Client) Hotbar() []Item {
	return view(c, func() []Item { return itemsOf(c.inventory.slots[firstHotbarSlot:offhandSlot]) })
}

// HeldSlot returns the selected hotbar slot, from 0.
func (c *Client) HeldSlot() int { return view(c, func() int { return c.inventory.selected }) }

// Hands returns the items in the main hand and in the other.
func (c *Client) Hands() (main, off Item) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inventory.held().Item, c.inventory.slots[offhandSlot].Item
}

// Cursor returns the item that the mouse pointer carries.
func (c *Client) Cursor() Item { return view(c, func() Item { return c.inventory.cursor.Item }) }

func (c *Client) item(r *reader) stack {
	start := r.data
	s := stack{Item: Item{Count: r.enum("item count", 100)}}
	if s.Count == 0 {
		return stack{}
	}
	items := c.tables.list("items")
	id := r.enum("item id", len(items))
	added, removed := r.count(), r.count()
	s.Type, s.hashed = items[id], fields{}.boolean(true).varInt(id).varInt(s.Count).varInt(added)
	for range added {
		component, before := r.varInt(), r.data
		c.itemComponent(r, component, &s)
		// The real hash is of the component's structure; a server can only compare it.
		s.hashed = s.hashed.varInt(component).i32(int(crc32.ChecksumIEEE(before[:len(before)-len(r.data)])))
	}
	s.hashed = s.hashed.varInt(removed)
	for range removed {
		s.hashed = s.hashed.varInt(r.varInt())
	}
	if s.Count > 1 && s.Count > c.stackLimit(s) {
		r.failf("a stack of %d %s is cut to %d", s.Count, s.Type, c.stackLimit(s))
	}
	s.whole = bytes.Clone(start[:len(start)-len(r.data)])
	return s
}

func (c *Client) stackLimit(s stack) int {
	switch {
	case s.limit > 0:
		return s.limit
	case slices.Contains(c.tables.list("stacks-to-1"), s.Type):
		return 1
	case slices.Contains(c.tables.list("stacks-to-16"), s.Type):
		return 16
	}
	return 64
}

func (c *Client) itemComponent(r *reader, id int, item *stack) {
	line := func(italic bool) string {
		text := c.styledText(r, Span{Italic: italic})
		item.Italic = item.Italic || slices.ContainsFunc(text, func(s Span) bool { return s.Italic && s.Text != "" })
		return text.String()
	}
	is := func(name string) bool { return id == int(c.tables.number("component:"+name, 0)) }
	switch {
	case is("custom_name"):
		item.Name = line(true)
	case is("item_name"):
		item.Name = line(false)
	case is("lore"):
		for range r.within("number of lore lines", r.count(), 257) {
			item.Lore = append(item.Lore, line(true))
		}
	case is("enchantment_glint_override"):
		item.Glint = r.boolean()
	case is("max_stack_size"):
		item.limit = 1 + r.within("stack limit less one", r.varInt()-1, 99)
	case is("can_break"):
		for range r.count() {
			item.CanBreak = append(item.CanBreak, c.blockPredicate(r)...)
		}
		if c.version < v770 {
			r.boolean() // shown in the tooltip
		}
	case is("map_id"):
		item.MapID, item.hasMap = r.varInt(), true
	default:
		r.failf("the test client does not know item component %d", id)
	}
}

func (c *Client) blockPredicate(r *reader) (blocks []string) {
	const onlyLists = "the test client knows only block predicates that are a list of blocks"
	if !r.boolean() {
		r.failf(onlyLists)
	}
	size := r.count()
	if size == 0 {
		r.failf(onlyLists)
	}
	for range size - 1 {
		blocks = append(blocks, r.named("block", c.tables.list("blocks")...))
	}
	// These would be properties and NBT and, from 770, exact and partial components.
	for range 2 + 2*bit(c.version >= v770) {
		if r.u8() != 0 {
			r.failf(onlyLists)
		}
	}
	return blocks
}

func (c *Client) inventoryPacket(name string, r *reader) bool {
	v := &c.inventory
	switch name {
	case "open_screen":
		const chestKinds = 6 // one to six rows
		id, rows, title := r.varInt(), r.enum("chest menu type", chestKinds)+1, c.text(r).String()
		if id < 1 || c.version < v768 && id > 127 {
			r.failf("window id %d cannot be addressed", id)
		}
		v.closeMenu()
		v.menu = &menu{id: id, title: title, slots: make([]stack, rows*9)}
		c.controls.held = 0
		c.wakeWriter()
	case "container_close":
		c.windowID(r)
		v.closeMenu()
	case "container_set_content":
		c.setContent(r)
	case "container_set_slot":
		c.setSlot(r)
	case "set_cursor_item":
		v.cursor = c.item(r)
	case "set_player_inventory":
		v.setByIndex(r, r.varInt(), c.item(r))
	case "set_held_slot", "set_carried_item":
		v.selected = r.enum("hotbar slot", hotbarSlots)
		c.wakeWriter()
	default:
		return false
	}
	return true
}

func (v *inventory) closeMenu() { v.menu, v.cursor, v.clickedAt = nil, stack{}, time.Time{} }

func (c *Client) windowID(r *reader) int {
	if c.version < v768 {
		return r.i8()
	}
	return r.varInt()
}

// setByIndex takes the inventory's own numbering, which has the hotbar first.
func (v *inventory) setByIndex(r *reader, index int, s stack) {
	const firstArmour, offhand = 36, 40
	switch index = r.within("inventory index", index, offhand+1); {
	case index < hotbarSlots:
		index += firstHotbarSlot
	case index == offhand:
		index = offhandSlot
	case index >= firstArmour:
		index = firstStorageSlot - 1 - (index - firstArmour)
	}
	v.slots[index] = s
}

// slot finds a slot of a window. One that is no longer open gets a slot that nothing reads.
func (v *inventory) slot(r *reader, window, i int) *stack {
	switch m := v.menu; {
	case window == 0:
		return &v.slots[r.within("slot", i, len(v.slots))]
	case m == nil || m.id != window:
		return &stack{}
	case i >= 0 && i < len(m.slots):
		return &m.slots[i]
	default:
		return &v.slots[firstStorageSlot+max(0, r.within("slot", i, len(m.slots)+sharedSlots)-len(m.slots))]
	}
}

func (c *Client) setContent(r *reader) {
	v := &c.inventory
	window, state := c.windowID(r), r.varInt()
	for i := range r.count() {
		*v.slot(r, window, i) = c.item(r)
	}
	if cursor := c.item(r); v.menu != nil && v.menu.id == window {
		v.cursor, v.menu.state, v.clickedAt = cursor, state, time.Time{}
	}
}

func (c *Client) setSlot(r *reader) {
	const cursorWindow, indexWindow = -1, -2 // on 767 only
	v := &c.inventory
	switch window, state, i, s := c.windowID(r), r.varInt(), r.i16(), c.item(r); {
	case window == cursorWindow && c.version < v768:
		v.cursor = s
	case window == indexWindow && c.version < v768:
		v.setByIndex(r, i, s)
	case window < 0:
		r.failf("this version has no window %d", window)
	default:
		*v.slot(r, window, i) = s
		if v.menu != nil && v.menu.id == window {
			v.menu.state = state
		}
	}
}

// ClickSlot left-clicks a slot of the open menu. As in the real client, the item moves
// to the cursor at once, and stays there until the server puts it back.
func (c *Client) ClickSlot(slot int) error { return c.clickSlot(slot, 0) }

// RightClickSlot is ClickSlot with the other button, for a slot that holds one item.
func (c *Client) RightClickSlot(slot int) error { return c.clickSlot(slot, 1) }

func (c *Client) clickSlot(slot, button int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	v, r := &c.inventory, &reader{}
	if v.menu == nil {
		return c.describeFault(errors.New("no menu is open"))
	}
	clicked := v.slot(r, v.menu.id, slot)
	if r.err != nil {
		return c.describeFault(fmt.Errorf("clicking in %q: %w", v.menu.title, r.err))
	}
	const pickUp = 0
	body := fields{}.varInt(v.menu.id).varInt(v.menu.state).i16(slot).u8(button).varInt(pickUp)
	*clicked, v.cursor = v.cursor, *clicked
	if clicked.Count == 0 && v.cursor.Count == 0 {
		body = body.varInt(0)
	} else {
		body = body.varInt(1).i16(slot).raw(c.reported(*clicked))
		if v.clickedAt.IsZero() {
			v.clickedAt = time.Now()
		}
	}
	c.send("container_click", body.raw(c.reported(v.cursor)))
	return nil
}

func (c *Client) reported(s stack) fields {
	switch {
	case s.Count == 0:
		return fields{0}
	case c.version < v770:
		return s.whole
	}
	return s.hashed
}

// CloseMenu presses Escape, if a menu is open.
func (c *Client) CloseMenu() {
	c.act(func() {
		if m := c.inventory.menu; m != nil {
			c.send("container_close", fields{}.varInt(m.id))
			c.inventory.closeMenu()
		}
	})
}
