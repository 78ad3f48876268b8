// Package arcade holds eight games that are won or lost, and pay points.
package arcade

import "github.com/contesthall/contesthall/minigames"

// Games lists the arcade games.
func Games() minigames.List {
	return minigames.List{
		mergeGame(),
		stackGame(),
		mathGame(),
		sudokuGame(),
		sortGame(),
		reactionGame(),
		memoryGame(),
		wordGame(),
	}
}
