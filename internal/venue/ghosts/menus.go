package ghosts

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// mostAsked is how many of the players in the lobby are looked for on the leaderboard.
const mostAsked = 4 * player.Row

func openGames(c *command.Caller) {
	var menu player.Layout
	for _, game := range c.Content.Games {
		if rules := c.Content.Config.Games.ByID[game.ID]; c.Player.IsOffered(game) {
			item := c.LockedItem(show.GameItem(c.Language, game), rules.Permission)
			menu.Add(item, c.Player.Runs("race "+game.ID))
		}
	}
	lobby.EndSession(c.Player)
	c.Player.OpenSubmenu(c.Say("race.games-title"), menu.Choices, c.Player.Runs("play"))
}

// nearby lists the caller, their party, and then the others in their lobby.
func nearby(c *command.Caller) (ids []uuid.UUID) {
	players := []*room.Player{c.Player}
	for _, id := range c.Env.Parties.Members(c.Player) {
		players = append(players, c.Directory.Find(id))
	}
	for _, p := range append(players, c.Player.Room().Players()...) {
		if p != nil && !slices.Contains(ids, p.UUID()) && len(ids) < mostAsked {
			ids = append(ids, p.UUID())
		}
	}
	return ids
}

// choices are the best runs of the players nearby, and the first on the leaderboard.
type choices struct{ nearby, top []store.Leader }

func openGhosts(c *command.Caller, board leaderboard) {
	p, ids := c.Player, nearby(c)
	command.Lookup(c, nil, func(ctx context.Context, s *store.Store) (found choices, err error) {
		if found.nearby, err = s.BestsOf(ctx, board.key, time.Now(), ids...); err == nil {
			found.top, err = s.Top(ctx, board.key, store.AllTime, time.Now(), store.Page{Limit: player.Row})
		}
		return found, err
	}, func(found choices) {
		p.PostInRoom(func() {
			if len(found.top) == 0 {
				c.Reply(board.nobody(c))
			} else if lobby.InLobby(c) {
				lobby.EndSession(p)
				showGhosts(c, board, found)
			}
		})
	})
}

// showGhosts has the leaders in its first row, and the caller and those nearby below.
func showGhosts(c *command.Caller, board leaderboard, found choices) {
	var menu player.Layout
	for _, row := range [][]store.Leader{found.top, found.nearby} {
		for _, best := range row {
			icon, key := "player_head", "race.menu-friend"
			switch {
			case best.Place == 1:
				icon, key = "gold_block", "race.menu-record"
			case best.Place > 1:
				icon, key = "skeleton_skull", "race.menu-place"
			case best.ID == c.Player.UUID():
				icon, key = "nether_star", "race.menu-own"
			}
			menu.Add(player.Item(icon, c.Say(key, messages.Player(best.Name), lang.Int("place", best.Place)),
				c.Say("race.menu-lore", lang.Percent("score", best.Score), lang.Int("points", best.Points)),
			), func() { board.raceBest(c, best.Player) })
		}
		menu.NewRow()
	}
	title := c.Say("race.ghosts-title", messages.Game(board.game))
	c.Player.OpenSubmenu(title, menu.Choices, c.Player.Runs("race"))
}
