// Package ghosts is /race, with which a player chooses a stored run to race against.
package ghosts

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/minigames"
)

// The words for the caller's own best and for the record.
const ownWord, recordWord = "me", "top"

// RaceCommand is /race.
func RaceCommand() command.Action {
	words := command.SongAnd("[me|top|PLAYER] [SONG] [DIFFICULTY] [short|whole]", ownWord, recordWord)
	ofSongs := words.Suggest
	words.Suggest = func(c *command.Caller, before []string) []string {
		return slices.Concat(ofSongs(c, before), command.PlayerNames(c))
	}
	return command.Do2(lobby.GameOrRun(), words, raceTyped).If(ghostsAreOn).If(lobby.InLobby)
}

func ghostsAreOn(c *command.Caller) bool {
	on := progress.MayRace(c.Player)
	if !on {
		c.Tell("race.off")
	}
	return on
}

func raceTyped(c *command.Caller, target lobby.RunTarget, words []string) {
	switch game := target.Game; {
	case target.RunID != "":
		race(c, c.Say("race.none"), runWithID(target.RunID), false)
	case game == nil:
		openGames(c)
	case len(words) == 0:
		onBoard(c, game, nil, openGhosts)
	default:
		raceNamed(c, game, append(words, target.Chart...))
	}
}

// raceNamed takes the first word for whose ghost to race. If it names nobody, it may start the name of a song.
func raceNamed(c *command.Caller, game *minigames.Definition, words []string) {
	who, _ := suggest.Exact(words[0], []string{ownWord, recordWord})
	raceBest := func(player store.Player) {
		onBoard(c, game, words[1:], func(c *command.Caller, board leaderboard) { board.raceBest(c, player) })
	}
	switch who {
	case recordWord:
		onBoard(c, game, words[1:], func(c *command.Caller, board leaderboard) {
			race(c, board.nobody(c), lobby.RecordRun(board.key), false)
		})
	case ownWord:
		raceBest(store.Player{ID: c.Player.UUID(), Name: c.Name})
	default:
		command.Lookup(c, c.NoSuchPlayer(words[0]), func(ctx context.Context, s *store.Store) (store.Player, error) {
			player, err := s.Find(ctx, words[0])
			if game.Charted && errors.Is(err, store.ErrNotFound) {
				return store.Player{}, nil
			}
			return player, err
		}, func(player store.Player) {
			c.Player.PostInRoom(func() {
				if player == (store.Player{}) {
					onBoard(c, game, words, openGhosts)
				} else {
					raceBest(player)
				}
			})
		})
	}
}

// leaderboard is where free play of a game, with a song's chart if it has one, is ranked for the caller.
type leaderboard struct {
	game *minigames.Definition
	key  string
	// chart is the words that named it.
	chart []string
	// all adds the other view's, and those of older rules.
	all content.Leaderboards
}

// onBoard finds the leaderboard that some words name, and calls use on the goroutine of the caller's room.
func onBoard(c *command.Caller, game *minigames.Definition, words []string, use func(*command.Caller, leaderboard)) {
	if !game.Charted {
		words = nil
	}
	progress.WithLeaderboard(c, game, words, func(key string, all content.Leaderboards) {
		c.Player.PostInRoom(func() { use(c, leaderboard{game: game, key: key, chart: words, all: all}) })
	})
}

func (b leaderboard) playButton(c *command.Caller) text.Text {
	return c.Button(strings.Join(slices.Concat([]string{"/play", b.game.ID}, b.chart), " "), "button.make-ghost")
}

func (b leaderboard) nobody(c *command.Caller) text.Text {
	return text.Join(c.Say("race.nobody", messages.Game(b.game)), b.playButton(c))
}

// raceBest races whatever is a player's best at the time, so that another go follows a new best. If they have
// none on the leaderboard, one from the other view or from older rules will do.
func (b leaderboard) raceBest(c *command.Caller, player store.Player) {
	missing := c.Say("race.no-best", messages.Player(player.Name), messages.Game(b.game))
	race(c, text.Join(missing, b.playButton(c)), func(ctx context.Context, s *store.Store) (store.StoredRun, error) {
		for _, board := range slices.Concat(content.Leaderboards{{Key: b.key}}, b.all) {
			if bests, err := s.BestsOf(ctx, board.Key, time.Now(), player.ID); err != nil {
				return store.StoredRun{}, err
			} else if len(bests) > 0 {
				return s.Run(ctx, bests[0].RunID)
			}
		}
		return store.StoredRun{}, store.ErrNotFound
	}, false)
}
