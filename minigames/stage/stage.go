// Package stage holds the five games that contests play by default.
package stage

import "github.com/contesthall/contesthall/minigames"

// Games lists the stage games.
func Games() minigames.List {
	return minigames.List{}
}
