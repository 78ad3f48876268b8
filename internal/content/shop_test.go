package content_test

import (
	"testing"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestEveryBuiltInShopItemHasANameAndShowsOnEveryVersion(t *testing.T) {
	loaded, _, err := config.Parse("halls.yml", nil, config.Options{Games: all.Games()})
	if err != nil {
		t.Fatal(err)
	}
	english, versions := shipped(t)[lang.English], protocol.NewVersions()
	for _, item := range loaded.Shop.Items {
		if english["shop.item-"+item.ID] == "" {
			t.Errorf("%s has no name", item.ID)
		}
		for _, v := range versions.All() {
			if !v.HasItem(item.Icon) || item.Particle != "" && !v.HasParticle(item.Particle) {
				t.Errorf("%s does not show on %v", item.ID, v)
			}
		}
	}
}
