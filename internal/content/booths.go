package content

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/minigames"
)

// boothOrder is the order in which games are given booths. Those that fit in their family's row go first, so that
// one game too many in a family moves no other game's booth.
func boothOrder(games minigames.List) minigames.List {
	var fitting, rest minigames.List
	inRow := map[world.Row]int{}
	for i, row := range boothRows(games) {
		if inRow[row]++; inRow[row] <= row.Booths() {
			fitting = append(fitting, games[i])
		} else {
			rest = append(rest, games[i])
		}
	}
	return append(fitting, rest...)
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
