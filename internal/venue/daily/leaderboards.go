package daily

import (
	"context"
	"slices"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

const topLines = 10

// Leaderboard ranks one of a day's challenges.
type Leaderboard struct {
	// Daily has no Setup.
	store.Daily
	Definition *minigames.Definition
	// View is empty unless the game ranks its arena and its board apart.
	View    config.View
	Leaders []store.Leader
}

// Leaderboards reads the same page of each of a day's, for the games that this server has.
func Leaderboards(
	ctx context.Context, s *store.Store, games minigames.List, day store.Day, page store.Page,
) (all []Leaderboard, _ error) {
	dailies, err := s.Dailies(ctx, day, day)
	for _, d := range dailies {
		game := games.Find(d.Game)
		if d.Setup = ""; game == nil {
			continue
		}
		for _, board := range content.InEachView(game, d.Board()) {
			leaders, err := s.DailyLeaders(ctx, day, board.Key, time.Now(), page)
			if err != nil {
				return nil, err
			}
			all = append(all, Leaderboard{d, game, board.View, leaders})
		}
	}
	return all, err
}

// TopCommand is /daily top.
func TopCommand() command.Action {
	return command.Do1(command.Flag("yesterday"), func(c *command.Caller, yesterday bool) {
		day, heading, empty := c.Env.Storage.Calendar().DayOf(time.Now()), "daily.heading", "daily.heading-empty"
		if yesterday {
			day, heading, empty = day-1, "daily.heading-yesterday", "daily.heading-yesterday-empty"
		}
		command.Lookup(c, nil, func(ctx context.Context, s *store.Store) ([]Leaderboard, error) {
			return Leaderboards(ctx, s, c.Content.Games, day, store.Page{Limit: store.MaxPage})
		}, func(boards []Leaderboard) {
			boards = slices.DeleteFunc(boards, func(b Leaderboard) bool { return len(b.Leaders) == 0 })
			for _, board := range boards {
				showTop(c, heading, board)
			}
			if len(boards) == 0 {
				c.Tell(empty)
			}
		})
	}).If(isOn)
}

// showTop adds the caller's own line if it is further down.
func showTop(c *command.Caller, key string, board Leaderboard) {
	heading := c.Say(key, name(c.Language, board.Daily))
	if board.View != "" {
		heading = text.Join(heading, c.Say("ranked.mark", lang.Nested("which", "ranked."+string(board.View), "")))
	}
	c.Reply(heading)
	for _, leader := range board.Leaders {
		if leader.Place <= topLines || c.Player != nil && leader.ID == c.Player.UUID() {
			c.Reply(progress.LeaderLine(c, board.Definition, leader))
		}
	}
}

func topButton(p *room.Player) text.Text { return p.Button("/daily top", "button.leaderboard") }
