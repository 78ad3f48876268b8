package content_test

import (
	"path/filepath"
	"testing"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestOnlyTheArenasUsedLastAreKept(t *testing.T) {
	loader, err := content.NewLoader(filepath.Join(t.TempDir(), "halls.yml"), true, all.Games(), protocol.NewVersions())
	if err != nil {
		t.Fatal(err)
	}
	loaded, _, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	game := loaded.Games.Find("whack")
	terrain := func(plots int) *world.Terrain {
		t.Helper()
		prepared, err := loaded.WithArena(content.Prepared{Game: game, Setup: loaded.FreeSetup(game)}, plots)
		if err != nil || len(prepared.Arena.Plots) != plots {
			t.Fatalf("with %d plots: %v", plots, err)
		}
		return prepared.Arena.Terrain
	}
	often, once := terrain(1), terrain(2)
	for plots := 3; plots <= 20; plots++ { // 210 in all
		if terrain(plots); terrain(1) != often {
			t.Fatalf("an arena that is used often was built again, after one of %d plots", plots)
		}
	}
	if terrain(2) == once {
		t.Error("an arena that was used once is still kept")
	}
}
