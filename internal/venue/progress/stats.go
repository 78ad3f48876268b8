package progress

import (
	"cmp"
	"context"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/minigames"
)

// StatsCommand is /stats.
func StatsCommand() command.Action {
	return command.Do1(command.Word("[PLAYER]").Suggesting(command.PlayerNames), stats)
}

func stats(c *command.Caller, who string) {
	view := OwnView(c.Player)
	if who == "" && c.Player != nil {
		who = c.Player.ID
	}
	who = cmp.Or(who, c.Name)
	command.Lookup(c, c.NoSuchPlayer(who), func(ctx context.Context, s *store.Store) (store.Profile, error) {
		found, err := s.Find(ctx, who)
		if err != nil {
			return store.Profile{}, err
		}
		return s.Profile(ctx, found.ID, time.Now())
	}, func(profile store.Profile) { showStats(c, &profile, view) })
}

func showStats(c *command.Caller, profile *store.Profile, view config.View) {
	plays := 0
	for _, board := range profile.Boards {
		plays += board.Plays
	}
	c.Tell("stats.heading", messages.Player(profile.Name))
	c.Tell("stats.summary", lang.Int("entered", profile.ContestsEntered), lang.Int("won", profile.ContestsWon),
		lang.Int("plays", plays), lang.Int("balance", profile.Balance), Currency(c.Env))
	var ribbons, achievements, bests []text.Text
	for _, ribbon := range profile.Ribbons {
		ribbons = append(ribbons, c.Say("stats.ribbon",
			messages.CategoryID(ribbon.Category), messages.Rank(ribbon.Rank), lang.Int("count", ribbon.Count)))
	}
	for _, achievement := range profile.Achievements {
		achievements = append(achievements, c.Say("stats.achievement", achievementName(achievement)))
	}
	for _, game := range c.Content.Games {
		bests = append(bests, bestsIn(c, profile, game, c.Content.FreeView(game, view))...)
	}
	tellList(c, "stats.ribbons", ribbons)
	tellList(c, "stats.achievements", achievements)
	tellList(c, "stats.bests", bests)
	if c.Player != nil {
		c.Reply(text.Join(c.Button("/points", "button.points"), c.Button("/top", "button.top")))
	}
}

// bestsIn lists a player's best on each of a game's leaderboards, and says which is not the caller's own.
func bestsIn(c *command.Caller, profile *store.Profile, game *minigames.Definition, own config.View) []text.Text {
	var bests []text.Text
	for _, board := range c.Content.FreeBoards[game.ID] {
		if best := profile.Boards[board.Key].Best; best.RunID != "" {
			if board.Ranks(own) {
				board.View = ""
			}
			line := c.Say("stats.best", messages.Game(game), lang.Percent("score", best.Score))
			bests = append(bests, text.Join(line, markOf(c, board)))
		}
	}
	return bests
}

// tellList replies with a message whose {list} is the items, with commas between them.
func tellList(c *command.Caller, key string, items []text.Text) {
	list := c.Say("list.none")
	for i, item := range items {
		if i == 0 {
			list = item
		} else {
			list = text.Join(list, text.Plain(", "), item)
		}
	}
	c.Tell(key, lang.Rich("list", list))
}
