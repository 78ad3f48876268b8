package config

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/arcade"
)

func TestDefaultsNameOnlyGamesInTheList(t *testing.T) {
	mine := &minigames.Definition{ID: "mine", Family: minigames.Stage}
	const file = "halls: {main: {}, own: {custom-categories: {odd: {}}, minigames: {pool: []}}}"
	for name, test := range map[string]struct {
		games minigames.List
		// mapped has the games of cool, beauty, cute, clever, tough and odd.
		pool, mapped string
	}{
		"one more": {
			slices.Insert(all.Games(), 0, mine),
			"rhythm timing wave sequence balance", "rhythm timing wave sequence balance rhythm",
		},
		"one replaced": {
			append(all.Games()[1:], mine),
			"mine timing wave sequence balance", "mine timing wave sequence balance mine",
		},
		"one alone": {minigames.List{mine}, "mine", "mine mine mine mine mine mine"},
		"two":       {minigames.List{{ID: "wave"}, mine}, "mine wave", "mine wave wave mine mine mine"},
	} {
		c := folder{"halls.yml": file}.clean(t, Options{Games: test.games})
		expect(t, name+": pool", c.Hall("main").Rules.Pool, strings.Fields(test.pool))
		var mapped []string
		for _, category := range c.Hall("own").Categories {
			mapped = append(mapped, c.Hall("own").Rules.MappedGame(category.Category))
		}
		expect(t, name+": mapping", mapped, strings.Fields(test.mapped))
	}
	c := folder{"halls.yml": ""}.clean(t, Options{Games: arcade.Games()})
	expect(t, "the pool with no stage game", c.Halls[0].Rules.Pool, arcade.Games().IDs()[:5])
}

func TestAGameMayNotBeSpeltLikeAKey(t *testing.T) {
	for want, game := range map[string]*minigames.Definition{
		`games.enabled is already a key of the config; rename the game or setting "enabled"`: {ID: "enabled"},

		`halls.HALL.minigames.pool is already a key`: {ID: "billiards", Name: "Pool"},
		`rename the game or setting "word_list"`:     {ID: "mine", Aliases: []string{"word_list"}},
		`games.mine.vip-only is already a key`: {
			ID: "mine", Settings: []minigames.Setting{{Key: "vip_only", Default: "0"}},
		},
		`games.x-ray: the config ignores keys`: {ID: "x-ray"},
	} {
		game.Name, game.Icon, game.Family, game.Rules = cmp.Or(game.Name, "Mine"), "apple", minigames.Catalog, 1
		game.Start = all.Games()[0].Start
		if err := CheckGames(append(all.Games(), game)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := CheckGames(all.Games()); err != nil {
		t.Error(err)
	}
}

func TestThereMayBeOneBoothForEachGame(t *testing.T) {
	options := Options{Games: append(all.Games(), &minigames.Definition{ID: "mine"})}
	booths := func(count int) folder {
		return folder{"halls.yml": "lobby.positions.booths:\n" + strings.Repeat("- 1 2 3\n", count)}
	}
	_, _, faults := booths(len(options.Games)).load(t, options)
	expectFaults(t, faults)
	_, _, faults = booths(len(options.Games)+1).load(t, options)
	expect(t, "the faults of one booth too many", len(faults), 1)
}

// This package may not import world, so it keeps its own copy of these.
func TestColoursAndSpotCountsAreThoseOfTheWorld(t *testing.T) {
	expect(t, "colours", dyeColours(), world.Colours())
	expect(t, "contestants", contestantSpots, world.Contestants)
	expect(t, "seats", seatSpots, world.Seats)
	expect(t, "podium steps", podiumSpots, world.PodiumSteps)
}
