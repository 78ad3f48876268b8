package you

import (
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// MedalsCommand is /medals: a menu of the games, each shown as the medal that the player has in it.
func MedalsCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		p := c.Player
		if !c.Content.Config.Progress.Medals {
			c.Tell("medal.off")
			return
		}
		icons := [...]string{"gray_dye", "copper_ingot", "iron_ingot", "gold_ingot", "diamond"}
		var menu player.Layout
		for _, family := range []minigames.Family{minigames.Stage, minigames.Catalog, minigames.Arcade} {
			for _, game := range c.Content.Games {
				lore, worthShowing := progress.MedalLore(p, game), isOffered(p, game) || p.Profile.Medals[game.ID] > 0
				if game.Family == family && lore != nil && worthShowing {
					icon, title := icons[p.Profile.Medals[game.ID]], c.Say("menu.game", messages.Game(game))
					menu.Add(player.Item(icon, title, lore...), func() { p.RunCommand("play " + game.ID) })
				}
			}
			menu.NewRow()
		}
		p.Menus.Open(player.Menu{Title: c.Say("medal.title"), Choices: menu.Choices})
	})
}

// isOffered is false for a game that is switched off, or that the player's client cannot show.
func isOffered(p *room.Player, game *minigames.Definition) bool {
	return p.Env.Content().Config.Games.ByID[game.ID].Enabled && (game.Arena != nil || !p.IsBedrock())
}
