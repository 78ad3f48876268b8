package minigames_test

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestCheckNamesEachFaultOfAList(t *testing.T) {
	if err := all.Games().Check(); err != nil {
		t.Errorf("the built-in games: %v", err)
	}
	with := func(change func(*minigames.Definition)) minigames.List {
		game := faultyGame("")
		change(game)
		return append(all.Games(), game)
	}
	for want, list := range map[string]minigames.List{
		"is empty":                   nil,
		"game 26 of the list is nil": append(all.Games(), nil),
		`"My Game": its ID must be`:  with(func(g *minigames.Definition) { g.ID = "My Game" }),
		"give it a Name":             with(func(g *minigames.Definition) { g.Name = "" }),
		"give it an Icon":            with(func(g *minigames.Definition) { g.Icon = "" }),
		`its Family is "party"`:      with(func(g *minigames.Definition) { g.Family = "party" }),
		"its Rules is 0":             with(func(g *minigames.Definition) { g.Rules = 0 }),
		"give it a Start":            with(func(g *minigames.Definition) { g.Start = nil }),
		`leads to the game "maze"`:   with(func(g *minigames.Definition) { g.Aliases = []string{"MAZE"} }),
		`leads to the game "rhythm"`: append(all.Games(), all.Games()[0]),
		"a fault in Validate":        {faultyGame("Validate")},
		`size is "9"`: with(func(g *minigames.Definition) {
			g.Settings = []minigames.Setting{{Key: "size", Default: "9", Max: 3}}
		}),
	} {
		if err := list.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
