package lobby

import (
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/jukebox"
	"github.com/contesthall/contesthall/internal/venue/match"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/minigames"
)

// SongsCommand is /songs. Its first word may be the id of a game with songs. In a contest it opens the song vote.
func SongsCommand() command.Action {
	return command.Do1(command.Words("[SEARCH]"), func(c *command.Caller, words []string) {
		if m := match.Of(c.Player); m != nil && m.OpenSongVote(c.Player) {
			return
		}
		game := c.Content.SongGame()
		if len(words) > 0 {
			if named := c.Content.Games.Find(words[0]); named != nil && named.Charted && named != game {
				game, words = named, words[1:]
			}
		}
		if game == nil {
			c.Tell("jukebox.none")
		} else if j, ok := jukeboxFor(c, game); ok {
			j.Open(words)
		}
	})
}

// jukeboxFor tells the caller why not, if they may not play the game now.
func jukeboxFor(c *command.Caller, game *minigames.Definition) (jukebox.Jukebox, bool) {
	p := c.Player
	l := require(p)
	return jukebox.Jukebox{
		Caller: c, Game: game, Stop: func() { l.endSession(p) },
		Play: func(pick music.Pick, practice bool) { Play(p, pickedPlay(game, pick, practice)) },
	}, l != nil && mayPlay(p, GameRequest{Game: game, Kind: store.Practice})
}

func pickedPlay(game *minigames.Definition, pick music.Pick, practice bool) GameRequest {
	request := freePlay(game, store.FreePlay)
	if practice {
		request.Kind = store.Practice
	}
	request.pick, request.Setup = pick, func(snapshot *content.Snapshot, library *music.Library) minigames.Setup {
		return library.Apply(snapshot.FreeSetup(game), pick)
	}
	return request
}

// entryLine is the command that a game's booth and its item in the menu run.
func entryLine(snapshot *content.Snapshot, game *minigames.Definition) string {
	if game.Charted {
		return progress.SongsLine(snapshot, game)[1:]
	}
	return "play " + game.ID
}
