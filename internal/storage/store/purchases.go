package store

import (
	"time"

	"github.com/google/uuid"
)

// RewardItem is the type of an item that is sent to another server. Items of every other type are worn.
const RewardItem = "reward"

// Item is a shop item as it was when it was bought. Type and ID identify it.
type Item struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	Icon string `json:"icon,omitempty"`
	// Look is its colour or particle.
	Look string `json:"look,omitempty"`
}

// Purchase takes an item's price and gives the item, or else does nothing. One that can be worn is put on.
type Purchase struct {
	Player Player `json:"player"`
	Item   Item   `json:"item"`
	Price  int64  `json:"price"`
	// Number is one more than the Bought that the player was shown, so that one offer cannot be taken twice.
	Number int `json:"number"`
	// Limit is the most that they may hold, or 0 for any number.
	Limit int `json:"limit,omitempty"`
	// Owed is the debt that the player was shown, which is taken as well.
	Owed int64 `json:"owed,omitempty"`
	// Deliveries of the same kind as the first are what is paid for. Any others only announce the purchase.
	Deliveries []Delivery `json:"deliveries,omitempty"`
}

// Declined is why a purchase was not made.
type Declined string

// The reasons for declining a purchase.
const (
	TooFewPoints Declined = "short"
	LimitReached Declined = "limit"
	OfferStale   Declined = "stale" // its Number or Owed is out of date
)

// Wear puts on an item that a player holds, in place of any other of its type. With no ID it only takes that off.
type Wear struct {
	Player Player `json:"player"`
	Type   string `json:"type"`
	ID     string `json:"id,omitempty"`
}

// Possession sums up a player's purchases of one item.
type Possession struct {
	Item
	// Bought counts them all, and Held those that were not refunded.
	Bought, Held int
	// Worn and Refunded describe the last one.
	Worn, Refunded bool
}

func (v *validator) purchase(p *Purchase) {
	v.person(p.Player)
	v.key("the item's type", p.Item.Type)
	v.key("the item", p.Item.ID)
	v.within("a price", float64(p.Price), 0, MaxPoints)
	v.require(p.Item.Type != RewardItem || len(p.Deliveries) > 0, "the reward %s sends nothing", p.Item.ID)
	v.deliveries(p.Deliveries)
}

const sameItem = `player = $1 AND type = $2 AND item = $3`

func (t *txn) buy(p Purchase, id string, at time.Time) Outcome {
	player, item := t.mustFind(p.Player), p.Item
	var balance, owed int64
	var bought, held int
	t.rows(`SELECT balance, owed FROM players WHERE id = $1`, player.ID).into(&balance, &owed)
	t.rows(`SELECT count(*), count(*) FILTER (WHERE refunded = 0) FROM purchases WHERE `+sameItem,
		player.ID, item.Type, item.ID).into(&bought, &held)
	switch {
	case p.Number != bought+1 || owed > p.Owed:
		return Outcome{Declined: OfferStale}
	case p.Limit > 0 && held >= p.Limit:
		return Outcome{Declined: LimitReached}
	case balance < p.Price+owed:
		return Outcome{Declined: TooFewPoints}
	}
	if owed > 0 {
		t.addLedgerEntry(player.ID, Entry{Type: ReviewEntry, Source: id, Points: -owed, Note: string(Void), At: at})
	}
	balance = t.addLedgerEntry(player.ID, Entry{Type: ShopEntry, Source: id, Points: -p.Price, Note: item.ID, At: at})
	t.exec(`UPDATE players SET spent = spent + $2, void_shortfall = void_shortfall - owed, owed = 0 WHERE id = $1`,
		player.ID, p.Price)
	t.exec(`INSERT INTO purchases (player, type, item, number, id, name, icon, look, price, at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		player.ID, item.Type, item.ID, p.Number, id, item.Name, item.Icon, item.Look, p.Price, at)
	if item.Type != RewardItem {
		t.wear(Wear{player, item.Type, item.ID})
	}
	for _, d := range p.Deliveries {
		if t.enqueue(d, p.Price, at); d.Kind == p.Deliveries[0].Kind {
			t.exec(`UPDATE outbox SET purchase = $2 WHERE id = $1`, d.ID, id)
		}
	}
	return Outcome{Credits: []Credit{{Player: player, Points: -p.Price - owed, Balance: balance}}}
}

func (t *txn) wear(w Wear) {
	t.exec(`UPDATE purchases SET worn = CASE WHEN item = $3 AND refunded = 0 THEN 1 ELSE 0 END
		WHERE player = $1 AND type = $2`, w.Player.ID, w.Type, w.ID)
}

func (t *txn) possessions(player uuid.UUID) []Possession {
	all := collect(t.rows(`SELECT p.type, p.item, p.name, p.icon, p.look, n.bought, n.held, p.worn, p.refunded
		FROM (SELECT type, item, count(*) AS bought, count(*) FILTER (WHERE refunded = 0) AS held
			FROM purchases WHERE player = $1 GROUP BY type, item) n
		JOIN purchases p ON p.player = $1 AND p.type = n.type AND p.item = n.item AND p.number = n.bought
		ORDER BY p.at, p.item`, player), func(p *Possession) []any {
		return []any{&p.Type, &p.ID, &p.Name, &p.Icon, &p.Look, &p.Bought, &p.Held, &p.Worn, &p.Refunded}
	})
	return append([]Possession(nil), all...)
}
