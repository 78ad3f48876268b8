package ghost

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestTheLeadFollowsTheLeaderboardsOrder(t *testing.T) {
	at := func(score float64, points int, took minigames.Millis) standing {
		return standing{Tally: minigames.Tally{Score: score, Points: points}, Duration: took}
	}
	seconds := minigames.Say("race-seconds").WithText("seconds", "1.250")
	for _, c := range []struct {
		ahead, behind standing
		by            minigames.Label
	}{
		{at(0.8, 10, 9000), at(0.5, 90, 1000), minigames.Say("percent").With("percent", 30)},
		{at(1, 90, 9000), at(1, 70, 1000), minigames.Say("points").With("points", 20)},
		{at(0.502, 10, 9000), at(0.501, 90, 1000), minigames.Say("race-hair")},
		{at(1, 90, 1000), at(1, 90, 2250), seconds},
	} {
		game := &minigames.Definition{}
		won, lost := leadOf(game, c.ahead, c.behind), leadOf(game, c.behind, c.ahead)
		if won != (lead{1, c.by}) || lost != (lead{-1, c.by}) || leadOf(game, c.ahead, c.ahead).sign != 0 {
			t.Errorf("%v against %v gives %v and %v", c.ahead.Tally, c.behind.Tally, won, lost)
		}
	}
	if got := leadOf(&minigames.Definition{}, at(0, 0, 100), at(0, 0, 9000)); got.sign != 0 {
		t.Errorf("giving up at once gives %v", got)
	}
}
