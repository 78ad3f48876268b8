package session

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
)

// BotBoard is what a bot's board would show if it had a session: the launch, its run played back, and its results.
type BotBoard struct {
	playback *minigames.Playback
	scene    minigames.Scene
	drawn    minigames.Millis
}

// NewBotBoard takes a playback that is at GO.
func NewBotBoard(playback *minigames.Playback) *BotBoard {
	return &BotBoard{playback: playback, drawn: minigames.Never}
}

// Scene is the board at a scene time, drawn once for all who ask. The error is the game's panic.
func (b *BotBoard) Scene(now minigames.Millis) (*minigames.Scene, error) {
	if now == b.drawn {
		return &b.scene, nil
	}
	b.drawn = now
	b.playback.Advance(now)
	run := b.playback.Run()
	switch result := run.Result(); {
	case now < 0:
		screens.Launch(run, now, &b.scene)
	case run.Over() && now > result.Duration+minigames.Millis(resultsDelay.Milliseconds()):
		screens.Results{Result: result, Percent: lang.WholePercent(result.Score)}.Draw(run.Definition(), &b.scene)
	default:
		run.Draw(now, &b.scene)
	}
	return &b.scene, run.Err()
}
