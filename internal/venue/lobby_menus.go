package venue

import (
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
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

// contestMenu offers a quick start, each hall's categories, and the contests that are on.
func (c *caller) contestMenu([]string) {
	const mostShowings = 4 * player.Row
	g := c.guest
	if t := g.theatre(); t != nil && t.competes(g) && t.offerMenu(g) {
		return
	}
	menu := layout{next: player.Row / 2}
	menu.add(protocol.Item{Name: "nether_star", Title: c.say("contest-menu.quick"), Lore: []text.Text{c.say("contest-menu.quick-lore")}}, func() { g.caller().join(nil) })
	for i := range c.programme.Config.Halls {
		hall := &c.programme.Config.Halls[i]
		menu.newRow()
		menu.add(protocol.Item{Name: "bell", Title: c.say("contest-menu.hall", show.Hall(hall)), Lore: []text.Text{c.say("contest-menu.hall-lore")}},
			func() { g.caller().join([]string{hall.ID}) })
		for _, category := range hall.Categories {
			menu.add(c.categoryItem(hall, category), func() { c.chooseRank(hall, category) })
		}
	}
	menu.newRow()
	showings := c.venue.desk.showings()
	for _, s := range showings[:min(len(showings), mostShowings)] {
		item := protocol.Item{Name: "ender_eye", Title: c.say("contest-menu.watch", s.names()...), Lore: []text.Text{c.say("contest-menu.showing", s.details()...)}}
		if s.hasPlace {
			item.Name, item.Title = "emerald", c.say("contest-menu.join", s.names()...)
			menu.add(item, func() { g.enterContest(s.wish) })
		} else {
			menu.add(item, func() { g.spectate(s.room) })
		}
	}
	g.Menus.Open(player.Menu{Title: c.say("contest-menu.title"), Choices: menu.choices})
}

func (c *caller) categoryItem(hall *config.Hall, category config.Category) protocol.Item {
	game := c.say("selection." + string(hall.Rules.Selection))
	if hall.Rules.Selection == contest.CategoryBased {
		game = c.say("selection.category_based", show.GameID(hall.Rules.MappedGame(category.Category)))
	}
	return protocol.Item{Name: category.Colour + "_banner", Title: c.say("contest-menu.category", show.Category(category.Category)), Lore: []text.Text{
		c.say("contest-menu.in-hall", show.Hall(hall)), game,
		c.say("contest-menu.rank", show.Rank(c.guest.highestRank(category.ID).String())), c.say("menu.click-to-enter"),
	}}
}

// chooseRank asks only someone who has a choice.
func (c *caller) chooseRank(hall *config.Hall, category config.Category) {
	g := c.guest
	highest := g.highestRank(category.ID)
	if highest == contest.Normal {
		g.enterContest(wish{hall.ID, category.ID, highest})
		return
	}
	var choices []player.Choice
	for i, medal := range []string{"copper_ingot", "iron_ingot", "gold_ingot", "diamond"} {
		rank := contest.Rank(i)
		item := protocol.Item{Name: medal, Glint: rank == highest, Title: c.say("rank-menu.rank", show.Rank(rank.String())), Lore: []text.Text{c.say("menu.click-to-enter")}}
		if rank > highest {
			item.Name, item.Lore = "iron_bars", []text.Text{c.say("rank-menu.locked")}
		}
		choices = append(choices, player.Choice{Slot: show.Spread(i, 4) - player.Row, Item: item, Do: func() { g.enterContest(wish{hall.ID, category.ID, rank}) }})
	}
	g.Menus.Open(player.Menu{Title: c.say("rank-menu.title", show.Category(category.Category)), Choices: choices})
}

func (c *caller) playMenu() {
	g := c.guest
	var menu layout
	var family minigames.Family
	for _, game := range c.programme.Games {
		if !c.programme.Config.Games.ByID[game.ID].Enabled {
			continue
		}
		if game.Family != family {
			family = game.Family
			menu.newRow()
		}
		menu.add(c.playItem(game), func() { g.play(freeOrder(game, store.FreePlay)) })
	}
	menu.newRow()
	for _, extra := range []struct{ item, key, line string }{{"emerald", "item.points", "points"}, {"gold_block", "item.top", "top"}, {"spyglass", "item.replay", "replay"}} {
		tool := g.tool(0, extra.item, extra.key, extra.line)
		menu.add(tool.Item, tool.Do)
	}
	g.Menus.Open(player.Menu{Title: c.say("play-menu.title"), Choices: menu.choices})
}

func (c *caller) playItem(game *minigames.Definition) protocol.Item {
	g, rules, item := c.guest, c.programme.Config.Games.ByID[game.ID], show.GameItem(c.language, game)
	if best := g.profile.Boards[c.programme.FreeBoards[game.ID]].Best; best.RunID != "" {
		item.Glint = best.Score == 1
		item.Lore = append(item.Lore, c.say("play-menu.best", lang.Percent("score", best.Score), lang.Int("points", best.Points)))
	} else {
		item.Lore = append(item.Lore, c.say("play-menu.no-best"))
	}
	if game.Family == minigames.Arcade {
		left := max(rules.DailyWins-g.profile.PaidWinsOn(game.ID, time.Now()), 0)
		item.Lore = append(item.Lore, c.say("play-menu.pays", lang.Int("points", rules.Points), c.venue.currency(), lang.Int("left", left)))
	}
	if rules.VIPOnly && !g.isVIP() {
		item.Name, item.Lore = "iron_bars", append(item.Lore, c.say("play-menu.locked"))
	}
	return item
}

func (c *caller) partnerMenu() {
	roster := c.programme.Config.Roster
	var menu layout
	for _, species := range roster.Partners {
		item := protocol.Item{Name: species.Icon, Title: c.say("partner-menu.partner", show.Partner(species.ID))}
		for _, category := range contest.Categories() {
			item.Lore = append(item.Lore, c.say("partner-menu.stat", show.Category(category), lang.Int("stat", species.Stats[category.ID])))
		}
		for _, id := range species.Moves {
			move, _ := roster.Move(id)
			item.Lore = append(item.Lore, c.say("partner-menu.move", show.Move(move), show.CategoryID(move.Category)))
		}
		if item.Glint = species.ID == c.guest.partner(roster).ID; item.Glint {
			item.Lore = append(item.Lore, c.say("partner-menu.yours"))
		}
		menu.add(item, func() { c.adopt(species) })
	}
	c.guest.Menus.Open(player.Menu{Title: c.say("partner-menu.title"), Choices: menu.choices})
}
