package shop

import (
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/outfit"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// readingTime is how long the question must have been open before a yes counts. The second half of a double click
// can land on any slot of it.
const readingTime = 400 * time.Millisecond

// The slots of an item's menu.
const previewSlot, itemSlot, actionSlot = 2, 4, 6

// Entry is the shop's item in /you.
func Entry(c *command.Caller) (item protocol.Item, line string) {
	if !c.Content.Config.Shop.Enabled {
		return item, ""
	}
	return command.Link("emerald", "shop", lang.Int("balance", c.Player.Profile.Balance), progress.Currency(c.Env))(c)
}

// showShop has a row for each type of item, which begins with a sign that explains it.
func showShop(p *room.Player) {
	var menu player.Layout
	all := offers(p)
	for _, kind := range []string{
		outfit.Title, outfit.Costume, outfit.Colour, outfit.Entrance, outfit.Victory, store.RewardItem,
	} {
		menu.NewRow()
		first := menu.Next
		for _, o := range all {
			if o.item.Type != kind {
				continue
			}
			if menu.Next == first {
				menu.Add(player.Item("oak_sign", p.Say("shop.type-"+kind), p.Say("shop.about-"+kind)), nil)
			}
			item := describe(p, o)
			item.Lore = append(item.Lore, p.Say("shop.look"))
			menu.Add(item, func() { showItem(p, o.item) })
		}
	}
	title := p.Say("shop.menu", lang.Int("balance", p.Profile.Balance), progress.Currency(p.Env))
	p.OpenSubmenu(title, menu.Choices, p.Runs("you"))
}

// describe gives what the player owns a glint.
func describe(p *room.Player, o offer) protocol.Item {
	item := player.Item(o.item.Icon, p.Say("shop.name", outfit.Name(o.item)), p.Say("shop.about-"+o.item.Type))
	add := func(key string, args ...lang.Arg) {
		item.Lore = append(item.Lore, p.Say(key, append(args, progress.Currency(p.Env))...))
	}
	if o.listed != nil && o.listed.Description != "" {
		item.Lore[0] = text.Styled(o.listed.Description)
	}
	if p.IsBedrock() && (o.item.Type == outfit.Colour || o.item.Type == outfit.Costume) {
		add("shop.java-only")
	}
	switch item.Glint = o.owned(); {
	case o.own.Worn:
		item.Title = p.Say("shop.name-worn", outfit.Name(o.item))
		add("shop.worn")
	case o.owned():
		add("shop.owned")
	case o.onSale():
		add("shop.price", lang.Int("price", o.listed.Price))
		if o.short(p) > 0 && !o.soldOut() {
			add("shop.short", lang.Int("points", o.short(p)))
		}
	}
	if o.isReward() && o.limit() > 0 {
		add("shop.limit", lang.Int("count", o.own.Held), lang.Int("limit", o.limit()))
	}
	if o.own.Refunded {
		add("shop.refunded")
	}
	return item
}

// showItem asks whether to buy an item, or to wear one that the player has.
func showItem(p *room.Player, item store.Item) {
	o := offerOf(p, item)
	if !o.onSale() && !o.owned() {
		p.Tell("shop.withdrawn", outfit.Name(item))
		return
	}
	title := "shop.question"
	if o.owned() || o.soldOut() || o.short(p) > 0 {
		title = "shop.about"
	}
	choices := []player.Choice{{Slot: itemSlot, Item: describe(p, o)}, action(p, o)}
	if !o.isReward() && p.OnFoot() {
		try := player.Item("spyglass", p.Say("shop.preview"), p.Say("shop.preview-free"))
		choices = append(choices, player.Choice{Slot: previewSlot, Item: try, Do: func() { preview(p, o.item) }})
	}
	// A menu's title is on light grey, where a name's own colour may not show.
	name := lang.String("item", p.Say("shop.name", outfit.Name(o.item)).String())
	p.OpenSubmenu(p.Say(title, name), choices, func() { open(p) })
}

func action(p *room.Player, o offer) player.Choice {
	choice, currency := player.Choice{Slot: actionSlot}, progress.Currency(p.Env)
	switch {
	case o.own.Worn:
		choice.Item, choice.Do = player.Item("shears", p.Say("shop.take-off")), func() { wear(p, o.item.Type, "") }
		return choice
	case o.owned():
		choice.Item = player.Item("armor_stand", p.Say("shop.put-on"))
		choice.Do = func() { wear(p, o.item.Type, o.item.ID) }
		return choice
	case o.soldOut():
		choice.Item = player.Item("barrier", p.Say("shop.sold-out"))
		return choice
	}
	owed, asked := p.Profile.Owed, time.Now()
	if short := o.short(p); short > 0 {
		choice.Item = player.Item("barrier", p.Say("shop.short", lang.Int("points", short), currency),
			p.Say("shop.earn", currency))
	} else {
		left := lang.Int("balance", p.Profile.Balance-owed-int64(o.listed.Price))
		choice.Item = player.Item("lime_concrete", p.Say("shop.yes", lang.Int("price", o.listed.Price), currency),
			p.Say("shop.left", left, currency))
		choice.Do = func() {
			if time.Since(asked) < readingTime {
				showItem(p, o.item)
			} else {
				buy(p, o, owed)
			}
		}
	}
	if owed > 0 {
		choice.Item.Lore = append(choice.Item.Lore, p.Say("shop.owed", lang.Int("points", owed), currency))
	}
	return choice
}
