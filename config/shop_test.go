package config

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

func TestShopItemsAreAddedRepricedAndHidden(t *testing.T) {
	builtIn, own := clean(t, "").Shop, &loader{config: &Config{}}
	if own.shopItems(new([]ShopItem)).read(yamlread.Parse("", builtInShop, &own.report)); len(own.report.Faults) > 0 {
		t.Errorf("shop.yml has the faults %v", own.report.Faults)
	}
	shop := clean(t, "shop.items: {Rising_Star: {price: 7}, Crowd Pleaser: off, "+
		"Sky Glow: {type: Colour, colour: dark aqua, price: 1000}}").Shop
	star, hidden, added := shop.Items[0], shop.Items[1], shop.Items[len(builtIn.Items)]
	if star.Price != 7 || star.Type != "title" || star.DisplayName != "" || hidden.Enabled || hidden.Price != 150 ||
		added.ID != "sky-glow" || added.DisplayName != "Sky Glow" || added.Colour != "dark_aqua" || !added.Enabled {
		t.Errorf("got %+v, %+v and %+v", star, hidden, added)
	}
	for entry, fault := range map[string]string{
		"flowr: {price: 5}": "flower", "flowr: off": "flower", "a: {type: title}": "a type and a price",
		"a: {type: colour, price: 1}": "needs its colour", "a: {type: reward, price: 1}": "needs its reward",
		"cap: {price: -1}": "0 to", "cap: {limit: 2}": "has no limit", "cap: {particle: heart}": "has no particle",
		"hearts: {particle: dust}":                              "heart",
		"a: {type: reward, price: 1, reward: {commands: [hi]}}": "rewards.rcon.address",
	} {
		_, _, faults := folder{"halls.yml": "shop.items: {" + entry + "}"}.load(t, Options{})
		if len(faults) != 1 || !strings.Contains(faults[0].Message, fault) {
			t.Errorf("%s: got %v, want %q", entry, faults, fault)
		}
	}
}
