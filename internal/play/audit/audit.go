// Package audit checks a run by playing its stored form again: that it gives its score, and that a person could have
// played it.
package audit

import (
	"fmt"

	"github.com/contesthall/contesthall/minigames"
)

// Claim is a stored run and what it is said to have scored.
type Claim struct {
	Game             string
	Replay, Material []byte
	Score            float64
	Points           int
	Hash             string
}

// Verify rebuilds the game from its seed, replays the inputs, and says what differs from the claim.
func Verify(games minigames.List, claim Claim) error {
	replay, err := minigames.DecodeReplay(claim.Replay, claim.Material)
	if err != nil {
		return err
	}
	playback, err := replay.Play(games)
	if err != nil {
		return err
	}
	run := playback.Finish()
	switch result := run.Result(); {
	case run.Err() != nil:
		return run.Err()
	case replay.Game != claim.Game:
		return fmt.Errorf("the replay is of %s, not %s", replay.Game, claim.Game)
	case run.Hash() != claim.Hash:
		return fmt.Errorf("the replay gives the event hash %s, not the stored %s", run.Hash(), claim.Hash)
	case result.Score != claim.Score:
		return fmt.Errorf("the replay scores %v, not the stored %v", result.Score, claim.Score)
	case result.Points != claim.Points:
		return fmt.Errorf("the replay earns %d points, not the stored %d", result.Points, claim.Points)
	}
	return nil
}
