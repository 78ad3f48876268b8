package config

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// withArenas has the test games, of which whack and steady have arenas.
func withArenas() Options {
	games := testGames()
	games.Find("whack").Arena, games.Find("steady").Arena = &minigames.Arena{}, &minigames.Arena{}
	return Options{Games: games}
}

func TestTheNearestViewDecides(t *testing.T) {
	const hall = "\nhalls.main.minigames: "
	// The views of whack, steady and merge: in free play, and then in the hall.
	for file, want := range map[string]string{
		"":                        "arena arena board, arena arena board",
		"games.whack.view:":       "arena arena board, arena arena board",
		"games.whack.view: BOARD": "board arena board, board arena board",
		"games.view: board":       "board board board, board board board",
		"games.view: arena":       "arena arena board, arena arena board",
		hall + "{view: board}":    "arena arena board, board board board",

		"games: {view: board, whack: {view: arena}}":         "arena board board, arena board board",
		"games.view: board" + hall + "{view: arena}":         "board board board, arena arena board",
		"games.whack.view: arena" + hall + "{view: board}":   "arena arena board, board board board",
		hall + "{view: board, steady: {view: arena}}":        "arena arena board, board arena board",
		hall + "{whack: {view: board}}\ngames.view: arena":   "arena arena board, board arena board",
		"games.merge.view: board" + hall + "{whack: {view}}": "arena arena board, arena arena board",
	} {
		c := folder{"halls.yml": file}.clean(t, withArenas())
		var free, contest []string
		for _, id := range []string{"whack", "steady", "merge"} {
			free = append(free, string(c.Games.ByID[id].View))
			contest = append(contest, string(c.Halls[0].Views[id]))
		}
		expect(t, file, strings.Join(free, " ")+", "+strings.Join(contest, " "), want)
		again := folder{"halls.yml": effective(t, c)}.clean(t, withArenas())
		expect(t, file+", read back", effective(t, again), effective(t, c))
	}
}

func TestFaultsInViews(t *testing.T) {
	for file, want := range map[string]string{
		"games.whack.view: bord": `games.whack.view: "bord" is not allowed (did you mean "board"?); ` +
			"use one of: arena, board",
		"games.view: true":                   "use one of: arena, board",
		"halls.main.minigames.view: [board]": "not a list",
		"halls.main.minigames.wave.view: 3d": "use one of: arena, board",
		"halls:\n  main:\n    view: board":   "it belongs under minigames",
		"view: board":                        "it belongs under games",
	} {
		_, _, faults := folder{"halls.yml": file}.load(t, withArenas())
		expectFaults(t, faults, want)
	}
}

func TestAGameWithNoArenaStaysOnItsBoard(t *testing.T) {
	const file = "games.merge.view: arena\nhalls.main.minigames.rhythm.view: arena"
	c, warnings, _ := folder{"halls.yml": file}.load(t, withArenas())
	expectFaults(t, warnings,
		"halls.yml:1: games.merge.view: merge has no arena, so it is played on a board; remove this key",
		"halls.yml:2: halls.main.minigames.rhythm.view: rhythm has no arena")
	expect(t, "the views", []View{c.Games.ByID["merge"].View, c.Halls[0].Views["rhythm"]}, []View{BoardView, BoardView})
}

// Outside games could use the word before it was a key.
func TestAGameOrASettingMayBeCalledView(t *testing.T) {
	game := &minigames.Definition{
		ID: "view", Name: "View", Icon: "apple", Family: minigames.Catalog, Rules: 1, Start: all.Games()[0].Start,
		Settings: []minigames.Setting{{Key: "view", Default: "1", Min: 1, Max: 9}},
	}
	games := append(all.Games(), game)
	if err := CheckGames(games); err != nil {
		t.Fatal(err)
	}
	c := folder{"halls.yml": "games.view.view: 7"}.clean(t, Options{Games: games})
	expect(t, "the setting", c.Games.ByID["view"].Settings["view"], "7")
}
