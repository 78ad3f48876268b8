package minigames_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func TestSettingsAreCompletedAndSpeltOneWay(t *testing.T) {
	given := minigames.Settings{"rounds": "010", "speed": "1.50", "mode": "HARD", "song": "Mi Canción.nbs"}
	got, err := toyGame().Configure(given)
	want := minigames.Settings{
		"rounds": "10", "speed": "1.5", "window": "100", "mode": "hard", "song": "Mi Canción.nbs",
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadSetupsSayWhatToUse(t *testing.T) {
	with := func(key, value string) minigames.Setup {
		return minigames.Setup{Settings: minigames.Settings{key: value}}
	}
	for want, setup := range map[string]minigames.Setup{
		`rounds is "11"; use a whole number from 1 to 10`:     with("rounds", "11"),
		`rounds is "1.5"; use a whole number from 1 to 10`:    with("rounds", "1.5"),
		`window is "soon"; use a whole number from 10 to 500`: with("window", "soon"),
		`speed is "0.49"; use a number from 0.5 to 2`:         with("speed", "0.49"),
		`speed is "NaN"; use a number from 0.5 to 2`:          with("speed", "NaN"),
		`mode is "medium"; use one of easy, hard`:             with("mode", "medium"),
		`toy has no setting "round"`:                          with("round", "5"),
		"hard needs three rounds": {
			Settings: minigames.Settings{"mode": "hard", "rounds": "2"},
		},
		"the band is 7; use 0 to 6":                                   {Band: 7},
		"the band is -1; use 0 to 6":                                  {Band: -1},
		"toy has no rules version 3; a newer contesthall may have it": {Rules: 3},
	} {
		if _, err := toyGame().NewRun(setup); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAChartedGameNeedsNotesInOrder(t *testing.T) {
	game := toyGame()
	game.Charted = true
	for want, chart := range map[string][]minigames.Note{
		"needs a chart": nil, "not in time order": {{At: 2}, {At: 1}},
	} {
		if _, err := game.NewRun(minigames.Setup{Chart: chart}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRunsShareABoardOnlyWhenTheyCanBeCompared(t *testing.T) {
	chart, otherChart := []minigames.Note{{At: 2000}}, []minigames.Note{{At: 2000, Lane: 1}}
	plain, charted, arcade := toyGame(), toyGame(), toyGame()
	charted.Charted, arcade.Family = true, minigames.Arcade
	for name, test := range map[string]struct {
		game   *minigames.Definition
		other  minigames.Setup
		shared bool
	}{
		"another seed": {plain, minigames.Setup{Seed: 9}, true},
		"a default written out": {
			plain, minigames.Setup{Settings: minigames.Settings{"speed": "1.0"}, Rules: 2}, true,
		},
		"what the game ignores": {
			plain, minigames.Setup{Contest: true, Chart: otherChart, Words: []string{"stone"}}, true,
		},
		"another setting":          {plain, minigames.Setup{Settings: minigames.Settings{"speed": "1.1"}}, false},
		"another band":             {plain, minigames.Setup{Band: 1}, false},
		"older rules":              {plain, minigames.Setup{Rules: 1}, false},
		"the same chart":           {charted, minigames.Setup{Chart: chart}, true},
		"another chart":            {charted, minigames.Setup{Chart: otherChart}, false},
		"an arcade game cut short": {arcade, minigames.Setup{Contest: true}, false},
	} {
		usual, _ := test.game.Board(minigames.Setup{Chart: chart})
		other, err := test.game.Board(test.other)
		if err != nil || !strings.HasPrefix(usual, "toy-") || (usual == other) != test.shared {
			t.Errorf("%s: got %s and %s, %v", name, usual, other, err)
		}
	}
}

func TestFindIgnoresCaseAndSeparators(t *testing.T) {
	games := minigames.List{toyGame()}
	for name, found := range map[string]bool{
		"TOY": true, "toy_game": true, "Play-Thing": true, "toys": false, "": false,
	} {
		if (games.Find(name) != nil) != found {
			t.Errorf("%q: found should be %v", name, found)
		}
	}
}
