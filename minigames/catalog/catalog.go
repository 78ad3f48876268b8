// Package catalog holds twelve short games of skill, each of which is the default for some activities.
package catalog

import "github.com/contesthall/contesthall/minigames"

// Games lists the catalog games.
func Games() minigames.List {
	return minigames.List{
		beatGame(),
		whackGame(),
		simonGame(),
		fishingGame(),
		recipeGame(),
		spotGame(),
		harvestGame(),
		mazeGame(),
		steadyGame(),
		sigilGame(),
		priceGame(),
		patienceGame(),
	}
}

type (
	millis = minigames.Millis
	cell   = minigames.Cell
	vec    = minigames.Vec
)

// tallyOf is the tally of a player who has earned part of a whole, in a game whose best run pays 1000 points.
func tallyOf(earned, whole int) minigames.Tally {
	return minigames.Tally{Score: float64(earned) / float64(whole), Points: earned * 1000 / whole}
}
