package minigames

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// List is a set of games in menu order.
type List []*Definition

// Find returns the game with this id, name or alias, ignoring case, spaces, hyphens and underscores; or nil.
func (l List) Find(name string) *Definition {
	folded := suggest.Fold(name)
	matches := func(candidate string) bool { return suggest.Fold(candidate) == folded }
	for _, game := range l {
		if matches(game.ID) || matches(game.Name) || slices.ContainsFunc(game.Aliases, matches) {
			return game
		}
	}
	return nil
}

// IDs lists the games' ids in order.
func (l List) IDs() []string {
	ids := make([]string, len(l))
	for i, game := range l {
		ids[i] = game.ID
	}
	return ids
}

// Check returns the faults in the definitions themselves, joined, or nil. A server also checks their names against
// its config and commands, as package gametest does.
func (l List) Check() error {
	if len(l) == 0 {
		return errors.New("the list of games is empty; give at least one")
	}
	if i := slices.Index(l, nil); i >= 0 {
		return fmt.Errorf("game %d of the list is nil", i+1)
	}
	var faults []error
	validID := regexp.MustCompile(`^[a-z][a-z0-9_-]{0,31}$`)
	owners := map[string]int{}
	for i, game := range l {
		require := func(holds bool, format string, args ...any) {
			if !holds {
				faults = append(faults, fmt.Errorf("the game %q: %w", game.ID, fmt.Errorf(format, args...)))
			}
		}
		require(validID.MatchString(game.ID), "its ID must be a to z, then up to 31 of a to z, 0 to 9, - and _")
		require(game.Name != "", "give it a Name")
		require(game.Icon != "", "give it an Icon, which is a Minecraft item such as apple")
		require(game.Family == Stage || game.Family == Catalog || game.Family == Arcade,
			"its Family is %q; use minigames.Stage, Catalog or Arcade", game.Family)
		require(slices.Contains([]string{"", "cool", "beauty", "cute", "clever", "tough"}, game.Trains),
			"it Trains %q; use cool, beauty, cute, clever or tough, or leave that empty", game.Trains)
		require(game.Rules >= 1, "its Rules is %d; the first version is 1", game.Rules)
		require(game.Start != nil, "give it a Start function")
		_, err := game.Configure(nil)
		require(err == nil, "its default settings are refused: %w", err)
		if err == nil {
			_, err = game.harderSettings(nil, len(Setting{}.Harder), nil)
			require(err == nil, "its Harder settings are refused: %w", err)
		}
		if game.Arena != nil {
			err = game.Arena.check()
			require(err == nil, "its Arena is refused: %w", err)
			require(game.Texts["arena-hint"] != "", `give it the text "arena-hint", since it has an Arena`)
		}
		for _, name := range append([]string{game.ID, game.Name}, game.Aliases...) {
			if owner, taken := owners[suggest.Fold(name)]; !taken {
				owners[suggest.Fold(name)] = i
			} else if owner != i {
				require(false, "the name %q already leads to the game %q; choose another", name, l[owner].ID)
			}
		}
	}
	return errors.Join(faults...)
}
