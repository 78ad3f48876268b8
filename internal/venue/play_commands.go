package venue

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/play/board"
	"github.com/contesthall/contesthall/internal/play/calibration"
	station "github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/minigames"
)

// game takes a game from the front of args, by its id, its name of one or more words, or an activity.
// If there is none it tells the caller.
func (c *caller) game(args []string) (game *minigames.Definition, rest []string) {
	const longestName = 3
	for n := min(len(args), longestName); n > 0; n-- {
		if game := c.programme.Config.Find(strings.Join(args[:n], " ")); game != nil {
			return game, args[n:]
		}
	}
	names, meant := c.playNames(), args[0]
	for _, game := range c.programme.Games {
		names = append(names, game.Name)
	}
	for n := 2; n <= min(len(args), longestName); n++ {
		if name, ok := suggest.Nearest(strings.Join(args[:n], " "), names); ok && strings.Count(name, " ") == n-1 {
			meant = strings.Join(args[:n], " ")
		}
	}
	c.unknown("game", meant, names)
	return nil, nil
}

func (c *caller) play(args []string) {
	switch {
	case !c.programme.Config.Games.Enabled:
		c.tell("play.all-off")
	case len(args) == 0:
		if c.guest.inLobby() != nil {
			c.playMenu()
		}
	default:
		game, rest := c.game(args)
		if game == nil {
			return
		}
		kind := store.FreePlay
		if len(rest) > 0 {
			if _, ok := c.choose("choice", rest[0], []string{"practice"}); !ok {
				return
			}
			kind = store.Practice
		}
		c.guest.play(freeOrder(game, kind))
	}
}

func (c *caller) partnerNames() (names []string) {
	for _, species := range c.programme.Config.Roster.Partners {
		names = append(names, species.ID)
	}
	return names
}

func (c *caller) partner(args []string) {
	if len(args) == 0 {
		c.partnerMenu()
	} else if i, ok := c.choose("partner", strings.Join(args, " "), c.partnerNames()); ok {
		c.adopt(c.programme.Config.Roster.Partners[i])
	}
}

func (c *caller) adopt(species contest.Species) {
	g := c.guest
	g.profile.Partner = species.ID
	g.prefer(store.Preferences{Partner: &species.ID})
	g.redress()
	if t := g.theatre(); t != nil && t.competes(g) {
		c.tell("partner-menu.chosen-later", show.Partner(species.ID))
	} else {
		c.tell("partner-menu.chosen", show.Partner(species.ID))
	}
}

func (c *caller) toggleMusic([]string) {
	g := c.guest
	muted := !g.Ears.Muted
	g.Ears.Muted, g.profile.MusicMuted = muted, muted
	g.prefer(store.Preferences{MusicMuted: &muted})
	if t := g.theatre(); t != nil {
		t.equip(g, g.Hotbar.Refresh)
	}
	g.redress()
	if muted {
		c.tell("music.off")
	} else {
		c.tell("music.on")
	}
}

func (c *caller) calibrate(args []string) {
	g := c.guest
	if len(args) == 0 {
		g.calibrate(station.Launch)
	} else if _, ok := c.choose("choice", args[0], []string{"reset"}); ok {
		g.profile.OffsetMS = nil
		g.prefer(store.Preferences{ClearOffset: true})
		c.tell("calibrate.reset")
	}
}

func (g *guest) calibrate(lead time.Duration) {
	l := g.inLobby()
	run, err := calibration.Game().NewRun(minigames.Setup{})
	if l == nil || err != nil {
		return
	}
	l.startSession(g, lead, func(booking station.Booking) *session {
		s := &session{station: station.Play(g.Player, booking, run, 0), again: func() { g.calibrate(station.Countdown) }}
		s.ended = func() {
			found, ok := calibration.Offset(run)
			if !ok {
				g.Tell("calibrate.too-few")
				s.station.Results.Notes = []minigames.Label{minigames.Say("too-few")}
				return
			}
			limit := int(board.MaxOffset.Milliseconds())
			offset := min(max(int(found), -limit), limit)
			g.profile.OffsetMS = &offset
			g.prefer(store.Preferences{OffsetMS: &offset})
			ping, _ := g.RoundTrip()
			g.Tell("calibrate.done", lang.Int("offset", offset), lang.Int("ping", ping.Milliseconds()))
			s.station.Results.Notes = []minigames.Label{minigames.Say("offset").With("offset", offset)}
		}
		return s
	})
}

