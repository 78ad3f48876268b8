package progress

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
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
	command.Lookup(c, c.NoSuchPlayer(who), func(ctx context.Context, s *store.Store) (playerStats, error) {
		return readStats(ctx, s, who)
	}, func(found playerStats) { showStats(c, &found, view) })
}

type playerStats struct {
	profile     store.Profile
	rating      int
	duels, cups store.SeriesCount
}

func readStats(ctx context.Context, s *store.Store, who string) (stats playerStats, err error) {
	found, err := s.Find(ctx, who)
	if err != nil {
		return stats, err
	}
	profile, profileErr := s.Profile(ctx, found.ID, time.Now())
	ratings, ratingErr := s.Ratings(ctx, []uuid.UUID{found.ID})
	duels, duelsErr := s.CountSeries(ctx, found.ID, store.Duel)
	cups, cupsErr := s.CountSeries(ctx, found.ID, store.Cup)
	return playerStats{profile, ratings[found.ID], duels, cups}, cmp.Or(profileErr, ratingErr, duelsErr, cupsErr)
}

func showStats(c *command.Caller, stats *playerStats, view config.View) {
	profile, plays := &stats.profile, 0
	for _, board := range profile.Boards {
		plays += board.Plays
	}
	c.Tell("stats.heading", messages.Player(profile.Name))
	c.Tell("stats.summary", lang.Int("entered", profile.ContestsEntered), lang.Int("won", profile.ContestsWon),
		lang.Int("plays", plays), lang.Int("balance", profile.Balance), Currency(c.Env))
	if stats.duels.Played+stats.cups.Played > 0 {
		c.Tell("stats.series", lang.Int("rating", stats.rating),
			lang.Int("duels", stats.duels.Played), lang.Int("duels-won", stats.duels.Won),
			lang.Int("cups", stats.cups.Played), lang.Int("cups-won", stats.cups.Won))
	}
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
		if best := bestOn(profile, game, board); best.RunID != "" {
			if board.Ranks(own) {
				board.View = ""
			}
			line := c.Say("stats.best", messages.Game(game), lang.Percent("score", best.Score))
			bests = append(bests, text.Join(line, markOf(c, board)))
		}
	}
	return bests
}

func bestOn(profile *store.Profile, game *minigames.Definition, board content.Leaderboard) store.Best {
	best := profile.Boards[board.Key].Best
	if best.RunID != "" || board.Label == nil {
		return best
	}
	for _, played := range profile.Boards {
		if played.Game == game.ID && played.Label == *board.Label && played.Best.Score > best.Score {
			best = played.Best
		}
	}
	return best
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
