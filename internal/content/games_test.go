package content_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/dev/scenarios/gamelist"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// booths loads a config, which must be clean, and returns each game's booth by id.
func booths(t *testing.T, config string, games minigames.List) map[string]world.Spot {
	t.Helper()
	path := filepath.Join(t.TempDir(), "halls.yml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	loader, err := content.NewLoader(path, false, games, protocol.NewVersions())
	if err != nil {
		t.Fatal(err)
	}
	loaded, warnings, err := loader.Load()
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	spots := map[string]world.Spot{}
	for _, game := range games {
		spot, ok := loaded.Booth(game)
		if !ok {
			t.Fatalf("%s has no booth", game.ID)
		}
		spots[game.ID] = spot
	}
	return spots
}

func TestBuiltInGamesKeepTheirBoothsWhenAGameIsAddedAfterItsFamily(t *testing.T) {
	yard, err := filepath.Abs("../engine/world/testdata/yard-v2.schem")
	if err != nil {
		t.Fatal(err)
	}
	schematic := "lobby:\n  schematic: '" + yard + "'\n"
	for _, config := range []string{"", schematic, schematic + "  positions: {booths: [3 66 3, 6 66 3]}"} {
		usual := booths(t, config, all.Games())
		for at, like := range map[int]string{5: "wave", 7: "wave", 17: "spot", len(usual): "spot"} {
			got := booths(t, config, slices.Insert(all.Games(), at, gamelist.Copy(like, "Mine")))
			for id, spot := range usual {
				if got[id] != spot || got["mine"] == spot {
					t.Errorf("%q with a game at %d: %s was at %v, and is at %v", config, at, id, spot, got[id])
				}
			}
		}
	}
}

func TestAGameTakesTheFreeBoothInItsFamilysRow(t *testing.T) {
	games := slices.DeleteFunc(all.Games(), func(g *minigames.Definition) bool { return g.ID == "word" })
	got := booths(t, "", append(games[1:], gamelist.Copy("stack", "Tower")))
	if want := booths(t, "", all.Games())["word"]; got["tower"] != want {
		t.Errorf("the new arcade game is at %v, want %v", got["tower"], want)
	}
}

func TestGamesThatAServerCannotRunAreRefused(t *testing.T) {
	for want, change := range map[string]func(*minigames.Definition){
		`the game "points": the name "points" is a word`: func(g *minigames.Definition) { g.ID = "points" },
		`the name "Contest" is a word`:                   func(g *minigames.Definition) { g.Name = "Contest" },
		`the name "calibrate" is a word`:                 func(g *minigames.Definition) { g.ID = "calibrate" },
		`the name "contests" is a word`:                  func(g *minigames.Definition) { g.ID = "contests" },
		`halls.HALL.minigames.pool is already a key`:     func(g *minigames.Definition) { g.ID = "pool" },
		`its Icon "aple" is no item in Minecraft 1.21`:   func(g *minigames.Definition) { g.Icon = "aple" },
		`its Settings need "nbs-file", a SongSetting`:    func(g *minigames.Definition) { g.Charted = true },
		`give it a Start function`:                       func(g *minigames.Definition) { g.Start = nil },
	} {
		game := gamelist.Copy("spot", "Mine")
		change(game)
		err := content.CheckGames(append(all.Games(), game))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheExampleLosesOnlyTheLinesThatNameAMissingGame(t *testing.T) {
	path, whole := filepath.Join(t.TempDir(), "halls.yml"), contesthall.ExampleConfig()
	if got := content.Example(path, gamelist.WithExtra(1)); !bytes.Equal(got, whole) {
		t.Errorf("with every built-in game, the example is:\n%s", got)
	}
	games := slices.DeleteFunc(all.Games(), func(g *minigames.Definition) bool { return g.ID == "sigil" })
	want := strings.Replace(string(whole), "      category-mapping: {magic: sigil}\n", "", 1)
	if got := content.Example(path, games); string(got) != want {
		t.Errorf("without sigil, the example is:\n%s", got)
	}
}
