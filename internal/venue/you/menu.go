// Package you is what is a player's own: the menu of their progress, their news when they join, and a newcomer's
// first steps. Other features each add an [Entry] and some [News].
package you

import (
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// Entry is a feature's item in the menu, and the command, without its slash, that a click runs. With no command, or
// one that the player may not use, it is left out.
type Entry func(*command.Caller) (item protocol.Item, line string)

// Link is an entry with the messages you.LINE and you.LINE-lore.
func Link(icon, line string) Entry {
	return func(c *command.Caller) (protocol.Item, string) {
		return player.Item(icon, c.Say("you."+line), c.Say("you."+line+"-lore")), line
	}
}

// MenuCommand is /you.
func MenuCommand(entries []Entry) command.Action {
	return command.Do(func(c *command.Caller) {
		var menu player.Layout
		for _, entry := range entries {
			if item, line := entry(c); c.MayRun(line) {
				menu.Add(item, func() { c.Player.RunCommand(line) })
			}
		}
		c.Player.Menus.Open(player.Menu{Title: c.Say("you.title"), Choices: menu.Choices})
	})
}
