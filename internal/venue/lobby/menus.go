package lobby

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/match"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// layout places a menu's choices one after another, in groups that each start a row.
type layout struct {
	choices []player.Choice
	next    int
}

func (l *layout) add(item protocol.Item, do func()) {
	l.choices = append(l.choices, player.Choice{Slot: l.next, Item: item, Do: do})
	l.next++
}

func (l *layout) newRow() { l.next = (l.next + player.Row - 1) / player.Row * player.Row }

func menuItem(name string, title text.Text, lore ...text.Text) protocol.Item {
	return protocol.Item{Name: name, Title: title, Lore: lore}
}

// ContestCommand is /contest. Its menu offers a quick start, each hall's categories, and the contests that are on.
func ContestCommand() command.Action { return command.Do(openContestMenu) }

func openContestMenu(c *command.Caller) {
	const mostListed = 4 * player.Row
	p := c.Player
	if m := match.Of(p); m != nil && m.IsContestant(p) && m.OpenMenu(p) {
		return
	}
	menu := layout{next: player.Row / 2}
	halls, quick := openHalls(c), menuItem("nether_star", c.Say("contest-menu.quick"), c.Say("contest-menu.quick-lore"))
	if len(halls) == 0 {
		quick = menuItem("barrier", c.Say("contest-menu.closed"), c.Say("contest.all-closed"))
	}
	menu.add(quick, func() { p.RunCommand("contest join") })
	for _, hall := range halls {
		menu.newRow()
		title := c.Say("contest-menu.hall", messages.Hall(hall))
		if !c.Can(room.Permission(hall.Permission)) {
			menu.add(lockedItem(c, menuItem("bell", title), hall.Permission),
				func() { p.RunCommand("contest join " + hall.ID) })
			continue
		}
		menu.add(menuItem("bell", title, c.Say("contest-menu.hall-lore")),
			func() { p.RunCommand("contest join " + hall.ID) })
		for _, category := range hall.Categories {
			menu.add(categoryItem(c, hall, category), func() { chooseRank(c, hall, category) })
		}
	}
	menu.newRow()
	listings := c.Directory.Matches("")
	for _, l := range listings[:min(len(listings), mostListed)] {
		details := c.Say("contest-menu.showing", listingDetails(l)...)
		if l.HasSlot && c.Can(room.Permission(l.Hall.Permission)) {
			menu.add(menuItem("emerald", c.Say("contest-menu.join", l.Names()...), details),
				func() { enterContest(c, l.Choice()) })
		} else {
			menu.add(menuItem("ender_eye", c.Say("contest-menu.watch", l.Names()...), details), func() { watch(c, l) })
		}
	}
	p.Menus.Open(player.Menu{Title: c.Say("contest-menu.title"), Choices: menu.choices})
}

func categoryItem(c *command.Caller, hall *config.Hall, category config.Category) protocol.Item {
	game := c.Say("selection." + string(hall.Rules.Selection))
	if hall.Rules.Selection == contest.CategoryBased {
		game = c.Say("selection.category_based", messages.GameID(hall.Rules.MappedGame(category.Category)))
	}
	if c.Player.IsBedrock() && c.Content.MayNeedBoard(hall, category.Category) {
		game = text.Lines(game, c.Say("bedrock.category-lore"))
	}
	rank := messages.Rank(progress.HighestRank(c.Player, category.ID).String())
	return menuItem(category.Colour+"_banner", c.Say("contest-menu.category", messages.Category(category.Category)),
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
		item := menuItem(icon, title, c.Say("menu.click-to-enter"))
		if item.Glint = choice == highest; choice.Rank > highest.Rank {
			item = menuItem("iron_bars", title, c.Say("rank-menu.locked"))
		}
		slot := show.Spread(i, len(icons)) - player.Row
		choices = append(choices, player.Choice{Slot: slot, Item: item, Do: func() { enterContest(c, choice) }})
	}
	title := c.Say("rank-menu.title", messages.Category(category.Category))
	c.Player.Menus.Open(player.Menu{Title: title, Choices: choices})
}

// openPlayMenu starts a row for each family, wherever in the list its games are.
func openPlayMenu(c *command.Caller) {
	p := c.Player
	var menu layout
	for _, family := range []minigames.Family{minigames.Stage, minigames.Catalog, minigames.Arcade} {
		for _, game := range c.Content.Games {
			if game.Family == family && c.Content.Config.Games.ByID[game.ID].Enabled && canSee(p, game) {
				menu.add(playItem(c, game), func() { Play(p, freePlay(game, store.FreePlay)) })
			}
		}
		menu.newRow()
	}
	for _, extra := range []player.Choice{
		p.CommandItem(0, "emerald", "item.points", "points"),
		p.CommandItem(0, "gold_block", "item.top", "top"),
		p.CommandItem(0, "spyglass", "item.replay", "replay"),
	} {
		menu.add(extra.Item, extra.Do)
	}
	if p.IsBedrock() {
		menu.add(menuItem("painting", c.Say("bedrock.more-games"), c.Say("bedrock.more-games-lore")), nil)
	} else if c.Content.HasArenas() {
		menu.add(viewItem(c), func() {
			chooseView(p, !progress.PrefersBoard(p))
			openPlayMenu(c)
		})
	}
	p.Menus.Open(player.Menu{Title: c.Say("play-menu.title"), Choices: menu.choices})
}

func viewItem(c *command.Caller) protocol.Item {
	if progress.PrefersBoard(c.Player) {
		return menuItem("painting", c.Say("play-menu.on-boards"), c.Say("play-menu.on-boards-lore"))
	}
	return menuItem("leather_boots", c.Say("play-menu.in-arenas"), c.Say("play-menu.in-arenas-lore"))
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
	if game.Family == minigames.Arcade {
		addLore("play-menu.pays", lang.Int("points", games.ByID[game.ID].Points), progress.Currency(c.Env),
			lang.Int("left", progress.PaidWinsLeft(c.Env, profile, game)))
	}
	if games.ByID[game.ID].VIPOnly && !c.Can(room.PlayVIPGames) {
		item.Name = "iron_bars"
		addLore("play-menu.locked")
	}
	return lockedItem(c, item, games.ByID[game.ID].Permission)
}

func openPartnerMenu(c *command.Caller) {
	roster := c.Content.Config.Roster
	var menu layout
	for _, species := range roster.Partners {
		item := menuItem(species.Icon, c.Say("partner-menu.partner", messages.Partner(species.ID)))
		addLore := func(key string, args ...lang.Arg) { item.Lore = append(item.Lore, c.Say(key, args...)) }
		for _, category := range contest.Categories() {
			addLore("partner-menu.stat", messages.Category(category), lang.Int("stat", species.Stats[category.ID]))
		}
		for _, id := range species.Moves {
			move, _ := roster.Move(id)
			addLore("partner-menu.move", messages.Move(move), messages.CategoryID(move.Category))
		}
		if item.Glint = species.ID == progress.Partner(c.Player, roster).ID; item.Glint {
			addLore("partner-menu.yours")
		}
		menu.add(item, func() { choosePartner(c.Player, species.ID) })
	}
	c.Player.Menus.Open(player.Menu{Title: c.Say("partner-menu.title"), Choices: menu.choices})
}
