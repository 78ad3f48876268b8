package you

import (
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/minigames"
)

// MedalsCommand is /medals: a menu of the games, each shown as the medal that the player has in it, or as itself.
func MedalsCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		p := c.Player
		if !c.Content.Config.Progress.Medals {
			c.Tell("medal.off")
			return
		}
		var menu player.Layout
		for _, family := range []minigames.Family{minigames.Stage, minigames.Catalog, minigames.Arcade} {
			for _, game := range c.Content.Games {
				lore, worthShowing := progress.MedalLore(p, game), p.IsOffered(game) || p.Profile.Medals[game.ID] > 0
				if game.Family == family && lore != nil && worthShowing {
					icons := [...]string{game.Icon, "copper_ingot", "iron_ingot", "gold_ingot", "diamond"}
					icon, title := icons[p.Profile.Medals[game.ID]], c.Say("menu.game", messages.Game(game))
					menu.Add(player.Item(icon, title, lore...), p.Runs("play "+game.ID))
				}
			}
			menu.NewRow()
		}
		p.OpenSubmenu(c.Say("medal.title"), menu.Choices, p.Runs("you"))
	})
}
