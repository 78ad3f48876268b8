package protocol

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/mc/text"
)

// Item is a stack of items. The zero value is an empty slot.
type Item struct {
	Name string
	// Count is at most 99, whatever the item. 0 means 1.
	Count int
	// Title replaces the item's own name. It is white and upright unless styled.
	Title text.Text
	// Lore is the lines below the title, grey and upright unless styled. A newline starts another.
	Lore  []text.Text
	Glint bool
	// CanBreak names the blocks on which the item, in the main hand, reports ActionStartDig.
	CanBreak []string
	// MapID, if above 0, is the MapData that a filled_map shows.
	MapID int32
}

const (
	maxLoreLines = 256
	maxStack     = 99
	// itemBudget is textBudget for all the text of one item.
	itemBudget = 8000
)

func (e *encoder) item(item Item) {
	var id int32
	if item.Name != "" {
		id = e.tables.items.or(item.Name, "barrier")
	}
	if id == 0 {
		e.Count(0)
		return
	}
	titled, lore := len(item.Title) > 0, splitLines(item.Lore)
	e.Count(min(max(item.Count, 1), maxStack))
	e.VarInt(id)
	e.Byte(flag(titled, 1) + flag(len(lore) > 0, 1) + flag(item.Glint, 1) +
		flag(len(item.CanBreak) > 0, 1) + flag(item.MapID > 0, 1) + flag(item.Count > 1, 1))
	e.Count(0) // components removed
	budget := itemBudget
	if titled {
		e.itemComponent("custom_name")
		e.itemText(item.Title, "white", &budget)
	}
	if len(lore) > 0 {
		e.itemComponent("lore")
		e.Count(len(lore))
		for _, line := range lore {
			e.itemText(line, "gray", &budget)
		}
	}
	if item.Glint {
		e.itemComponent("enchantment_glint_override")
		e.Bool(true)
	}
	if len(item.CanBreak) > 0 {
		e.itemComponent("can_break")
		e.blockPredicate(item.CanBreak)
	}
	if item.MapID > 0 {
		e.itemComponent("map_id")
		e.VarInt(item.MapID)
	}
	if item.Count > 1 { // A client cuts a stack in a menu to the item's own limit.
		e.itemComponent("max_stack_size")
		e.Count(maxStack)
	}
}

// blockPredicate lists ids, since Geyser does not pass a tag on.
func (e *encoder) blockPredicate(blocks []string) {
	e.Count(1)
	e.Bool(true)
	e.Count(len(blocks) + 1) // 0 would announce a tag.
	for _, block := range blocks {
		e.VarInt(e.blockID(block))
	}
	e.Bool(false) // no properties
	e.Bool(false) // no NBT
	if e.version < v770 {
		e.Bool(false) // shown in the tooltip
	} else {
		e.Count(0) // exact components
		e.Count(0) // partial components
	}
}

func (e *encoder) itemComponent(name string) { e.VarInt(e.tables.components.or(name, "")) }

// splitLines breaks texts at newlines, which a tooltip would draw as a glyph.
func splitLines(texts []text.Text) (lines []text.Text) {
	for _, t := range texts {
		if !slices.ContainsFunc(t, func(span text.Span) bool { return strings.Contains(span.Text, "\n") }) {
			lines = append(lines, t)
			continue
		}
		var line text.Text
		for _, span := range t {
			for i, piece := range strings.Split(span.Text, "\n") {
				if i > 0 {
					lines, line = append(lines, line), nil
				}
				span.Text = piece
				line = append(line, span)
			}
		}
		lines = append(lines, line)
	}
	return lines[:min(len(lines), maxLoreLines)]
}

// The player's own window, and where its nine hotbar slots begin. Other windows run from 1 to 127.
const (
	InventoryWindow = 0
	InventorySlots  = 46
	FirstHotbarSlot = 36
)

// OpenMenu opens a chest of one to six rows of nine. The player's own 36 slots follow its slots.
type OpenMenu struct {
	Window int32
	Rows   int
	Title  text.Text
}

func (p OpenMenu) encode(e *encoder) {
	e.play("open_screen")
	e.VarInt(p.Window)
	e.Count(min(max(p.Rows, 1), 6) - 1)
	e.text(p.Title)
}

// MenuContent fills a window from its first slot, and empties the cursor. It must not
// have more items than the window has slots. Send it after every click, to undo the click.
type MenuContent struct {
	Window int32
	// Items has nil for an empty slot.
	Items []*Item
}

func (p MenuContent) encode(e *encoder) {
	e.play("container_set_content")
	e.VarInt(p.Window)
	e.VarInt(0) // state id
	e.Count(len(p.Items))
	for _, item := range p.Items {
		if item == nil {
			e.Count(0)
		} else {
			e.item(*item)
		}
	}
	e.Count(0) // the cursor
}

// CloseMenu closes the open window.
type CloseMenu struct{ Window int32 }

func (p CloseMenu) encode(e *encoder) {
	e.play("container_close")
	e.VarInt(p.Window)
}

// HeldSlot selects a hotbar slot, from 0 to 8. The client echoes a change as KindHeldSlot.
type HeldSlot struct{ Slot int }

func (p HeldSlot) encode(e *encoder) {
	e.play("set_held_slot")
	e.Count(p.Slot)
}
