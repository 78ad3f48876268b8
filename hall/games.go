package hall

import (
	"reflect"
	"slices"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// checkGames returns every reason why a server could not run these games. The checks against the config and Minecraft
// would add a tenth to a start, so they skip unchanged built-in games, which pass them in gametest.
func checkGames(games minigames.List) error {
	if err := games.Check(); err != nil {
		return err
	}
	builtIn := all.Games()
	unchecked := slices.DeleteFunc(slices.Clone(games), func(game *minigames.Definition) bool {
		return slices.ContainsFunc(builtIn, func(own *minigames.Definition) bool { return sameDeclaration(game, own) })
	})
	if len(unchecked) == 0 {
		return nil
	}
	return content.CheckGames(unchecked)
}

// sameDeclaration compares the fields that content.CheckGames looks at.
func sameDeclaration(a, b *minigames.Definition) bool {
	return a.ID == b.ID && a.Name == b.Name && a.Family == b.Family && a.Icon == b.Icon && a.Charted == b.Charted &&
		slices.Equal(a.Aliases, b.Aliases) && reflect.DeepEqual(a.Settings, b.Settings)
}
