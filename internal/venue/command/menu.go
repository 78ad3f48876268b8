package command

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Entry is a feature's item in a menu, and the command, without its slash, that a click runs. With no command, or one
// that the player may not use, it is left out.
type Entry func(*Caller) (item protocol.Item, line string)

// Link is an entry with the messages item.LINE and item.LINE-lore.
func Link(icon, line string, args ...lang.Arg) Entry {
	return func(c *Caller) (protocol.Item, string) {
		return player.Item(icon, c.Say("item."+line, args...), c.Say("item."+line+"-lore", args...)), line
	}
}

// If leaves an entry out unless a condition holds.
func (e Entry) If(holds func(*Caller) bool) Entry {
	return func(c *Caller) (protocol.Item, string) {
		if !holds(c) {
			return protocol.Item{}, ""
		}
		return e(c)
	}
}

// AddRow gives the entries that the caller may use a row of their own in a menu.
func (c *Caller) AddRow(menu *player.Layout, entries ...Entry) {
	var row []player.Choice
	for _, entry := range entries {
		if item, line := entry(c); c.mayRun(line) {
			row = append(row, player.Choice{Item: item, Do: c.Player.Runs(line)})
		}
	}
	menu.NewRow()
	first := menu.Next
	for i, choice := range row {
		menu.Next = first + room.Column(i, len(row))
		menu.Add(choice.Item, choice.Do)
	}
	menu.NewRow()
}
