package minigames_test

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestAnAddedSettingKeepsTheLeaderboardAtItsDefault(t *testing.T) {
	game := toyGame()
	released, _ := game.Board(minigames.Setup{})
	game.Settings = append(game.Settings, minigames.Setting{Key: "lives", Default: "3", Max: 9, Added: true})
	for lives, same := range map[string]bool{"3": true, "2": false} {
		board, err := game.Board(minigames.Setup{Settings: minigames.Settings{"lives": lives}})
		if err != nil || (board == released) != same {
			t.Errorf("with %s lives the leaderboard is %s, and was %s (%v)", lives, board, released, err)
		}
	}
}

func TestAHarderValueOutOfRangeIsAFaultInTheGame(t *testing.T) {
	game := toyGame()
	game.Icon, game.Settings[0].Harder = "apple", [3]string{"6", "", "11"}
	if err := (minigames.List{game}).Check(); err == nil || !strings.Contains(err.Error(), `rounds is "11"`) {
		t.Errorf("got %v", err)
	}
}
