package audit

import (
	"fmt"
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

// tracedRun is a finished run, with what each input earned.
type tracedRun struct {
	minigames.Result
	game     *minigames.Definition
	shortest minigames.Millis
	events   int
	// inputs leaves out those that take no effort.
	inputs []minigames.Input
	// hits has each hit's [minigames.Feedback.Error], unless the game is ranked by time.
	hits []sample
}

// sample is a span of time that an input decided.
type sample struct{ at, value minigames.Millis }

func trace(games minigames.List, replay minigames.Replay) (*tracedRun, error) {
	playback, err := replay.Play(games)
	if err != nil {
		return nil, err
	}
	run := playback.Run()
	traced := &tracedRun{game: run.Definition(), inputs: slices.Clone(replay.Inputs)}
	traced.inputs = slices.DeleteFunc(traced.inputs, func(in minigames.Input) bool {
		return in.Kind == minigames.LaneRelease || in.Kind == minigames.LagChange
	})
	if traced.game.TieBreak != minigames.ByTime {
		traced.hits = playHits(playback, replay.Inputs)
	}
	traced.Result, traced.events = playback.Finish().Result(), len(run.Events())
	traced.shortest, _ = run.Length()
	if err := run.Err(); err != nil {
		return nil, fmt.Errorf("playing it again: %w", err)
	}
	return traced, nil
}

// playHits plays up to the last input. Any game, with an arena or not, gives its feedback through an arena's frame.
func playHits(playback *minigames.Playback, inputs []minigames.Input) (hits []sample) {
	var scene minigames.ArenaScene
	var frame minigames.ArenaFrame
	run, counted := playback.Run(), 0
	var lag minigames.Millis
	for _, in := range inputs {
		if in.Kind == minigames.LagChange {
			lag = in.Lag // Taking it off keeps the presses on one grid of the client's ticks.
		}
		playback.Advance(in.At)
		grades := run.Result().Grades
		sofar := grades[minigames.OK] + grades[minigames.Good] + grades[minigames.Perfect]
		if sofar == counted {
			continue
		}
		counted = sofar
		run.DrawArena(in.At, &scene, &frame)
		for _, feedback := range frame.Feedback {
			if feedback.Grade != minigames.Miss {
				hits = append(hits, sample{max(in.At-lag, 0), feedback.Error})
			}
		}
	}
	return hits
}
