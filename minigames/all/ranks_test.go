package all_test

import (
	"slices"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

func contestSetup(game *minigames.Definition, rank contest.Rank) minigames.Setup {
	return game.Harder(minigames.Setup{Band: minigames.DefaultBand, Contest: true}, int(rank))
}

// meanScore plays a rank's setup on so many seeds.
func meanScore(
	t *testing.T, game *minigames.Definition, rank contest.Rank, seeds int,
	play func(minigames.Setup) (*minigames.Run, error),
) (mean float64) {
	t.Helper()
	setup, _, err := music.NewLibrary("").Prepare(game, contestSetup(game, rank))
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint32(seeds) {
		setup.Seed = seed
		run, err := play(setup)
		if err != nil {
			t.Fatal(err)
		}
		mean += run.Result().Score / float64(seeds)
	}
	return mean
}

// flaws turn a game's perfect player into one who is equally able at every rank.
type flaws struct {
	// Each decision is late by delay, give or take up to twice the scatter.
	delay, scatter millis
	// slips is the percent of decisions that are made at the grade slip.
	slips int
	slip  minigames.Grade
}

func flawsFor(game string) flaws {
	switch game {
	case "rhythm", "wave", "balance", "beat", "steady", "patience":
		return flaws{scatter: 130}
	case "timing", "fishing", "price":
		return flaws{scatter: 200}
	case "stack":
		return flaws{scatter: 70}
	case "whack", "harvest", "recipe":
		return flaws{delay: 350, scatter: 200}
	case "simon", "sigil":
		return flaws{delay: 900, scatter: 450}
	case "sequence":
		return flaws{delay: 3300, scatter: 500}
	case "math", "sudoku", "sort":
		return flaws{delay: 1600, scatter: 500}
	case "word":
		return flaws{delay: 5000, scatter: 1000}
	case "memory":
		return flaws{slips: 35, slip: minigames.Miss}
	case "merge":
		return flaws{slips: 15, slip: minigames.Miss}
	case "maze":
		return flaws{slips: 100, slip: minigames.Good}
	}
	return flaws{}
}

type flawedPlayer struct {
	minigames.Game
	flaws
}

func (p flawedPlayer) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	late := p.delay + jitter.Wait(-p.scatter, p.scatter) + jitter.Wait(-p.scatter, p.scatter)
	if jitter.Below(100) < p.slips {
		grade = p.slip
	}
	attempt := p.Game.Attempt(step, grade, jitter)
	if step > 100 && p.Controls().Point {
		return minigames.Attempt{} // A click that hit nothing is tried again for ever.
	}
	for i := range attempt.Inputs {
		if in := &attempt.Inputs[i]; in.Kind == minigames.Release || !p.Controls().Hold {
			in.At += late
		}
	}
	return attempt
}

func perfectly(int) minigames.Grade { return minigames.Perfect }

// With -v it prints the player's mean score at each rank.
func TestOnePlayerScoresLessAtEachRank(t *testing.T) {
	for _, game := range all.Games() {
		if flawsFor(game.ID) == (flaws{}) {
			continue
		}
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			flawed := *game
			flawed.Start = func(env *minigames.Env) minigames.Game {
				return flawedPlayer{Game: game.Start(env), flaws: flawsFor(game.ID)}
			}
			play := func(setup minigames.Setup) (*minigames.Run, error) {
				return minigames.Autoplay(&flawed, setup, ^setup.Seed, perfectly)
			}
			var means []float64
			for rank := contest.Normal; rank <= contest.Master; rank++ {
				means = append(means, meanScore(t, game, rank, 150, play))
			}
			t.Logf("%.2f", means)
			if slices.Reverse(means); !slices.IsSorted(means) || means[contest.Master]-means[0] < 0.04 {
				t.Errorf("from Master down, the means are %.3f", means)
			}
		})
	}
}

// The perfect players of these two games adapt to the rank, so TestOnePlayerScoresLessAtEachRank cannot use them.
func TestSpotAndReactionAskForMoreAtMaster(t *testing.T) {
	spot, reaction := all.Games().Find("spot"), all.Games().Find("reaction")
	brightness := func(rank contest.Rank) (sum int) {
		run, err := spot.NewRun(contestSetup(spot, rank))
		if err != nil {
			t.Fatal(err)
		}
		var scene minigames.Scene
		run.Draw(0, &scene)
		for _, shape := range scene.Shapes {
			if shape.Target {
				sum += int(shape.Color & 0xff)
			}
		}
		return sum
	}
	if dimmer := brightness(contest.Normal) - brightness(contest.Master); dimmer != 6 {
		t.Errorf("the treasure is %d dimmer at Master, want 6", dimmer)
	}

	atNormal, err := minigames.Autoplay(reaction, contestSetup(reaction, contest.Normal), 1,
		func(int) minigames.Grade { return minigames.OK })
	if err != nil {
		t.Fatal(err)
	}
	replay := atNormal.Replay()
	replay.Setup = contestSetup(reaction, contest.Master)
	atMaster, err := replay.Play(all.Games())
	if err != nil || !atNormal.Result().Won || atMaster.Finish().Result().Won {
		t.Errorf("the same clicks must win at Normal and lose at Master (%v)", err)
	}
}

func TestExpertBotsAverageWithinTheirRangeAtMaster(t *testing.T) {
	skill, _ := bots.Expert.Skill()
	for _, game := range all.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			mean := meanScore(t, game, contest.Master, 60, func(setup minigames.Setup) (*minigames.Run, error) {
				played, err := bots.Play(game, setup, bots.Expert, setup.Seed)
				return played.Run, err
			})
			if mean < skill.Low || mean > skill.High {
				t.Errorf("they average %.3f, outside %v to %v", mean, skill.Low, skill.High)
			}
		})
	}
}
