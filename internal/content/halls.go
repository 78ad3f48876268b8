package content

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
)

// RankIDs lists the ranks, in the order in which they open.
func RankIDs() (ids []string) {
	for rank := contest.Normal; rank <= contest.Master; rank++ {
		ids = append(ids, rank.String())
	}
	return ids
}

// CategoryIDs lists a hall's categories.
func CategoryIDs(hall *config.Hall) (ids []string) {
	for _, category := range hall.Categories {
		ids = append(ids, category.ID)
	}
	return ids
}

// HallGames lists those that a hall's contests may come to.
func HallGames(hall *config.Hall) (games []string) {
	switch hall.Rules.Selection {
	case contest.Disabled:
		return nil
	case contest.CategoryBased:
		for _, category := range hall.Categories {
			games = append(games, hall.Rules.MappedGame(category.Category))
		}
		return games
	default:
		return hall.Rules.Pool
	}
}
