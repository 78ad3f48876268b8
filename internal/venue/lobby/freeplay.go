package lobby

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/jukebox"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// GameRequest asks for a game in the lobby.
type GameRequest struct {
	Game *minigames.Definition
	Kind store.RunKind
	// Setup gives the game's setup, without its seed. It runs in the background, so it may read the songs.
	Setup func(*content.Snapshot, *music.Library) minigames.Setup
	// Seed, if set, replaces a random one.
	Seed *uint32

	// repeated is set for another go, which skips the explainer.
	repeated bool
	// pick is the chart that the player chose.
	pick music.Pick
	// race is set if a ghost plays too. Loading it settles the Kind and the Seed.
	race *race
}

func freePlay(game *minigames.Definition, kind store.RunKind) GameRequest {
	setup := func(snapshot *content.Snapshot, _ *music.Library) minigames.Setup { return snapshot.FreeSetup(game) }
	return GameRequest{Game: game, Kind: kind, Setup: setup}
}

// PlayCommand is /play. Its menu has the games, and under them up to four entries.
func PlayCommand(entries []command.Entry) command.Action {
	names := func(c *command.Caller) []string { return c.Content.PlayNames() }
	options := command.SongAnd("[SONG] [DIFFICULTY] [short|whole] [practice]", jukebox.PracticeWord)
	return command.Do2(command.Game("[GAME]").Suggesting(names), options,
		func(c *command.Caller, game *minigames.Definition, words []string) {
			if game != nil {
				play(c, game, words)
			} else if InLobby(c) {
				openPlayMenu(c, entries)
			}
		}).If(freePlayIsOn)
}

func freePlayIsOn(c *command.Caller) bool {
	if !c.Content.Config.Games.Enabled {
		c.Tell("play.all-off")
	}
	return c.Content.Config.Games.Enabled
}

func play(c *command.Caller, game *minigames.Definition, words []string) {
	switch {
	case len(words) > 0 && game.Charted:
		if j, ok := jukeboxFor(c, game); ok {
			j.PlayTyped(words)
		}
	case len(words) > 0:
		if _, ok := c.Choose("choice", words[0], []string{jukebox.PracticeWord}); ok {
			Play(c.Player, freePlay(game, store.Practice))
		}
	default:
		Play(c.Player, freePlay(game, store.FreePlay))
	}
}

// Play loads a game and then starts it, unless the player has moved on by then. If they may not play it, it tells
// them why.
func Play(p *room.Player, request GameRequest) {
	l := require(p)
	if l == nil || !mayPlay(p, request) {
		return
	}
	l.loading[p] = &request
	current, version := p.Env.Content(), p.Version()
	ownView := progress.OwnView(p)
	inArena := current.FreeView(request.Game, ownView) == config.ArenaView
	room.Load(p.Env, p.PostInRoom, func(library *music.Library) (content.Prepared, error) {
		if request.race != nil {
			return request.race.load(library, current, ownView, version)
		}
		prepared, err := content.Prepare(library, request.Game, request.Setup(current, library))
		if err != nil || !inArena {
			return prepared, err
		}
		return current.WithArena(prepared.InArena(), 1, version)
	}, func(prepared content.Prepared, err error) {
		if of(p) != l || l.loading[p] != &request {
			return
		}
		delete(l.loading, p)
		if err == nil && request.race != nil {
			err = l.startRace(p, request, prepared, &current.Config.Games)
		} else if err == nil {
			err = l.startGame(p, request, prepared, &current.Config.Games)
		}
		if err != nil {
			l.tellStartFailed(p, err, "play.failed")
		}
	})
}

// mayPlay tells the player why not, if they may not.
func mayPlay(p *room.Player, request GameRequest) bool {
	games, game := &p.Env.Content().Config.Games, request.Game
	rules := games.ByID[game.ID]
	switch {
	case !p.CanSee(game):
		p.Chat(p.Say("bedrock.no-board", messages.Game(game)), p.Button("/play", "button.play"))
	case request.Kind == store.TestRun:
		return true
	case !games.Enabled || !rules.Enabled:
		p.Tell("play.off", messages.Game(game))
	case !p.Can(room.PlayGames):
		p.Chat(p.SayLacks("play", room.PlayGames))
	case !p.Can(room.Permission(rules.Permission)):
		p.Env.Log.Info("game refused", "player", p.Name(), "game", game.ID, "reason", "permission")
		p.Tell("locked.game", messages.Game(game), p.Env.OpenTo(room.Permission(rules.Permission)))
	case rules.VIPOnly && !p.Can(room.PlayVIPGames):
		p.Env.Log.Info("game refused", "player", p.Name(), "game", game.ID, "reason", "vip_only")
		p.Tell("play.vip-only", messages.Game(game))
	case p.Env.Storage.Status().Full:
		p.Tell("store.full")
	case atDailyLimit(p, request):
		offerPractice(p, game, rules.DailyWins)
	default:
		return true
	}
	return false
}

