// Package calibration finds a player's personal offset: a short game of pressing on a steady beat.
package calibration

import (
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

const (
	beats = 16
	// leastPresses is how many presses a reliable median needs.
	leastPresses = 8

	firstBeat, beatGap, fallTime minigames.Millis = 2000, 750, 1500
	window                                        = beatGap/2 - 1
	gameLength                                    = firstBeat + (beats-1)*beatGap + window

	lineY, topY = 460, 90
)

// Game is the calibration, to be played with no offset. Its texts are the messages game.calibrate.*.
func Game() *minigames.Definition {
	return &minigames.Definition{
		ID: "calibrate", Name: "Calibration", Icon: "clock", Rules: 1, Events: []string{"error_ms"},
		Start: func(env *minigames.Env) minigames.Game { return &metronome{env: env} },
	}
}

// Offset is the median of how late a finished run's presses were. It is false if there were too few.
func Offset(run *minigames.Run) (minigames.Millis, bool) {
	var errors []int
	for _, event := range run.Events() {
		errors = append(errors, event[0])
	}
	if len(errors) < leastPresses {
		return 0, false
	}
	slices.Sort(errors)
	return minigames.Millis(errors[(len(errors)-1)/2]+errors[len(errors)/2]) / 2, true
}

type metronome struct {
	env     *minigames.Env
	pressed [beats]bool
	presses int
}

func beatTime(beat int) minigames.Millis { return firstBeat + minigames.Millis(beat)*beatGap }

func (m *metronome) Controls() minigames.Controls { return minigames.Controls{Press: true} }

func (m *metronome) Length() (shortest, longest minigames.Millis) { return gameLength, gameLength }

func (m *metronome) Advance(minigames.Millis) {}

func (m *metronome) Input(in minigames.Input) {
	if in.At < firstBeat-window {
		return
	}
	beat := int((in.At - firstBeat + window) / beatGap)
	if m.pressed[beat] {
		return
	}
	m.pressed[beat] = true
	m.presses++
	m.env.Event(int(in.At - beatTime(beat)))
	// No grade is shown, since a player who corrects themselves would hide their offset.
	sound := minigames.Sound{Name: "block.wool.hit", Pitch: 1}
	m.env.Tell(minigames.Feedback{Grade: minigames.Good, Label: minigames.Say("counted"), Sound: sound})
}

func (m *metronome) Tally() minigames.Tally {
	return minigames.Tally{Score: float64(m.presses) / beats, Points: m.presses}
}

func (m *metronome) Draw(now minigames.Millis, scene *minigames.Scene) {
	scene.Rect("lane", 0, minigames.Box{X: 320, Y: 70, W: 160, H: 460}, 0x2c3147)
	scene.Rect("line", 0, minigames.Around(400, lineY, 260, 8), 0xffffff).On(2)
	top, line := minigames.Around(400, topY, 140, 24), minigames.Around(400, lineY, 140, 24)
	end := top.Toward(line, 1.1)
	for beat := range beats {
		start := beatTime(beat) - fallTime
		if gone := start + fallTime*11/10; now >= start && now < gone {
			box := top.Toward(line, float64(now-start)/float64(fallTime))
			scene.Rect("note", beat, box, 0xffd75e).On(3).Glide(end, gone)
			scene.Cue(beatTime(beat), minigames.Sound{Name: "block.note_block.cow_bell", Pitch: 1})
		}
	}
}

func (m *metronome) Attempt(step int, _ minigames.Grade, _ *minigames.Rand) minigames.Attempt {
	if step >= beats {
		return minigames.Attempt{}
	}
	return minigames.Attempt{Inputs: []minigames.Input{{At: beatTime(step), Kind: minigames.Press}}}
}
