package matchmaking

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// ContestCommand is /contest. Its menu offers a quick start, each hall's categories, and the contests that are on.
func ContestCommand() command.Action { return command.Do(openContestMenu) }

func openContestMenu(c *command.Caller) {
	const mostListed = 4 * player.Row
	p := c.Player
	if m := match.Of(p); m != nil && m.IsContestant(p) && m.OpenMenu(p) {
		return
	}
	menu := player.Layout{Next: player.Row / 2}
	halls := openHalls(c)
	quick := player.Item("nether_star", c.Say("contest-menu.quick"), c.Say("contest-menu.quick-lore"))
	if len(halls) == 0 {
		quick = player.Item("barrier", c.Say("contest-menu.closed"), c.Say("contest.all-closed"))
	}
	menu.Add(quick, p.Runs("contest join"))
	for _, hall := range halls {
		menu.NewRow()
		title := c.Say("contest-menu.hall", messages.Hall(hall))
		if !c.Can(room.Permission(hall.Permission)) {
			menu.Add(c.LockedItem(player.Item("bell", title), hall.Permission),
				p.Runs("contest join "+hall.ID))
			continue
		}
		menu.Add(player.Item("bell", title, c.Say("contest-menu.hall-lore")),
			p.Runs("contest join "+hall.ID))
		for _, category := range hall.Categories {
			menu.Add(categoryItem(c, hall, category), func() { chooseRank(c, hall, category) })
		}
	}
	menu.NewRow()
	listings := c.Directory.Matches("")
	for _, l := range listings[:min(len(listings), mostListed)] {
		if l.HasSlot && c.Can(room.Permission(l.Hall.Permission)) {
			title, details := c.Say("contest-menu.join", l.Names()...), c.Say("contest-menu.showing", l.Details()...)
			menu.Add(player.Item("emerald", title, details), func() { enterContest(c, l.Choice()) })
		} else if l.MayWatch(p) {
			menu.Add(l.WatchItem(p), func() { watch(c, l) })
		}
	}
	p.Menus.Open(player.Menu{Title: c.Say("contest-menu.title"), Choices: menu.Choices})
}

func categoryItem(c *command.Caller, hall *config.Hall, category config.Category) protocol.Item {
	game := c.Say("selection." + string(hall.Rules.Selection))
	if hall.Rules.Selection == contest.CategoryBased {
		game = c.Say("selection.category_based", messages.GameID(hall.Rules.MappedGame(category.Category)))
	}
	if hasBedrock(c.Player) && c.Content.MayNeedBoard(hall, category.Category) {
		game = text.Lines(game, c.Say("bedrock.category-lore"))
	}
	rank := messages.Rank(progress.HighestRank(c.Player, category.ID).String())
	return player.Item(category.Colour+"_banner", c.Say("contest-menu.category", messages.Category(category.Category)),
		c.Say("contest-menu.in-hall", messages.Hall(hall)), game, c.Say("contest-menu.rank", rank),
		c.Say("menu.click-to-enter"))
}

// chooseRank opens a menu only for someone who has more than one rank open.
func chooseRank(c *command.Caller, hall *config.Hall, category config.Category) {
	highest := highestChoice(c.Player, hall, category.ID)
	if highest.Rank == contest.Normal {
		enterContest(c, highest)
		return
	}
	icons := []string{"copper_ingot", "iron_ingot", "gold_ingot", "diamond"}
	var choices []player.Choice
	for i, icon := range icons {
		choice := highest
		choice.Rank = contest.Rank(i)
		title := c.Say("rank-menu.rank", messages.Rank(choice.Rank.String()))
		item := player.Item(icon, title, c.Say("menu.click-to-enter"))
		if item.Glint = choice == highest; choice.Rank > highest.Rank {
			item = player.Item("iron_bars", title, c.Say("rank-menu.locked"))
		}
		slot := room.Column(i, len(icons))
		choices = append(choices, player.Choice{Slot: slot, Item: item, Do: func() { enterContest(c, choice) }})
	}
	title := c.Say("rank-menu.title", messages.Category(category.Category))
	c.Player.OpenSubmenu(title, choices, c.Player.Runs("contest"))
}
