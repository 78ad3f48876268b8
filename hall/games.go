package hall

import (
	"slices"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// checkGames returns every reason why a server could not run these games. The checks against the config and Minecraft
// would add a tenth to a start, so they are made only for added games. The built-in ones pass them in gametest.
func checkGames(games minigames.List) error {
	if err := games.Check(); err != nil {
		return err
	}
	builtIn := all.Games().IDs()
	added := slices.DeleteFunc(slices.Clone(games), func(game *minigames.Definition) bool {
		return slices.Contains(builtIn, game.ID)
	})
	if len(added) == 0 {
		return nil
	}
	return content.CheckGames(added)
}
