package room

import (
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Column is where one of count choices goes in a row: centred, and spaced out if they fit. More than a row's worth go
// on from the row's start.
func Column(index, count int) int {
	switch {
	case count <= 5:
		return 5 - count + 2*index
	case count <= player.Row:
		return (player.Row-count)/2 + index
	}
	return index
}

// Runs returns a function that runs a line, given without its slash, as if the player had typed it.
func (p *Player) Runs(line string) func() { return func() { p.RunCommand(line) } }

// OpenSubmenu opens a menu that has a way back.
func (p *Player) OpenSubmenu(title text.Text, choices []player.Choice, back func()) {
	p.Menus.Open(player.Menu{Title: title, Choices: choices, Back: back})
}
