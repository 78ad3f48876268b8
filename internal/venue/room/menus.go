package room

import (
	"slices"

	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// chestRows is the most that a menu shows without pages.
const chestRows = 6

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

// WithBack adds the arrow that leads out of a menu, in the middle of a bottom row of its own. In a chest with no row
// to spare it shares the last one, if that slot is free.
func (p *Player) WithBack(choices []player.Choice, back func()) []player.Choice {
	rows := 0
	for _, choice := range choices {
		rows = max(rows, choice.Slot/player.Row+1)
	}
	if rows == chestRows {
		rows--
	}
	slot := rows*player.Row + player.Row/2
	if slices.ContainsFunc(choices, func(choice player.Choice) bool { return choice.Slot == slot }) {
		return choices
	}
	return append(choices, player.Choice{Slot: slot, Item: player.Item("arrow", p.Say("menu.back")), Do: back})
}

// OpenSubmenu opens a menu [Player.WithBack].
func (p *Player) OpenSubmenu(title text.Text, choices []player.Choice, back func()) {
	p.Menus.Open(player.Menu{Title: title, Choices: p.WithBack(choices, back)})
}
