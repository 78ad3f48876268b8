package content

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// boothOrder is the order in which games are given booths. The built-in ones go first,
// so that they keep their booths wherever in the list another game is put.
func boothOrder(games minigames.List) minigames.List {
	builtInIDs := all.Games().IDs()
	var builtIn, added minigames.List
	for _, game := range games {
		if slices.Contains(builtInIDs, game.ID) {
			builtIn = append(builtIn, game)
		} else {
			added = append(added, game)
		}
	}
	return append(builtIn, added...)
}

// boothRows gives the row that each game belongs in.
func boothRows(games minigames.List) []world.Row {
	byFamily := map[minigames.Family]world.Row{
		minigames.Stage: world.StageRow, minigames.Catalog: world.CatalogRow, minigames.Arcade: world.ArcadeRow,
	}
	rows := make([]world.Row, len(games))
	for i, game := range games {
		rows[i] = byFamily[game.Family]
	}
	return rows
}

// Booth is the top of a game's pedestal in the lobby, if it has one.
func (s *Snapshot) Booth(game *minigames.Definition) (world.Spot, bool) {
	if i := slices.Index(s.builds.boothOrder, game); i >= 0 && i < len(s.Lobby.Booths) {
		return s.Lobby.Booths[i], true
	}
	return world.Spot{}, false
}

// boothWarning names the games that are on offer and have no booth. It is empty if there are none.
func (s *Snapshot) boothWarning() string {
	var ids []string
	for _, game := range s.builds.boothOrder[len(s.Lobby.Booths):] {
		if free := s.Config.Games; free.Enabled && free.ByID[game.ID].Enabled {
			ids = append(ids, game.ID)
		}
	}
	if len(ids) == 0 {
		return ""
	}
	return fmt.Sprintf("there is room for %d booths, so these games are in the menu only: %s; "+
		"for more, use a schematic and list them all in positions.booths", len(s.Lobby.Booths), strings.Join(ids, ", "))
}
