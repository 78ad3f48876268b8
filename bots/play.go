package bots

import (
	"fmt"
	"strconv"

	"github.com/contesthall/contesthall/minigames"
)

// Performance is a bot's play of one game.
type Performance struct {
	// Run has ended. Its Result has the score, and its Replay the timed inputs that earned it.
	Run *minigames.Run
	// grades are what the game's decisions were played at; a game that runs on after its last one adds another.
	grades []minigames.Grade
}

// Play plays a game at a level. The game's own seed is in setup; seed is for the bot's choices, and may be the same.
//
// A bot of one of the four difficulties draws each decision's grade by its [Skill], then changes some to come near a
// score drawn evenly from its range. Where the game has no score in the range, it takes the nearest above or below,
// with the odds that put its mean in the middle. The search plays the game about 100 times at most.
//
// If the game panics in any of those plays, the error is a [*minigames.PanicError].
func Play(game *minigames.Definition, setup minigames.Setup, level Level, seed uint32) (Performance, error) {
	rand := botRand(seed)
	if level == Masher || level == Idle {
		run, err := game.NewRun(setup)
		if err != nil {
			return Performance{}, err
		}
		_, longest := run.Length()
		if level == Masher {
			mash(run, longest, rand)
		}
		run.Advance(longest + 1)
		run.Result() // The game's tally may panic too.
		if err := run.Err(); err != nil {
			return Performance{}, err
		}
		return Performance{Run: run}, nil
	}
	skill, known := level.Skill()
	if level == Perfect {
		skill = Skill{High: 1, Perfect: 1}
	} else if !known {
		return Performance{}, fmt.Errorf("bot level %q is not one of %v", level, Levels())
	}
	return newSearch(game, setup, skill, rand).run()
}

const mashEvery minigames.Millis = 100

// mash gives one random input, of a kind that the game takes, in every tenth of a second.
func mash(run *minigames.Run, longest minigames.Millis, rand *minigames.Rand) {
	controls := run.Controls()
	var kinds []minigames.InputKind
	for kind, taken := range []bool{
		minigames.Press: controls.Press || controls.Hold,
		minigames.Lane:  len(controls.Lanes) > 0,
		minigames.Point: controls.Point,
		minigames.Typed: controls.Typed,
	} {
		if taken {
			kinds = append(kinds, minigames.InputKind(kind))
		}
	}
	holding := false
	for from := minigames.Millis(0); from <= longest && !run.Over() && len(kinds) > 0; from += mashEvery {
		in := minigames.Input{At: from + rand.Wait(0, mashEvery-1), Kind: kinds[rand.Below(len(kinds))]}
		switch in.Kind {
		case minigames.Press:
			if holding {
				in.Kind = minigames.Release
			}
			holding = controls.Hold && !holding
		case minigames.Lane:
			in.Lane = rand.Below(len(controls.Lanes))
		case minigames.Point:
			in.X, in.Y = rand.Below(minigames.Width), rand.Below(minigames.Height)
		case minigames.Typed:
			in.Text = strconv.FormatUint(uint64(rand.Below(36*36*36*36)), 36)
		}
		run.Input(in)
	}
}
