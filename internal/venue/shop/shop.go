// Package shop is /shop: its menus, previews and purchases. The store decides every purchase.
package shop

import (
	"cmp"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/outfit"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Permission is that of /shop.
const Permission room.Permission = "contesthall.shop"

// Command is /shop.
func Command() command.Action {
	return command.Do(func(c *command.Caller) { open(c.Player) })
}

// offer is an item as one player finds it.
type offer struct {
	item store.Item
	// listed is nil for an item that they hold and that the config has dropped.
	listed *config.ShopItem
	own    store.Possession
}

func offerOf(p *room.Player, item store.Item) offer {
	o := offer{item: item, listed: outfit.Find(&p.Env.Content().Config.Shop, item)}
	if o.listed != nil {
		o.item = outfit.Item(o.listed)
	}
	for _, own := range p.Profile.Possessions {
		if own.Type == item.Type && own.ID == item.ID {
			o.own = own
		}
	}
	return o
}

// offers lists what is on sale, cheapest first, and then what else the player has to wear.
func offers(p *room.Player) (all []offer) {
	for _, listed := range p.Env.Content().Config.Shop.Items {
		if o := offerOf(p, outfit.Item(&listed)); o.onSale() {
			all = append(all, o)
		}
	}
	slices.SortStableFunc(all, func(a, b offer) int { return cmp.Compare(a.listed.Price, b.listed.Price) })
	for _, own := range p.Profile.Possessions {
		if o := offerOf(p, own.Item); !o.onSale() && o.owned() {
			all = append(all, o)
		}
	}
	return all
}

func (o offer) onSale() bool   { return o.listed != nil && o.listed.Enabled }
func (o offer) isReward() bool { return o.item.Type == store.RewardItem }
func (o offer) owned() bool    { return !o.isReward() && o.own.Held > 0 }
func (o offer) soldOut() bool  { return o.limit() > 0 && o.own.Held >= o.limit() }

func (o offer) limit() int {
	if o.isReward() && o.listed != nil {
		return o.listed.Limit
	}
	return 1
}

// short is how many more points the player needs for an item that is on sale.
func (o offer) short(p *room.Player) int64 {
	return max(0, int64(o.listed.Price)+p.Profile.Owed-p.Profile.Balance)
}

// mayShop tells a player who may not why.
func mayShop(p *room.Player) bool {
	switch {
	case !p.Env.Content().Config.Shop.Enabled:
		p.Tell("shop.closed")
	case p.Competing():
		p.TellInContest()
	default:
		return true
	}
	return false
}

// open shows the shop, with what the database holds now: another server may have sold or paid them something.
func open(p *room.Player) {
	if mayShop(p) {
		refresh(p, func() { showShop(p) })
	}
}

// refresh reads the player's balance and possessions, and then shows a menu, unless they have gone on to something
// else.
func refresh(p *room.Player, show func()) { refreshUnless(p, movedOn(p), show) }

// movedOn returns a function that reports whether the player has since opened a menu, changed rooms, or begun or
// ended a game.
func movedOn(p *room.Player) func() bool {
	replaced, in, onFoot := p.Menus.Replaced(), p.Room(), p.OnFoot()
	return func() bool { return replaced() || p.Room() != in || p.OnFoot() != onFoot || p.Moving() }
}

func refreshUnless(p *room.Player, busy func() bool, show func()) {
	err := p.Env.Storage.Profile(p.UUID(), func(stored store.Profile, err error) {
		p.PostInRoom(func() {
			if err != nil {
				p.Tell("store.away")
				return
			}
			p.Profile.Balance, p.Profile.Owed, p.Profile.Possessions = stored.Balance, stored.Owed, stored.Possessions
			if p.ShowProfile(); !busy() {
				show()
			}
		})
	})
	if err != nil {
		p.Tell("store.away")
	}
}
