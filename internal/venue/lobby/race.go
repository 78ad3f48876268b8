package lobby

import (
	"errors"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/arena"
	"github.com/contesthall/contesthall/internal/play/ghost"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// race is the ghost of a [GameRequest].
type race struct {
	stored store.StoredRun
	game   *minigames.Definition
	retry  func()

	// The rest is set by load.
	loaded loadedReplay
	result minigames.Result
	pick   music.Pick
	// asFreePlay says that free play has the ghost's rules, settings and chart today.
	asFreePlay bool
}

// Race starts a game on the seed, rules and settings of a stored run, whose ghost plays too. Repeated skips the
// explainer, and retry runs when the player asks for another go.
func Race(p *room.Player, game *minigames.Definition, stored store.StoredRun, repeated bool, retry func()) {
	r := &race{stored: stored, game: game, retry: retry}
	Play(p, GameRequest{Game: game, Kind: store.RaceRun, repeated: repeated, race: r})
}

// load runs in the background. A race is in the ghost's view, unless the player or the config has chosen boards, or
// the player is on Bedrock.
func (r *race) load(
	library *music.Library, snapshot *content.Snapshot, view config.View, version *protocol.Version,
) (prepared content.Prepared, err error) {
	if snapshot.FreeView(r.game, view) == config.BoardView {
		view = config.BoardView
	}
	if r.loaded, err = loadReplay(library, snapshot, r.stored, view, 2, version); err != nil {
		return prepared, err
	}
	playback, err := r.loaded.replay.Play(snapshot.Games)
	if err != nil {
		return prepared, err
	}
	run, setup := playback.Finish(), r.loaded.replay.Setup
	if r.result = run.Result(); run.Err() != nil {
		return prepared, run.Err()
	} else if run.Hash() != r.stored.Hash {
		return prepared, errors.New("the ghost's replay no longer gives its stored result")
	}
	board, err := r.game.Board(setup)
	if err != nil {
		return prepared, err
	}
	if r.game.Charted {
		r.pick = music.Pick{
			Song: setup.Settings[music.SongSetting], Difficulty: setup.Settings[music.DifficultySetting],
			Length: setup.Settings[music.LengthSetting],
		}
	}
	prepared, err = content.Prepare(library, r.game, library.Apply(snapshot.FreeSetup(r.game), r.pick))
	if r.asFreePlay = err == nil && prepared.Board == board; !r.asFreePlay {
		prepared = content.Prepared{Game: r.game, Setup: setup, Board: board}
		prepared.Rhythm = &music.Rhythm{Track: r.loaded.song}
	}
	if prepared.Arena = r.loaded.arena; prepared.Arena != nil {
		prepared = prepared.InArena()
	}
	return prepared, nil
}

func (l *Lobby) startRace(p *room.Player, request GameRequest, prepared content.Prepared, games *config.Games) error {
	r := request.race
	if prepared.Arena == nil && p.IsBedrock() {
		p.Tell("race.needs-board")
		return nil
	}
	request.Seed, request.pick = &r.loaded.replay.Setup.Seed, r.pick
	if r.game.IgnoresSeed && r.asFreePlay {
		if request.Kind = store.FreePlay; atDailyLimit(p, request) {
			request.Kind = store.Practice
		}
	}
	rival := ghost.Ghost{Entrant: r.entrant(p), Replay: r.loaded.replay, Result: r.result}
	rival.Replay.Setup.ScrollSpeed = progress.ScrollSpeed(p)
	if err := l.startGame(p, request, prepared, games); err != nil {
		return err
	}
	s := l.sessions[p]
	racing, err := ghost.Start(p.Player, s.Session, s.arena, s.goAt, rival)
	if err != nil {
		return err
	}
	s.Session, s.onAgain = racing, r.retry
	if !request.repeated {
		r.explain(p, request.Kind, prepared, rival.Name)
	}
	return nil
}

func (r *race) entrant(p *room.Player) arena.Entrant {
	name := p.Say("race.ghost", messages.Player(r.stored.Player))
	if r.stored.PlayerID == p.UUID() {
		name = p.Say("race.own-ghost")
	}
	return arena.Entrant{Name: name.String(), Skin: r.loaded.skin(p)}
}

// explain says what there is to beat, and how the race differs from free play.
func (r *race) explain(p *room.Player, kind store.RunKind, prepared content.Prepared, name string) {
	p.Tell("race.started", lang.String("ghost", name), lang.Percent("score", r.stored.Score),
		lang.Int("points", r.stored.Points))
	if prepared.Arena != nil {
		p.Tell("race.next-plot")
	}
	if !r.asFreePlay {
		p.Tell("race.other-settings")
	} else if kind == store.RaceRun {
		p.Tell("race.known-seed")
	}
	if content.RanksArena(prepared.Board) != content.RanksArena(r.stored.Board) {
		p.Tell("race.other-view")
	}
}
