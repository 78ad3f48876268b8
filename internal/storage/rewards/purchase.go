package rewards

import "github.com/contesthall/contesthall/internal/storage/store"

// ForPurchase returns the deliveries of a shop item, which has an id and a title. Each call is another purchase.
func ForPurchase(rule Rule, buyer store.Player, item, title string) []store.Delivery {
	e := event{Type: purchaseEvent, Source: store.NewID(), Item: item, Title: title}
	return rule.deliveries(buyer, e, map[string]bool{})
}
