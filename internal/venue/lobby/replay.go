package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/arena"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// RunTarget is what /replay or /race is asked for: a run by its id, a game, or neither.
type RunTarget struct {
	RunID string
	Game  *minigames.Definition
	// Chart is the words between a game with a song and top.
	Chart []string
}

// loadedReplay is a stored run, ready to watch.
type loadedReplay struct {
	store.RunSummary
	replay minigames.Replay
	song   *sound.Track
	// arena is nil if the run is to be shown on a board.
	arena *content.Arena
}

// ReplayCommand is /replay.
func ReplayCommand() command.Action {
	return command.Do2(GameOrRun(), command.Flag("top"), replay).If(InLobby)
}

// GameOrRun is the argument that gives a RunTarget.
func GameOrRun() command.Arg[RunTarget] {
	return command.Arg[RunTarget]{Usage: "[GAME|RUN]", Parse: parseRunTarget}.Suggesting(command.GameIDs)
}

func parseRunTarget(c *command.Caller, words []string) (RunTarget, []string, bool) {
	if len(words) == 1 && c.Content.Config.Find(words[0]) == nil && len(words[0]) == len(store.NewID()) {
		return RunTarget{RunID: words[0]}, nil, true
	}
	game, rest, ok := command.ParseGame(c, words)
	if last := len(rest) - 1; ok && game.Charted && last > 0 && strings.EqualFold(rest[last], "top") {
		return RunTarget{Game: game, Chart: rest[:last]}, rest[last:], true
	}
	return RunTarget{Game: game}, rest, ok
}

func replay(c *command.Caller, target RunTarget, top bool) {
	own := c.Player.UUID()
	if top {
		progress.WithLeaderboard(c, target.Game, target.Chart, func(board string, all content.Leaderboards) {
			findReplay(c, latestRecord(c, target.Game, board, all))
		})
		return
	}
	findReplay(c, func(ctx context.Context, s *store.Store) (store.StoredRun, error) {
		switch {
		case target.RunID != "":
			return s.Run(ctx, target.RunID)
		case target.Game != nil:
			return s.LastRun(ctx, own, target.Game.ID)
		}
		return s.LastRun(ctx, own, "")
	})
}

