// Package outfit shows what a player wears from the shop: a title, a partner's colour and costume, and effects.
package outfit

import (
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// The types of item that are worn.
const (
	Title    = "title"
	Costume  = "costume"
	Colour   = "colour"
	Entrance = "entrance"
	Victory  = "victory"
)

// Outfit is the items that a player wears, by type. A nil one is nothing.
type Outfit map[string]store.Item

// Of is what a player wears. An item looks as the config says now, or else as it did when it was bought.
func Of(profile *store.Profile, shop *config.Shop) Outfit {
	worn := Outfit{}
	for _, own := range profile.Possessions {
		if own.Worn && shop.Enabled {
			worn[own.Type] = own.Item
			if listed := Find(shop, own.Item); listed != nil {
				worn[own.Type] = Item(listed)
			}
		}
	}
	return worn
}

// Find is an item's entry in the config, or nil.
func Find(shop *config.Shop, item store.Item) *config.ShopItem {
	matches := func(listed config.ShopItem) bool { return listed.ID == item.ID && listed.Type == item.Type }
	if i := slices.IndexFunc(shop.Items, matches); i >= 0 {
		return &shop.Items[i]
	}
	return nil
}

// Item is the copy of an entry that a purchase stores.
func Item(listed *config.ShopItem) store.Item {
	item := store.Item{Type: listed.Type, ID: listed.ID, Name: listed.DisplayName, Icon: listed.Icon}
	if item.Look = listed.Particle; listed.Type == Colour {
		item.Look = listed.Colour
	}
	return item
}

// Name fills the placeholder {item}.
func Name(item store.Item) lang.Arg {
	if item.Name != "" {
		return lang.Rich("item", text.Styled(item.Name))
	}
	return lang.Nested("item", "shop.item-"+item.ID, item.ID)
}

// Badge is the title as it stands above a player, or nil if there is none.
func (o Outfit) Badge(l *lang.Language) text.Text {
	if title, ok := o[Title]; ok {
		return l.Say("shop.badge", Name(title))
	}
	return nil
}

// Signed puts any title before a line of chat.
func (o Outfit) Signed(l *lang.Language, line text.Text) text.Text {
	if badge := o.Badge(l); badge != nil {
		return text.Join(badge, text.Plain(" "), line)
	}
	return line
}
