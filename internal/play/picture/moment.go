package picture

import (
	"image"

	"github.com/contesthall/contesthall/minigames"
)

// PaintGame shows what playing a game is like: a perfect run of a setup, just before an input halfway through.
func (p *Painter) PaintGame(
	game *minigames.Definition, setup minigames.Setup, inArena bool, width int,
) (*image.RGBA, error) {
	perfect, err := minigames.Autoplay(game, setup, 0, func(int) minigames.Grade { return minigames.Perfect })
	if err != nil {
		return nil, err
	}
	replay := perfect.Replay()
	playback, err := replay.Play(minigames.List{game})
	if err != nil {
		return nil, err
	}
	var moment minigames.Millis
	if len(replay.Inputs) > 0 {
		moment = max(replay.Inputs[len(replay.Inputs)*55/100].At-1, 0)
	}
	playback.Advance(moment)
	run := playback.Run()
	if !inArena {
		var scene minigames.Scene
		run.Draw(moment, &scene)
		return p.Paint(&scene, width), run.Err()
	}
	var scene minigames.ArenaScene
	if run.PeekArena(moment, &scene); run.Err() != nil {
		return nil, run.Err()
	}
	return p.PaintArena(game, &scene, width)
}
