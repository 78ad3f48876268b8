package audit

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

type millis = minigames.Millis

// player makes every decision rightly. Only its timing and its connection vary.
type player struct {
	// think is the time from seeing a task to its first input, and move that between its inputs.
	think, move func() millis
	// slip is how late it means to press, for a mark that is seen coming.
	slip func() millis
	// stamp is the game time that the server gives to an input made at a time.
	stamp func(millis) millis
}

// script waits delay before each input, and is off by up to jitter either way.
func script(game *minigames.Definition, random *rand.Rand, delay, jitter millis) player {
	if game.ID == "reaction" {
		delay = max(delay, 120+jitter) // The game itself refuses less.
	}
	slip := func() millis { return millis(random.IntN(2*int(jitter)+1)) - jitter }
	wait := func() millis { return delay + slip() }
	return player{think: wait, move: wait, slip: slip, stamp: func(at millis) millis { return at }}
}

// personTimes is a very good player's mean think and move, in each game that has them.
func personTimes() map[string][2]float64 {
	return map[string][2]float64{
		"whack": {330, 200}, "harvest": {350, 200}, "reaction": {240, 0}, "patience": {90, 0}, "math": {600, 200},
		"spot": {700, 0}, "sigil": {280, 0}, "recipe": {500, 0}, "maze": {800, 150}, "simon": {200, 140},
		"sequence": {200, 140}, "memory": {330, 300}, "merge": {170, 0}, "sort": {300, 280}, "sudoku": {500, 300},
		"word": {600, 200},
	}
}

// person is a very good player at a real client, with a ping of up to 300 ms.
func person(game *minigames.Definition, random *rand.Rand) player {
	form, hand, times := 0.85+0.3*random.Float64(), 12+8*random.Float64(), personTimes()[game.ID]
	about := func(mean float64) func() millis {
		return func() millis { return millis(mean * form * math.Exp(0.2*random.NormFloat64())) }
	}
	return player{
		think: about(times[0]), move: about(times[1]), stamp: connection(game, random),
		slip: func() millis { return millis(math.Round(hand * random.NormFloat64())) },
	}
}

// connection reports on the client's ticks, in the frame after each. The server takes off the median round trip and the
// offset, which half of the players have calibrated. Half of those hear 100 to 150 ms late, which delays their presses
// only in a game of timing. One connection in four stalls, and then delivers all at once.
func connection(game *minigames.Definition, random *rand.Rand) func(millis) millis {
	ping := []float64{0, 20, 50, 100, 200, 300}[random.IntN(6)]
	frame := 1000 / []float64{60, 144, 240}[random.IntN(3)]
	phase, jitter, offset := 50*random.Float64(), 0.5+ping/20, 50.0
	if random.IntN(2) == 0 {
		offset = 25 + frame/2
		if game.TieBreak != minigames.ByPrecision && random.IntN(2) == 0 {
			offset = 100 + 50*random.Float64()
		}
	}
	offset = 1000 * timing.Lag{Offset: time.Duration(offset * float64(time.Millisecond))}.Delay(game).Seconds()
	stalls, stallEnds, last := math.Inf(1), math.Inf(1), 0.0
	if random.IntN(4) == 0 {
		stalls, stallEnds = -1, -1
	}
	return func(at millis) millis {
		sent := math.Ceil((float64(at)-phase)/50)*50 + phase + frame*random.Float64()
		for sent > stallEnds {
			stalls = stallEnds + 15_000*random.ExpFloat64()
			stallEnds = stalls + 200 + 1000*random.Float64()
		}
		if sent > stalls {
			sent = stallEnds
		}
		last = max(last, sent+jitter*(random.ExpFloat64()-math.Ln2)-offset)
		return millis(last)
	}
}

// play has a player carry out the decisions of the game's perfect player.
func play(definition *minigames.Definition, setup minigames.Setup, p player) *minigames.Run {
	var game minigames.Game
	watched := *definition
	watched.Start = func(env *minigames.Env) minigames.Game {
		game = definition.Start(env)
		return game
	}
	run := must(watched.NewRun(setup))
	choices, made := minigames.NewRand(setup.Seed), millis(0)
	for step := 0; !run.Over(); step++ {
		inputs := game.Attempt(step, minigames.Perfect, choices).Inputs
		if len(inputs) == 0 && step >= len(setup.Chart) {
			break
		} else if len(inputs) == 0 {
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
func plan(probe prober, inputs []minigames.Input, p player, made millis) []minigames.Input {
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
