package people

import (
	"slices"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// Play has a player carry out the decisions of the game's own simulated player. It panics if the setup is wrong.
func (p Player) Play(definition *minigames.Definition, setup minigames.Setup) *minigames.Run {
	var game minigames.Game
	watched := *definition
	watched.Start = func(env *minigames.Env) minigames.Game {
		game = definition.Start(env)
		return game
	}
	run := must(watched.NewRun(setup))
	choices, made := minigames.NewRand(setup.Seed), millis(0)
	for step := 0; !run.Over(); step++ {
		grade := minigames.Perfect
		if p.errs != nil && p.errs() {
			grade = minigames.Miss
		}
		attempt := game.Attempt(step, grade, choices)
		inputs := attempt.Inputs
		if len(inputs) == 0 {
			if grade == minigames.Miss {
				run.Advance(attempt.Until)
			} else if step >= len(setup.Chart) {
				break
			}
			continue
		}
		for _, in := range plan(prober{definition, run}, inputs, p, made) {
			made, in.At = in.At, p.stamp(in.At)
			run.Input(in)
		}
	}
	run.Advance(minigames.Never)
	return run
}

// plan times one decision's inputs. The player's last input was made at made, though it may have arrived later.
func plan(probe prober, inputs []minigames.Input, p Player, made millis) []minigames.Input {
	last := &inputs[len(inputs)-1]
	switch game := probe.game; {
	case game.TieBreak == minigames.ByPrecision:
		last.At += p.slip() - probe.lateness(inputs)
		return inputs
	case game.ID == "recipe":
		return probe.pickDish(made + p.think())
	case game.TieBreak == minigames.ByReaction:
		inputs[0].At = max(last.At-probe.lateness(inputs)+p.think(), made+p.move())
	default:
		if opens := probe.earliest(inputs); opens > probe.now() {
			made = opens
		}
		inputs[0].At = made + p.think()
	}
	for i := 1; i < len(inputs); i++ {
		inputs[i].At = inputs[i-1].At + p.move()
	}
	return inputs
}

// prober tries inputs on a copy of a run.
type prober struct {
	game *minigames.Definition
	run  *minigames.Run
}

func (p prober) now() millis { return p.run.Result().Duration }

func (p prober) copy() *minigames.Run {
	playback := must(p.run.Replay().Play(minigames.List{p.game}))
	playback.Advance(p.now())
	return playback.Run()
}

// lateness is the error of the hit that the inputs make, or 0.
func (p prober) lateness(inputs []minigames.Input) millis {
	run, scene, frame := p.copy(), new(minigames.ArenaScene), new(minigames.ArenaFrame)
	run.DrawArena(p.now(), scene, frame)
	for _, in := range inputs {
		run.Input(in)
	}
	run.DrawArena(inputs[len(inputs)-1].At, scene, frame)
	if len(frame.Feedback) == 0 {
		return 0
	}
	return frame.Feedback[len(frame.Feedback)-1].Error
}

// earliest is the first time at which the inputs, given all at once, do what they would at their own times.
func (p prober) earliest(inputs []minigames.Input) millis {
	if !slices.Contains([]string{"spot", "sigil", "simon", "sequence", "word"}, p.game.ID) {
		return p.now() // The other games never make a player wait.
	}
	gradesAt := func(at millis) [4]int {
		run := p.copy()
		for _, in := range inputs {
			in.At = at
			run.Input(in)
		}
		return run.Result().Grades
	}
	low, high := p.now(), inputs[0].At
	for want := gradesAt(high); low < high; {
		if middle := (low + high) / 2; gradesAt(middle) == want {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// pickDish is the first click, from a time on, at the middle of the dish that recipe asks for.
func (p prober) pickDish(at millis) []minigames.Input {
	var scene minigames.Scene
	for at = max(at, p.now()); at < 20_000; at += 50 {
		p.copy().Draw(at, &scene)
		for _, shape := range scene.Shapes {
			if in := kit.PointAt(shape.Box, at); shape.Target {
				run := p.copy()
				if run.Input(in); run.Result().Points > p.run.Result().Points {
					return []minigames.Input{in}
				}
			}
		}
	}
	return []minigames.Input{{At: at, Kind: minigames.Point}}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
