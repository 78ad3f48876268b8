//go:build linux

package mix

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/dev/people"
	"github.com/contesthall/contesthall/minigames"
)

// playsOfEach is how many simulated people, from middling to good, lend their play of each game.
const playsOfEach = 4

// play is one person's way through a game.
type play struct {
	steps  []loadclient.Step
	length time.Duration
}

// knownGame has the ways to play a game alone, and in a contest or a cup.
type knownGame struct {
	*minigames.Definition
	alone, inMatch []play
}

func learn(snapshot *content.Snapshot, library *music.Library, game *minigames.Definition) (*knownGame, error) {
	alone, aloneErr := rehearse(library, game, snapshot.FreeSetup(game))
	inMatch, matchErr := rehearse(library, game, snapshot.HallSetup(&snapshot.Config.Halls[0], game, contest.Normal))
	return &knownGame{game, alone, inMatch}, errors.Join(aloneErr, matchErr)
}

func rehearse(library *music.Library, game *minigames.Definition, setup minigames.Setup) (plays []play, err error) {
	prepared, err := content.Prepare(library, game, setup)
	for i := 0; i < playsOfEach && err == nil; i++ {
		prepared.Setup.Seed = uint32(i) // It picks the person, and not the puzzle.
		run := people.Play(game, prepared.Setup, 0.6+0.1*float64(i), game.Arena != nil)
		plays = append(plays, play{length: after(run.Result().Duration)})
		plays[i].steps, err = stepsOf(run)
	}
	return plays, err
}
