package lobby

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/you"
	"github.com/contesthall/contesthall/minigames"
)

// openPlayMenu has a newcomer's first game at the top, a row for each family, and then the entries.
func openPlayMenu(c *command.Caller, entries []command.Entry) {
	p := c.Player
	var menu player.Layout
	c.AddRow(&menu, you.FirstGame)
	for _, family := range []minigames.Family{minigames.Stage, minigames.Catalog, minigames.Arcade} {
		for _, game := range c.Content.Games {
			if game.Family == family && p.IsOffered(game) {
				menu.Add(playItem(c, game), p.Runs(entryLine(c.Content, game)))
				progress.OfferRace(p, &menu.Choices[len(menu.Choices)-1], game.ID)
			}
		}
		menu.NewRow()
	}
	last := menu.Next + player.Row - 1
	c.AddRow(&menu, entries...)
	if menu.Next = last; p.IsBedrock() {
		menu.Add(player.Item("painting", c.Say("bedrock.more-games"), c.Say("bedrock.more-games-lore")), nil)
	} else if c.Content.HasArenas() {
		menu.Add(viewItem(c), func() {
			chooseView(p, !progress.PrefersBoard(p))
			openPlayMenu(c, entries)
		})
	}
	p.Menus.Open(player.Menu{Title: c.Say("play-menu.title"), Choices: menu.Choices})
}

func viewItem(c *command.Caller) protocol.Item {
	if progress.PrefersBoard(c.Player) {
		return player.Item("painting", c.Say("play-menu.on-boards"), c.Say("play-menu.on-boards-lore"))
	}
	return player.Item("leather_boots", c.Say("play-menu.in-arenas"), c.Say("play-menu.in-arenas-lore"))
}

func playItem(c *command.Caller, game *minigames.Definition) protocol.Item {
	profile, games, item := &c.Player.Profile, &c.Content.Config.Games, show.GameItem(c.Language, game)
	addLore := func(key string, args ...lang.Arg) { item.Lore = append(item.Lore, c.Say(key, args...)) }
	leaderboard := c.Content.FreeBoards[game.ID].In(c.Content.FreeView(game, progress.OwnView(c.Player)))
	if best := profile.Boards[leaderboard.Key].Best; best.RunID != "" {
		item.Glint = best.Score == 1
		addLore("play-menu.best", lang.Percent("score", best.Score), lang.Int("points", best.Points))
	} else {
		addLore("play-menu.no-best")
	}
	item.Lore = append(item.Lore, progress.MedalLore(c.Player, game)...)
	if game.Charted {
		addLore("play-menu.songs")
	}
	if game.Family == minigames.Arcade {
		addLore("play-menu.pays", lang.Int("points", games.ByID[game.ID].Points), progress.Currency(c.Env),
			lang.Int("left", progress.PaidWinsLeft(c.Env, profile, game)))
	}
	if games.ByID[game.ID].VIPOnly && !c.Can(room.PlayVIPGames) {
		item.Name = "iron_bars"
		addLore("play-menu.locked")
	}
	return c.LockedItem(item, games.ByID[game.ID].Permission)
}
