// Package gamelist has lists of games other than the built-in one, and tests that a server runs with each.
package gamelist

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/arcade"
)

// Copy is a built-in game under another name and with no arena, as a game from outside might be. Its id is the name in
// lower case.
func Copy(id, name string) *minigames.Definition {
	game := *all.Games().Find(id)
	game.ID, game.Name, game.Aliases, game.Activities = strings.ToLower(name), name, nil, nil
	game.Arena = nil
	return &game
}

// WithExtra is the built-in games, followed by this many more. Their ids are extra1, extra2 and so on.
func WithExtra(count int) minigames.List {
	games := all.Games()
	for i := range count {
		games = append(games, Copy("spot", fmt.Sprint("Extra", i+1)))
	}
	return games
}

// Samples are lists that a server must run, by name. The game to try is the last in each.
// With -short, only those that lack the built-in stage games are left.
func Samples() map[string]minigames.List {
	samples := map[string]minigames.List{
		"one more game":         WithExtra(1),
		"one more arcade game":  append(all.Games(), Copy("stack", "Tower")),
		"one more charted game": append(all.Games(), Copy("rhythm", "Drums")),
	}
	if testing.Short() {
		clear(samples)
	}
	samples["only arcade games"], samples["one outside game"] = arcade.Games(), minigames.List{Copy("spot", "Alone")}
	return samples
}

// PanicsOnDraw is a game that plays and scores as usual, but panics when it is drawn.
func PanicsOnDraw(game *minigames.Definition) *minigames.Definition {
	broken := *game
	broken.Start = func(env *minigames.Env) minigames.Game { return drawPanic{game.Start(env)} }
	return &broken
}

type drawPanic struct{ minigames.Game }

func (drawPanic) Draw(minigames.Millis, *minigames.Scene) { panic("out of paint") }

// PanicsOnInput is a game that panics at the first input.
func PanicsOnInput(game *minigames.Definition) *minigames.Definition {
	broken := *game
	broken.Start = func(env *minigames.Env) minigames.Game { return inputPanic{game.Start(env)} }
	return &broken
}

type inputPanic struct{ minigames.Game }

func (inputPanic) Input(minigames.Input) { panic("bad key") }
