//go:build linux

package mix

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
)

// lead turns a rules time into a step's. The server takes its default offset off, and a step waits for the next tick.
const lead = timing.DefaultOffset - loadclient.Tick/2

func after(at minigames.Millis) time.Duration { return time.Duration(at)*time.Millisecond + lead }

// stepsOf is what a client does to play a finished run again.
func stepsOf(played *minigames.Run) ([]loadclient.Step, error) {
	game, replay := played.Definition(), played.Replay()
	if game.Arena == nil {
		return boardSteps(played.Controls(), replay.Inputs), nil
	}
	run, err := game.NewRun(replay.Setup)
	if err != nil {
		return nil, err
	}
	return arenaSteps(run, replay.Inputs), nil
}

func boardSteps(controls minigames.Controls, inputs []minigames.Input) (steps []loadclient.Step) {
	// A board that is aimed at is 35 degrees high.
	unit := 2 * math.Tan(35*math.Pi/360) / minigames.Height
	keys := [...]protocol.Keys{
		minigames.ButtonW: protocol.KeyW, minigames.ButtonA: protocol.KeyA, minigames.ButtonS: protocol.KeyS,
		minigames.ButtonD: protocol.KeyD, minigames.ButtonSpace: protocol.KeyJump,
	}
	for i, in := range inputs {
		step := loadclient.Step{After: after(in.At), Key: protocol.KeyJump}
		switch in.Kind {
		case minigames.Point:
			x, y := float64(in.X-minigames.Width/2), float64(minigames.Height/2-in.Y)
			step.Action, step.Place = loadclient.Click, minigames.Vec{X: x * unit, Y: y * unit}
		case minigames.Typed:
			step.Action, step.Text = loadclient.Type, in.Text
		case minigames.Lane, minigames.LaneRelease:
			step.Key = keys[controls.Lanes[in.Lane]]
		}
		if isRelease(in) {
			step.Action = loadclient.KeyUp
		}
		if steps = append(steps, step); step.Action == loadclient.KeyDown && !isHeld(in, inputs[i+1:]) {
			step.After, step.Action = step.After+loadclient.Tick, loadclient.KeyUp
			steps = append(steps, step)
		}
	}
	slices.SortStableFunc(steps, func(a, b loadclient.Step) int { return cmp.Compare(a.After, b.After) })
	return steps
}

func isRelease(in minigames.Input) bool {
	return in.Kind == minigames.Release || in.Kind == minigames.LaneRelease
}

func isHeld(in minigames.Input, later []minigames.Input) bool {
	next := slices.IndexFunc(later, func(other minigames.Input) bool { return other.Lane == in.Lane })
	return next >= 0 && isRelease(later[next])
}

// arenaSteps finds what stands for each input, in a run that has had the earlier ones.
func arenaSteps(run *minigames.Run, inputs []minigames.Input) (steps []loadclient.Step) {
	arena := run.Definition().Arena
	var scene minigames.ArenaScene
	stand, reach := arena.Start, content.Reach(arena)
	add := func(at time.Duration, action loadclient.Action, place minigames.Vec) {
		place = place.Plus(-arena.Start.X, -arena.Start.Y, -arena.Start.Z)
		steps = append(steps, loadclient.Step{After: at, Action: action, Place: place})
	}
	for _, in := range inputs {
		run.Advance(in.At)
		run.PeekArena(in.At, &scene)
		thing := thingFor(&scene, in)
		run.Input(in)
		switch {
		case scene.Jump != nil:
			add(after(in.At), loadclient.Jump, stand)
		case thing == nil:
			add(after(in.At), loadclient.Swing, stand)
		case thing.Kind == minigames.ZoneThing:
			run.PeekArena(in.At, &scene)
			add(after(in.At), loadclient.Walk, scene.Stand)
		default:
			action, target := loadclient.Attack, thing.At
			if thing.Kind == minigames.BlockThing {
				action, target = loadclient.Dig, target.Plus(0.5, 0.5, 0.5)
			}
			if far := math.Hypot(target.X-stand.X, target.Z-stand.Z); far > reach {
				stand = stand.Toward(minigames.Vec{X: target.X, Y: stand.Y, Z: target.Z}, 1-reach/far)
				add(0, loadclient.Walk, stand)
			}
			add(after(in.At), action, target)
		}
	}
	return steps
}

// thingFor is the usable thing that comes closest to standing for an input, or nil.
func thingFor(scene *minigames.ArenaScene, in minigames.Input) (found *minigames.Thing) {
	least := math.MaxInt
	for _, thing := range scene.Things {
		x, y := thing.Input.X-in.X, thing.Input.Y-in.Y
		if thing.Usable && thing.Input.Kind == in.Kind && thing.Input.Lane == in.Lane && x*x+y*y <= least {
			found, least = &thing, x*x+y*y
		}
	}
	return found
}
