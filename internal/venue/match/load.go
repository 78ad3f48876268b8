package match

import (
	"errors"
	"fmt"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue/match/minigame"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// loadedGame is a minigame that is ready to start, with the bots' runs of it by their ids.
type loadedGame struct {
	content.Prepared
	botRuns map[string]*minigames.Run
}

// loadGame starts the minigame as soon as its song has been read and the bots have played it.
func (m *Match) loadGame(e contest.GameChosen) {
	env, request, contestants := m.room.Env, m.request, m.contest.Contestants()
	game := request.Content.Games.Find(e.Game)
	inArena := request.Content.HallInArena(request.Hall, game) || game.Arena != nil && m.hasBedrockContestant()
	var versions []*protocol.Version
	for _, p := range m.room.Players() {
		if e.Drawn {
			p.Tell("game-vote.drawn", messages.Game(game))
		}
		if request.GameOnly {
			p.Tell("series.game", messages.Game(game))
		} else {
			p.Tell("game.chosen", messages.Game(game), show.GamePoints(p.Language, m.contest, "share", 1))
		}
		versions = append(versions, p.Version())
	}
	song := m.songs.Decide(game)
	room.Load(env, m.room.Post, func(library *music.Library) (loaded loadedGame, err error) {
		setup := library.Apply(request.Content.HallSetup(request.Hall, game, request.Rank), song)
		if loaded.Prepared, err = content.Prepare(library, game, setup); err != nil && game.Charted {
			env.Log.Error("the hall's song cannot be played, so the built-in one stands in",
				"hall", request.Hall.ID, "error", err)
			setup.Settings = nil
			loaded.Prepared, err = content.Prepare(music.NewLibrary(""), game, setup)
		}
		if err == nil && inArena {
			loaded.Prepared, err = request.Content.WithArena(loaded.Prepared, len(contestants), versions...)
		}
		if err == nil {
			loaded.botRuns, err = bots.Rehearse(game, loaded.Setup, contestants)
		}
		return loaded, err
	}, m.startGame)
}

func (m *Match) startGame(loaded loadedGame, err error) {
	if err == nil && !m.failed {
		err = m.driver.StartGame(loaded.botRuns)
	}
	if m.failed || errors.Is(err, contest.ErrWrongPhase) {
		return // The contest ended meanwhile.
	}
	if err != nil {
		m.room.Abort(nil, fmt.Errorf("the minigame could not start in the hall %s: %w", m.request.Hall.ID, err))
		return
	}
	for id, run := range loaded.botRuns {
		m.results[id] = run.Result()
	}
	host := &minigame.Match{
		Host: m, Room: m.room, Request: m.request, Contest: m.contest, Driver: m.driver, Build: m.build,
		Stage: m.stage, Audience: m.audience, RunIDs: m.runIDs, Results: m.results,
	}
	if m.game, err = minigame.New(host, loaded.Prepared, m.opened.Add(m.contest.State().Go)); err != nil {
		m.room.Abort(nil, err)
	}
	for _, p := range m.room.Players() {
		if !m.failed {
			m.ShowPhase(p)
		}
	}
}
