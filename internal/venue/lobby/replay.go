package lobby

import (
	"context"
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// replayTarget is what /replay is asked for: a run by its id, a game, or with neither the caller's last run.
type replayTarget struct {
	runID string
	game  *minigames.Definition
}

// loadedReplay is a stored run, ready to watch.
type loadedReplay struct {
	store.RunSummary
	replay minigames.Replay
	song   *sound.Track
}

// ReplayCommand is /replay.
func ReplayCommand() command.Action {
	target := command.Arg[replayTarget]{Usage: "[GAME|RUN]", Parse: parseReplayTarget}
	return command.Do2(target.Suggesting(command.GameIDs), command.Flag("top"), replay).If(inLobby)
}

func parseReplayTarget(c *command.Caller, words []string) (replayTarget, []string, bool) {
	if len(words) == 1 && c.Content.Config.Find(words[0]) == nil && len(words[0]) == len(store.NewID()) {
		return replayTarget{runID: words[0]}, nil, true
	}
	game, rest, ok := command.ParseGame(c, words)
	return replayTarget{game: game}, rest, ok
}

func replay(c *command.Caller, target replayTarget, top bool) {
	own := c.Player.UUID()
	if top {
		progress.WithLeaderboard(c, target.game, func(leaderboard string) { findReplay(c, recordRun(leaderboard)) })
		return
	}
	findReplay(c, func(ctx context.Context, s *store.Store) (store.StoredRun, error) {
		switch {
		case target.runID != "":
			return s.Run(ctx, target.runID)
		case target.game != nil:
			return s.LastRun(ctx, own, target.game.ID)
		}
		return s.LastRun(ctx, own, "")
	})
}

// recordRun asks for the best run of all time on a leaderboard.
func recordRun(leaderboard string) command.Query[store.StoredRun] {
	return func(ctx context.Context, s *store.Store) (store.StoredRun, error) {
		leaders, err := s.Top(ctx, leaderboard, store.AllTime, time.Now(), store.Page{Limit: 1})
		if err != nil {
			return store.StoredRun{}, err
		}
		if len(leaders) == 0 {
			return store.StoredRun{}, store.ErrNotFound
		}
		return s.Run(ctx, leaders[0].RunID)
	}
}

// findReplay looks a run up, loads it and shows it to the caller. Any goroutine may call it.
func findReplay(c *command.Caller, find command.Query[store.StoredRun]) {
	p := c.Player
	command.Lookup(c, c.Say("replay.none"), find, func(stored store.StoredRun) {
		if stored.PlayerID != p.UUID() && mayGiveAwayAnswers(c.Directory, stored.RunSummary) {
			c.Tell("replay.too-soon")
			return
		}
		room.Load(p.Env, p.PostInRoom, func(library *music.Library) (loadedReplay, error) {
			return loadReplay(library, c.Content.Games, stored)
		}, func(loaded loadedReplay, err error) {
			if err != nil {
				p.Tell("replay.gone")
				return
			}
			watchReplay(p, loaded)
		})
	})
}

// mayGiveAwayAnswers reports whether others with the same seed may still be playing: in a contest on this server,
// or, for a few minutes, on another of the network.
func mayGiveAwayAnswers(dir *directory.Directory, run store.RunSummary) bool {
	const usualLongestGame = 5 * time.Minute
	playing := func(listing directory.Listing) bool { return listing.Phase == contest.Minigame }
	return run.Kind == store.ContestRun &&
		(time.Since(run.Finished) < usualLongestGame || slices.ContainsFunc(dir.Matches(run.Player), playing))
}

// loadReplay gives the song only if that still makes the chart that was played.
func loadReplay(library *music.Library, games minigames.List, stored store.StoredRun) (loadedReplay, error) {
	replay, err := minigames.DecodeReplay(stored.Replay, stored.Material)
	loaded := loadedReplay{RunSummary: stored.RunSummary, replay: replay}
	if game := games.Find(replay.Game); err == nil && game != nil {
		if prepared, err := content.Prepare(library, game, replay.Setup); err == nil && prepared.Board == stored.Board {
			loaded.song = prepared.Song()
		}
	}
	return loaded, err
}

func watchReplay(p *room.Player, loaded loadedReplay) {
	l := of(p)
	if l == nil {
		p.Tell("replay.gone")
		return
	}
	playback, err := loaded.replay.Play(p.Env.Content().Games)
	if err != nil {
		l.tellStartFailed(p, err, "replay.gone")
		return
	}
	p.Tell("replay.watching",
		messages.Player(loaded.Player), messages.GameID(loaded.Game), lang.Percent("score", loaded.Score))
	s := l.startSession(p, time.Second, loaded.song, func(options session.Options) session.Session {
		return session.Replay(p.Player, options, playback)
	})
	s.onAgain = func() { watchReplay(p, loaded) }
	s.Results().Notes = []minigames.Label{minigames.Say("replay-of").WithText("name", loaded.Player)}
}
