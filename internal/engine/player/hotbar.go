package player

import (
	"time"

	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

// useGap is how soon after a right click another counts as the same: a held button repeats
// every 200 ms, and a click on a character also uses the item in hand.
const useGap = 300 * time.Millisecond

// Choice is an item that does something when it is chosen. Its item must have no use of its own.
type Choice struct {
	Slot int
	Item protocol.Item
	// Do may be nil, for an item that only informs.
	Do func()
	// RightClick, if set, is what a right click in a menu does instead.
	RightClick func()
}

// Hotbar is the items that a player carries. They cannot be moved or dropped.
type Hotbar struct {
	conn    *gateway.Conn
	choices []Choice
	offHand protocol.Item
	held    int
	pinned  bool
	lastUse time.Time
}

// Set replaces the items, in slots 0 to 8, and selects the first slot.
func (h *Hotbar) Set(choices []Choice) {
	h.pinned, h.offHand = false, protocol.Item{}
	h.Refresh(choices)
	h.selectFirst()
}

// Refresh replaces the items and leaves the selection alone.
func (h *Hotbar) Refresh(choices []Choice) {
	h.choices = choices
	h.resend()
}

// Pin keeps one item in the player's hand until the next Set. With an empty hand a client reports no right clicks.
func (h *Hotbar) Pin(item protocol.Item) { h.PinBoth(item, protocol.Item{}) }

// PinBoth is Pin with an item in the off hand too.
func (h *Hotbar) PinBoth(item, offHand protocol.Item) {
	h.pinned, h.offHand = true, offHand
	h.Refresh([]Choice{{Item: item}})
	h.selectFirst()
}

func (h *Hotbar) selectFirst() {
	h.held = 0
	h.conn.Send(protocol.HeldSlot{})
}

// fill puts the items into the nine slots of a window that show the hotbar.
func (h *Hotbar) fill(slots []*protocol.Item) { fillSlots(slots, h.choices) }

func fillSlots(slots []*protocol.Item, choices []Choice) {
	for i := range choices {
		slots[choices[i].Slot] = &choices[i].Item
	}
}

func (h *Hotbar) resend() {
	items := make([]*protocol.Item, protocol.InventorySlots)
	h.fill(items[protocol.FirstHotbarSlot:])
	items[protocol.FirstHotbarSlot+Row] = &h.offHand
	h.conn.Send(protocol.MenuContent{Window: protocol.InventoryWindow, Items: items})
}

func (h *Hotbar) handle(event protocol.Event) {
	switch event.Kind {
	case protocol.KindHeldSlot:
		if h.held = int(event.Slot); h.pinned && h.held != 0 {
			h.selectFirst()
		}
	case protocol.KindAction:
		if event.Action == protocol.ActionDrop {
			h.resend()
		}
	case protocol.KindMenuClick:
		if event.Window == protocol.InventoryWindow {
			h.resend()
		}
	case protocol.KindUseItem:
		if !event.OffHand {
			h.use(event.At)
		}
	}
}

// ConsumeClick says that a click made at this time has done something else, so it does not use the item too.
func (h *Hotbar) ConsumeClick(at time.Time) { h.lastUse = at }

func (h *Hotbar) use(at time.Time) {
	repeated := at.Sub(h.lastUse) < useGap
	h.lastUse = at
	for _, choice := range h.choices {
		if choice.Slot == h.held && choice.Do != nil && !repeated {
			choice.Do()
			return
		}
	}
}
