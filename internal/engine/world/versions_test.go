package world_test

import (
	"testing"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

func TestEveryClientHasTheBuiltInBlocks(t *testing.T) {
	blocks := world.BuiltinLobby(make([]world.Row, world.MaxBooths)).Palette()
	for _, colour := range world.Colours() {
		hall, err := world.BuiltinHall(colour)
		if err != nil {
			t.Fatal(err)
		}
		blocks = append(blocks, hall.Palette()...)
	}
	for _, version := range protocol.NewVersions().All() {
		for _, block := range blocks {
			if _, exact := version.Block(block); !exact {
				t.Errorf("protocol %d lacks %s", version.Number, block)
			}
		}
	}
}
