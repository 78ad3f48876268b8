// Orchard is contesthall with one more game, built from a module of its own.
package main

import (
	"github.com/contesthall/contesthall/hall"
	"github.com/contesthall/contesthall/minigames/all"
)

func main() { hall.Main(append(all.Games(), orchard())) }
