package config

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

//go:embed shop.yml
var builtInShop []byte

// Shop is what points can be spent on.
type Shop struct {
	Enabled bool
	// Items are the built-in ones, and then the admin's own.
	Items []ShopItem
}

// ShopItem is one thing in the shop.
type ShopItem struct {
	ID string // lower case, with dashes
	// Type is title, costume, colour, entrance, victory or reward.
	Type string
	// DisplayName has & colour codes. It is empty for a built-in item that is named in each player's language.
	DisplayName, Description string
	// Enabled says that it is on sale.
	Enabled bool
	Price   int
	// Icon is a Minecraft item. A partner wears a costume's.
	Icon string
	// Colour is for a colour, and Particle for an entrance or a victory.
	Colour, Particle string
	// Limit and Reward are for a reward. Limit is how often one player may buy it, or 0 for any number of times.
	Limit  int
	Reward Reward
}

func shopColours() []string {
	return strings.Fields(`black dark_blue dark_green dark_aqua dark_red dark_purple gold gray dark_gray blue green aqua
		red light_purple yellow white`)
}

// shopParticles take no data in any version.
func shopParticles() []string {
	return strings.Fields(`cherry_leaves cloud electric_spark end_rod firework flame glow happy_villager heart note
		snowflake soul_fire_flame totem_of_undying witch`)
}

func defaultShop() Shop {
	shop, l := Shop{Enabled: true}, &loader{config: &Config{}}
	l.shopItems(&shop.Items).read(yamlread.Parse("shop.yml", builtInShop, &l.report))
	for i := range shop.Items {
		shop.Items[i].DisplayName = ""
	}
	return shop
}

func (l *loader) shop(s *Shop) value {
	return switchable(&s.Enabled, section(
		declare("enabled", boolean(&s.Enabled), "false closes it, and hides what was bought."),
		declare("items", l.shopItems(&s.Items), "New or changed items, by id."),
	))
}

// shopItems reads an entry over the item that has its id, if there is one.
func (l *loader) shopItems(field *[]ShopItem) value {
	start := func(id string) ShopItem {
		return ShopItem{ID: id, DisplayName: title(id), Enabled: true, Icon: "chest"}
	}
	v := named(field, "ITEM", start, func(item ShopItem) string { return item.ID }, l.shopItem)
	v.read = func(n *yamlread.Node) {
		var ids []string
		for _, item := range *field {
			ids = append(ids, item.ID)
		}
		eachEntry(n, func(id string, entry *yamlread.Node) {
			i := slices.Index(ids, spelling(id, ids))
			isNew := i < 0
			if isNew {
				i, *field = len(*field), append(*field, start(id))
			}
			item := &(*field)[i]
			l.ifValid(l.shopItem(item), func(n *yamlread.Node) {
				if isNew && (item.Type == "" || n.Get("price").IsEmpty()) {
					nearest := yamlread.DidYouMean(id, ids)
					n.Errorf("this is not a built-in item%s, so it needs a type and a price", nearest)
					return
				}
				checkShopItem(item, n)
			}).read(entry)
		})
	}
	return v
}

func (l *loader) shopItem(item *ShopItem) value {
	const longestDescription = 200
	reward := l.reward(&item.Reward, []string{"player", "uuid", "item", "points", "id"})
	if !item.Reward.sends() {
		reward = reward.shownAs(func() any { return nil })
	}
	return switchable(&item.Enabled, section(
		declare("enabled", boolean(&item.Enabled), "false takes it off sale. Owners keep it."),
		declare("type", choice(&item.Type, "title", "costume", "colour", "entrance", "victory", "reward").
			shownAs(nullIfEmpty(&item.Type)), "Required for a new item."),
		declare("price", whole(&item.Price, 0, maxPoints), "Required for a new item."),
		declare("display-name", displayName(&item.DisplayName).shownAs(nullIfEmpty(&item.DisplayName)),
			"Also a title's words. By default, made from the id."),
		declare("description", styled(text(&item.Description, longestDescription), &item.Description, 1),
			"A line in the menu."),
		declare("icon", minecraftName(&item.Icon, l.CheckItem), "Shown in the menu. A partner wears a costume's."),
		declare("colour", choice(&item.Colour, shopColours()...).shownAs(nullIfEmpty(&item.Colour)),
			"The glow of a colour."),
		declare("particle", choice(&item.Particle, shopParticles()...).shownAs(nullIfEmpty(&item.Particle)),
			"Of an entrance or a victory."),
		declare("limit", whole(&item.Limit, 0, maxPoints), "Purchases of a reward per player. 0 is no limit."),
		declare("reward", reward, "Sent for a purchase."),
	))
}

// checkShopItem requires the keys that an item's type needs, and refuses those of other types.
func checkShopItem(item *ShopItem, n *yamlread.Node) {
	for _, k := range []struct {
		key          string
		applies, set bool
	}{
		{"colour", item.Type == "colour", item.Colour != ""},
		{"particle", item.Type == "entrance" || item.Type == "victory", item.Particle != ""},
		{"reward", item.Type == "reward", item.Reward.sends()},
		{"limit", item.Type == "reward", item.Type == "reward" || item.Limit > 0},
	} {
		given := n.IsSection() && !n.Get(k.key).IsEmpty()
		if k.applies && !k.set {
			n.Errorf("an item of type %s needs its %s", item.Type, k.key)
		} else if !k.applies && given && k.set {
			n.Get(k.key).Errorf("an item of type %s has no %s; remove this key or change the type", item.Type, k.key)
		}
	}
}
