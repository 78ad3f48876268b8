// Package you is what is a player's own: the menu of their progress, their news when they join, and a newcomer's
// first steps. Other features each add an entry and some [News].
package you

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/command"
)

// MenuCommand is /you.
func MenuCommand(rows [][]command.Entry) command.Action {
	return command.Do(func(c *command.Caller) {
		var menu player.Layout
		for _, row := range rows {
			c.AddRow(&menu, row...)
		}
		c.Player.Menus.Open(player.Menu{Title: c.Say("you.title"), Choices: menu.Choices})
	})
}

// Contents fills {contents} with the chief things in the menu that the config has on.
func Contents(c *config.Config) lang.Arg {
	key := "you.has-partner"
	switch shop, medals := c.Shop.Enabled, c.Progress.Medals; {
	case shop && medals:
		key = "you.has-partner-shop-medals"
	case shop:
		key = "you.has-partner-shop"
	case medals:
		key = "you.has-partner-medals"
	}
	return lang.Nested("contents", key, "")
}