// RecordRun asks for the best run of all time on a leaderboard.
func RecordRun(leaderboard string) command.Query[store.StoredRun] {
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

// latestRecord asks for a leaderboard's record. While it has none, one under older rules will do, and the caller is
// told so.
func latestRecord(
	c *command.Caller, game *minigames.Definition, leaderboard string, all content.Leaderboards,
) command.Query[store.StoredRun] {
	return func(ctx context.Context, s *store.Store) (store.StoredRun, error) {
		run, err := RecordRun(leaderboard)(ctx, s)
		if !errors.Is(err, store.ErrNotFound) {
			return run, err
		}
		old, err := progress.PlayedOld(ctx, s, game, all)
		if err != nil || len(old) == 0 {
			return run, cmp.Or(err, store.ErrNotFound)
		}
		if run, err = RecordRun(old[0].Key)(ctx, s); err == nil {
			c.Tell("replay.old-record")
		}
		return run, err
	}
}

// findReplay looks a run up, loads it and shows it to the caller. Any goroutine may call it.
func findReplay(c *command.Caller, find command.Query[store.StoredRun]) {
	p := c.Player
	var mayWatch bool
	check := func(ctx context.Context, s *store.Store) (stored store.StoredRun, err error) {
		if stored, err = find(ctx, s); err == nil {
			mayWatch, err = s.MayWatch(ctx, stored.RunSummary, p.UUID(), time.Now())
		}
		return stored, err
	}
	command.Lookup(c, c.Say("replay.none"), check, func(stored store.StoredRun) {
		if !mayWatch {
			c.Tell("daily.no-peeking")
			return
		}
		if stored.PlayerID != p.UUID() && MayGiveAwayAnswers(c.Directory, stored.RunSummary) {
			c.Tell("replay.too-soon")
			return
		}
		view := progress.OwnView(p)
		room.Load(p.Env, p.PostInRoom, func(library *music.Library) (loadedReplay, error) {
			return loadReplay(library, c.Content, stored, view, 1)
		}, func(loaded loadedReplay, err error) {
			if err != nil {
				p.Tell("replay.gone")
				return
			}
			watchReplay(p, loaded)
		})
	})
}

// MayGiveAwayAnswers reports whether others with the same seed may still be playing: in a contest on this server,
// or, for a few minutes, on another of the network.
func MayGiveAwayAnswers(dir *directory.Directory, run store.RunSummary) bool {
	const usualLongestGame = 5 * time.Minute
	playing := func(listing directory.Listing) bool { return listing.Phase == contest.Minigame }
	return run.Kind == store.ContestRun &&
		(time.Since(run.Finished) < usualLongestGame || slices.ContainsFunc(dir.Matches(run.Player), playing))
}

// loadReplay gives the song only if that still fits the chart that was played. It gives the arena of a run that may
// have been played in one, unless the watcher's own view decides.
func loadReplay(
	library *music.Library, snapshot *content.Snapshot, stored store.StoredRun, view config.View,
	plots int, versions ...*protocol.Version,
) (loadedReplay, error) {
	replay, err := minigames.DecodeReplay(stored.Replay, stored.Material)
	loaded, game := loadedReplay{RunSummary: stored.RunSummary, replay: replay}, snapshot.Games.Find(replay.Game)
	if err != nil || game == nil {
		return loaded, err
	}
	sameTime := func(a, b minigames.Note) bool { return a.At == b.At }
	if prepared, err := content.Prepare(library, game, replay.Setup); err == nil && (prepared.Holds(stored.Board) ||
		stored.Kind == store.DailyRun && slices.EqualFunc(prepared.Setup.Chart, replay.Setup.Chart, sameTime)) {
		loaded.song, loaded.replay.Setup.Title = prepared.Song(), prepared.Setup.Title
	} else {
		loaded.song, loaded.replay.Setup.Title = library.Accompany(replay.Setup), library.Title(replay.Setup)
	}
	onBoard := view == config.BoardView || view == "" && content.PlayedOnBoard(game, stored.Board)
	if onBoard || game.Arena == nil || replay.Setup.Rules != game.Rules {
		return loaded, nil
	}
	prepared, err := snapshot.WithArena(content.Prepared{Game: game, Setup: replay.Setup}, plots, versions...)
	loaded.arena = prepared.Arena
	return loaded, err
}

func watchReplay(p *room.Player, loaded loadedReplay) {
	l := of(p)
	if l == nil {
		p.Tell("replay.gone")
		return
	}
	if loaded.arena == nil && p.IsBedrock() {
		p.Tell("bedrock.no-replay")
		return
	}
	s, err := l.startReplay(p, loaded)
	if err != nil {
		l.tellStartFailed(p, err, "replay.gone")
		return
	}
	p.Tell("replay.watching",
		messages.Player(loaded.Player), messages.GameID(loaded.Game), lang.Percent("score", loaded.Score))
	s.onAgain = func() { watchReplay(p, loaded) }
	s.Results().Notes = []minigames.Label{minigames.Say("replay-of").WithText("name", loaded.Player)}
}

func (l *Lobby) startReplay(p *room.Player, loaded loadedReplay) (*soloSession, error) {
	const delay = time.Second
	if loaded.arena == nil {
		loaded.replay.Setup.ScrollSpeed = progress.ScrollSpeed(p)
		playback, err := loaded.replay.Play(p.Env.Content().Games)
		if err != nil {
			return nil, err
		}
		return l.startBoard(p, delay, loaded.song, func(options session.Options) *session.Board {
			return session.Replay(p.Player, options, playback)
		}), nil
	}
	in, err := l.room.OpenArena(loaded.arena, l.goAfter(delay))
	if err != nil {
		return nil, err
	}
	entrant, plot := arena.Entrant{Name: loaded.Player, Skin: loaded.skin(p)}, in.Plots()[0]
	if err := plot.PlayBack(entrant, loaded.replay); err != nil {
		return nil, err
	}
	return l.startArena(p, in, loaded.song, func(options session.Options) session.Session {
		return session.WatchInArena(p.Player, options, in, plot)
	}), nil
}

// skin is the watcher's own in their own run. Others have the default one that their UUID picks.
func (r loadedReplay) skin(watcher *room.Player) arena.Skin {
	if r.PlayerID == watcher.UUID() {
		return arena.SkinOf(watcher.Player)
	}
	return arena.Skin{UUID: r.PlayerID}
}
