package shop

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/outfit"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// buy takes up an offer as the player was shown it, with the debt that they were shown. If a reload has changed its
// price, they are asked again.
func buy(p *room.Player, shown offer, owed int64) {
	if !mayShop(p) {
		return
	}
	now := offerOf(p, shown.item)
	switch {
	case !now.onSale():
		p.Tell("shop.withdrawn", outfit.Name(shown.item))
		return
	case now.listed.Price != shown.listed.Price:
		p.Tell("shop.repriced", outfit.Name(now.item))
		showItem(p, now.item)
		return
	case p.Env.Storage.Status().Full:
		p.Tell("store.full")
		return
	case p.Env.Storage.Status().Away:
		p.Tell("shop.away")
		return
	}
	purchase := store.Purchase{
		Player: p.Profile.Player, Item: now.item, Price: int64(now.listed.Price), Number: shown.own.Bought + 1,
		Limit: now.limit(), Owed: owed,
	}
	if now.isReward() {
		rule := progress.RewardRules([]config.Reward{now.listed.Reward}, false)[0]
		title := p.Env.Content().Messages.For("").Say("shop.name", outfit.Name(now.item)).String()
		buyer := store.Player{ID: p.UUID(), Name: p.NetworkName()}
		purchase.Deliveries = rewards.ForPurchase(rule, buyer, now.item.ID, title)
	}
	p.Env.Storage.Buy(purchase, onceStored(p, func(outcome store.Outcome) { tellOutcome(p, now, outcome) }))
}

func tellOutcome(p *room.Player, o offer, outcome store.Outcome) {
	name := outfit.Name(o.item)
	if outcome.Declined != "" {
		p.Tell("shop.declined-"+string(outcome.Declined), name, progress.Currency(p.Env))
		return
	}
	p.Tell("shop.bought", name, lang.Int("balance", outcome.For(p.UUID()).Balance), progress.Currency(p.Env))
	switch {
	case !o.isReward():
		p.Tell("shop.now-worn")
	case o.listed.Reward.WaitForPlayer:
		p.Tell("shop.awaits-you", progress.Currency(p.Env))
	default:
		p.Tell("shop.on-its-way", progress.Currency(p.Env))
	}
	p.Signal(room.Yes)
}

// wear puts an item on, or with no id takes off the one of a type.
func wear(p *room.Player, kind, id string) {
	p.Env.Storage.Wear(store.Wear{Player: p.Profile.Player, Type: kind, ID: id}, onceStored(p, func(store.Outcome) {}))
}

// onceStored is the storage queue's callback for a choice in the shop. It goes back to the shop, unless the player
// was kept waiting.
func onceStored(p *room.Player, tell func(store.Outcome)) queue.Done {
	busy := movedOn(p)
	return func(result queue.Result) {
		p.PostInRoom(func() {
			switch {
			case result.Pending:
				busy = func() bool { return true }
				p.Tell("shop.pending")
			case result.Err != nil:
				p.Tell("shop.away")
			default:
				tell(result.Outcome)
				refreshUnless(p, busy, func() { showShop(p) })
			}
		})
	}
}