// recording is a stored run, ready to watch.
type recording struct {
	store.RunSummary
	replay minigames.Replay
	song   *sound.Track
}

func (c *caller) replay(args []string) {
	g, own := c.guest, c.guest.profile.ID
	if g.inLobby() == nil {
		return
	}
	find := func(ctx context.Context, s *store.Store) (store.StoredRun, error) { return s.LastRun(ctx, own, "") }
	if len(args) == 1 && c.programme.Config.Find(args[0]) == nil && len(args[0]) == len(store.NewID()) {
		find = func(ctx context.Context, s *store.Store) (store.StoredRun, error) { return s.Run(ctx, args[0]) }
	} else if len(args) > 0 {
		game, rest := c.game(args)
		if game == nil {
			return
		}
		find = func(ctx context.Context, s *store.Store) (store.StoredRun, error) {
			return s.LastRun(ctx, own, game.ID)
		}
		if len(rest) > 0 {
			if _, ok := c.choose("choice", rest[0], []string{"top"}); !ok {
				return
			}
			find = func(ctx context.Context, s *store.Store) (store.StoredRun, error) { return c.recordRun(ctx, s, game) }
		}
	}
	lookUp(c, c.say("replay.none"), find, func(stored store.StoredRun) {
		if stored.PlayerID != own && c.mayGiveAwayAnswers(stored.RunSummary) {
			c.tell("replay.too-soon")
			return
		}
		r, err := c.recording(stored)
		if err != nil {
			c.tell("replay.gone")
			return
		}
		g.post(func() { g.watchReplay(r) })
	})
}

// mayGiveAwayAnswers reports whether others with the same seed may still be playing: in a contest
// on this server, or, for a few minutes, on another of the network.
func (c *caller) mayGiveAwayAnswers(run store.RunSummary) bool {
	const usualLongestGame = 5 * time.Minute
	return run.Kind == store.ContestRun && (time.Since(run.Finished) < usualLongestGame ||
		slices.ContainsFunc(c.showingsOf([]string{run.Player}), func(s showing) bool { return s.phase == contest.Minigame }))
}

func (c *caller) recordRun(ctx context.Context, s *store.Store, game *minigames.Definition) (store.StoredRun, error) {
	leaders, err := s.Top(ctx, c.freeBoard(game), store.AllTime, time.Now(), store.Page{Limit: 1})
	if err != nil {
		return store.StoredRun{}, err
	}
	if len(leaders) == 0 {
		return store.StoredRun{}, store.ErrNotFound
	}
	return s.Run(ctx, leaders[0].RunID)
}

// freeBoard is a game's leaderboard in free play now. It may read the disk.
func (c *caller) freeBoard(game *minigames.Definition) string {
	if prepared, err := content.Prepare(c.venue.options.Library, game, c.programme.FreeSetup(game)); err == nil {
		return prepared.Board
	}
	return c.programme.FreeBoards[game.ID]
}

// recording has the song only if that still makes the chart that was played. It may read the disk.
func (c *caller) recording(stored store.StoredRun) (recording, error) {
	replay, err := minigames.DecodeReplay(stored.Replay, stored.Material)
	r := recording{RunSummary: stored.RunSummary, replay: replay}
	if game := c.programme.Games.Find(replay.Game); err == nil && game != nil {
		if prepared, err := content.Prepare(c.venue.options.Library, game, replay.Setup); err == nil && prepared.Board == stored.Board {
			r.song = prepared.Song()
		}
	}
	return r, err
}

func (g *guest) watchReplay(r recording) {
	l := g.lobby()
	playback, err := r.replay.Play(g.venue.programme.Load().Games)
	if l == nil || err != nil {
		g.Tell("replay.gone")
		return
	}
	g.Tell("replay.watching", show.Player(r.Player), show.GameID(r.Game), lang.Percent("score", r.Score))
	l.startSession(g, time.Second, func(booking station.Booking) *session {
		booking.Song = r.song
		s := &session{station: station.Watch(g.Player, booking, playback), again: func() { g.watchReplay(r) }}
		s.station.Results.Notes = []minigames.Label{minigames.Say("replay-of").WithText("name", r.Player)}
		return s
	})
}
