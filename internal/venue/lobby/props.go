package lobby

import (
	"context"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/you"
)

const (
	leaderboardEvery = 20 * time.Second
	leaderboardLines = 8
)

// addProps puts in the characters, the games' booths and the leaderboard.
func (l *Lobby) addProps() {
	build, props := l.content.Lobby, l.room.Props
	// Each character has the hotbar item that does the same above their sign.
	character := func(kind string, at world.Spot, icon, sign, line string, args ...lang.Arg) {
		props.Add(entity.Creature(kind, at)).Click = l.runOnClick(line)
		props.Add(entity.Sign(at.Moved(0, 0, 2.2), 1.3, message(sign, args...)))
		props.Add(entity.Item(icon, at.Moved(0, 0, 3.8), 1))
	}
	character("villager", build.Host, "nether_star", "lobby.host", "contest")
	if l.content.Config.Games.Enabled {
		goal := "lobby.for-bests"
		if l.content.Config.Progress.Medals {
			goal = "lobby.for-medals"
		}
		character("wandering_trader", build.GamesHost, "slime_ball", "lobby.games-host", "play",
			lang.Nested("goal", goal, ""))
	}
	character("villager", build.Keeper, "book", "lobby.keeper", "you", you.Contents(l.content.Config))
	if build.FriendsHost != nil {
		character("wandering_trader", *build.FriendsHost, "cake", "lobby.friends-host", "party")
	}
	if l.content.Config.Server.Hub != "" {
		character("villager", build.Exit, "compass", "lobby.exit", "hub")
	}
	free := l.content.Config.Games
	for _, game := range l.content.Games {
		if at, hasBooth := l.content.Booth(game); hasBooth && free.Enabled && free.ByID[game.ID].Enabled {
			props.Add(entity.Item(game.Icon, at.Moved(0, 0, 0.6), 0.9))
			props.Add(entity.Sign(at.Moved(0, 0, 1.25), 0.9, message("lobby.booth", messages.Game(game))))
			props.Add(entity.ClickBox(at.Moved(0, 0, -1), 1.3, 2.8, l.runOnClick(entryLine(l.content, game))))
		}
	}
	l.leaderboard = props.Add(entity.Poster(build.Leaderboard.Moved(0, 0, 2), 6, 4, l.leaderboardText))
}

func message(key string, args ...lang.Arg) entity.Words {
	return func(language *lang.Language) text.Text { return language.Say(key, args...) }
}

// runOnClick turns a click on a prop into a command by whoever clicked.
func (l *Lobby) runOnClick(line string) func(*player.Player) {
	return func(clicker *player.Player) {
		for _, p := range l.room.Players() {
			if p.Player == clicker && l.sessions[p] == nil {
				p.RunCommand(line)
			}
		}
	}
}

func (l *Lobby) leaderboardText(language *lang.Language) text.Text {
	lines := []text.Text{language.Say("lobby.leaders")}
	for _, leader := range l.leaders {
		lines = append(lines, language.Say("lobby.leader",
			lang.Int("place", leader.Place), messages.Player(leader.Name), lang.Int("wins", leader.Value)))
	}
	if len(l.leaders) == 0 {
		lines = append(lines, language.Say("lobby.no-leaders"))
	}
	return text.Lines(lines...)
}

// updateLeaderboard asks for the top winners now and then. If the database cannot answer, the old names stay up.
func (l *Lobby) updateLeaderboard(now time.Time) {
	if now.Sub(l.leadersRead) < leaderboardEvery {
		return
	}
	l.leadersRead = now
	_ = queue.Read(l.room.Env.Storage, func(ctx context.Context, s *store.Store) ([]store.Total, error) {
		return s.TopWinners(ctx, store.Page{Limit: leaderboardLines})
	}, func(leaders []store.Total, err error) {
		l.room.Post(func() {
			if err == nil && !slices.Equal(leaders, l.leaders) {
				l.leaders = leaders
				l.room.Props.Rewrite(l.leaderboard)
			}
		})
	})
}
