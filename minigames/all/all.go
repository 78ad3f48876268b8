// Package all lists every game that contesthall ships.
package all

import (
	"slices"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/arcade"
	"github.com/contesthall/contesthall/minigames/catalog"
	"github.com/contesthall/contesthall/minigames/stage"
)

// Games lists the stage, catalog and arcade games, in that order.
func Games() minigames.List {
	return slices.Concat(stage.Games(), catalog.Games(), arcade.Games())
}
