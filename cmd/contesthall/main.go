// Command contesthall is a Minecraft Java server for staged contests and minigames.
package main

import (
	"github.com/contesthall/contesthall/hall"
	"github.com/contesthall/contesthall/minigames/all"
)

func main() { hall.Main(all.Games()) }
