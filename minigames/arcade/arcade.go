// Package arcade holds the eight games whose wins earn points.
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