// atDailyLimit reports whether a request is for a paid game in which the player has no paid wins left today.
func atDailyLimit(p *room.Player, request GameRequest) bool {
	return request.Kind == store.FreePlay && request.Game.Family == minigames.Arcade &&
		progress.PaidWinsLeft(p.Env, &p.Profile, request.Game) == 0
}

func offerPractice(p *room.Player, game *minigames.Definition, limit int) {
	now := time.Now()
	reset := p.Env.Storage.Calendar().NextReset(now)
	wait := int(math.Ceil(reset.Sub(now).Minutes()))
	line := p.Say("play.limit", messages.Zone(reset),
		messages.Game(game), lang.Int("limit", limit), lang.Int("hours", wait/60), lang.Int("minutes", wait%60))
	p.Chat(line, p.Button("/play "+game.ID+" practice", "button.practice"))
}

func (l *Lobby) startGame(p *room.Player, request GameRequest, prepared content.Prepared, games *config.Games) error {
	if prepared.Setup.Seed = p.Env.Seeds.Next(); request.Seed != nil {
		prepared.Setup.Seed = *request.Seed
	}
	prepared.Setup.ScrollSpeed = progress.ScrollSpeed(p)
	run, err := request.Game.NewRun(prepared.Setup)
	if err != nil {
		return err
	}
	delay := session.Launch
	if request.repeated {
		delay = session.Countdown
	} else if request.Kind == store.TestRun {
		describeTest(p, prepared)
	}
	request.repeated = true
	s, err := l.startRun(p, prepared, run, delay)
	if err != nil {
		return err
	}
	if s.arena != nil && request.Kind != store.TestRun {
		p.SetOnShow(&room.OnShow{Game: request.Game, Room: l.room})
	}
	s.onAgain = func() { playAgain(p, request, s) }
	offerOther(p, request, s)
	s.onEnd = func() {
		record := progress.NewRecord(p, prepared, run, request.Kind)
		err := run.Err()
		if request.Kind != store.TestRun && request.Kind != store.RaceRun && record.Won && record.Refused == "" {
			err = progress.CheckWin(p, &record, run, games, time.Since(s.goAt))
		}
		if err != nil {
			l.room.Abort(p, err)
			return
		}
		partner.Train(p, &record, prepared.Game, nil)
		progress.SaveRun(p, record, s.Results())
		if request.Game.Charted && (request.Kind == store.FreePlay || request.Kind == store.Practice) {
			p.Chat(jukebox.Offers(p, request.Game, request.pick))
		}
	}
	return nil
}

// offerOther gives a board's results their third button.
func offerOther(p *room.Player, request GameRequest, s *soloSession) {
	offer := func(button, line string) { s.Results().Other, s.onOther = button, p.Runs(line) }
	switch game := request.Game; {
	case request.Kind == store.TestRun:
	case game.Charted:
		offer(screens.OtherSong, entryLine(p.Env.Content(), game))
	case request.race != nil:
		offer("other-ghosts", "race "+game.ID)
	case progress.MayRace(p):
		offer("ghosts", "race "+game.ID)
	}
}

// startRun starts the session of a live run, in its arena if it was prepared with one.
func (l *Lobby) startRun(
	p *room.Player, prepared content.Prepared, run *minigames.Run, delay time.Duration,
) (*soloSession, error) {
	if prepared.Arena == nil {
		return l.startBoard(p, delay, prepared.Song(), func(options session.Options) *session.Board {
			return session.Play(p.Player, options, run, progress.Offset(p))
		}), nil
	}
	in, err := l.room.OpenArena(prepared.Arena, l.goAfter(delay))
	if err != nil {
		return nil, err
	}
	return l.startArena(p, in, prepared.Song(), func(options session.Options) session.Session {
		return session.PlayInArena(p.Player, options, in, in.Plots()[0], run, progress.Offset(p))
	}), nil
}

// playAgain offers practice on the results screen, where chat cannot be clicked, once the day's paid wins are used up.
func playAgain(p *room.Player, request GameRequest, s *soloSession) {
	if atDailyLimit(p, request) {
		practice := request
		practice.Kind = store.Practice
		s.Results().Notes = []minigames.Label{minigames.Say("no-paid-wins"), minigames.Say("practise")}
		s.onAgain = func() { Play(p, practice) }
	}
	Play(p, request)
}

// describeTest tells an admin what they need to play the same test again.
func describeTest(p *room.Player, prepared content.Prepared) {
	setup, song := prepared.Setup, prepared.Rhythm
	p.Tell("test.started",
		messages.Game(prepared.Game), lang.Int("seed", int64(setup.Seed)), lang.Int("band", setup.Band))
	if song == nil {
		return
	}
	p.Tell("test.song",
		lang.String("song", song.Title), messages.Rounded("bpm", song.BPM), lang.Int("notes", len(song.Chart)))
	if song.Saved != "" {
		p.Tell("test.saved-chart", lang.String("file", song.Saved))
	}
	for _, warning := range song.Warnings {
		p.Tell("admin.warning", lang.String("problem", warning))
	}
}
