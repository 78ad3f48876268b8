// Package catalog holds twelve short games of skill, each standing for some activities.
package catalog

import "github.com/contesthall/contesthall/minigames"

// Games lists the catalog games.
func Games() minigames.List {
	return minigames.List{}
}
