package minigames

// Autoplay plays a run to its end, making each of the game's decisions at the grade that
// gradeOf gives for its step. The same jitter seed gives the same timing to the same step.
func Autoplay(game *Definition, setup Setup, jitter uint32, gradeOf func(step int) Grade) (*Run, error) {
	run, err := game.NewRun(setup)
	if err != nil {
		return nil, err
	}
	seeds, stepJitter := NewRand(jitter), new(Rand)
	for step := 0; !run.Over() && step < maxInputs; step++ {
		stepJitter.state = seeds.Uint32()
		attempt := run.attempt(step, gradeOf(step), stepJitter)
		if len(attempt.Inputs) == 0 && attempt.Until == 0 {
			break
		}
		for _, in := range attempt.Inputs {
			run.Input(in)
		}
		run.Advance(attempt.Until)
	}
	run.Advance(run.longest + 1)
	if run.tally(); run.err != nil { // The tally is asked for here so that its panic is this function's error too.
		return nil, run.err
	}
	return run, nil
}

func (r *Run) attempt(step int, grade Grade, jitter *Rand) Attempt {
	defer r.recoverAndEnd()
	return r.game.Attempt(step, grade, jitter)
}
