package bots_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/minigames"
)

func play(t *testing.T, rules drillRules, level bots.Level, seed uint32) bots.Performance {
	t.Helper()
	played, err := bots.Play(rules.definition(), minigames.Setup{Seed: seed}, level, seed)
	if err != nil {
		t.Fatal(err)
	}
	return played
}

func TestScoresLandInTheRange(t *testing.T) {
	for name, test := range map[string]struct {
		rules drillRules
		runs  int
		least float64 // the share of runs in range
	}{
		"five rounds": {fiveRounds(), 500, 1},
		"doubled":     {doubled(), 500, 0.99},
		"streaks":     {streaks(), 30, 1},
		"tower":       {tower(15), 200, 1},
		"tall tower":  {tower(50), 50, 1},
		"coarse":      {coarse(10), 100, 0},
	} {
		for _, level := range bots.Levels()[:4] {
			skill, _ := level.Skill()
			sum, inRange := 0.0, 0
			for seed := range uint32(test.runs) {
				score := play(t, test.rules, level, seed).Run.Result().Score
				sum += score
				if score >= skill.Low && score <= skill.High {
					inRange++
				}
			}
			mean, share := sum/float64(test.runs), float64(inRange)/float64(test.runs)
			t.Logf("%s, %s: mean %.3f, %.3f in range", name, level, mean, share)
			if mean < skill.Low-1e-9 || mean > skill.High+1e-9 || share < test.least {
				t.Errorf("%s, %s: mean %.3f and %.3f of runs in %v to %v",
					name, level, mean, share, skill.Low, skill.High)
			}
		}
	}
}

// drawn returns the grades that a seed draws, by way of a game whose score never calls for a change.
func drawn(t *testing.T, steps int, level bots.Level, seed uint32) []minigames.Grade {
	skill, _ := level.Skill()
	rules := drillRules{steps: steps, score: func([]minigames.Grade) float64 { return skill.Low }}
	return play(t, rules, level, seed).Grades()
}

func TestGradesAreDrawnByTheChances(t *testing.T) {
	for level, want := range map[bots.Level][2]float64{
		bots.Easy: {0.1, 0.2}, bots.Medium: {0.2, 0.15}, bots.Hard: {0.3, 0.1}, bots.Expert: {0.5, 0.05},
	} {
		grades := drawn(t, 10_000, level, 1)
		for i, grade := range []minigames.Grade{minigames.Perfect, minigames.Miss} {
			if got := float64(count(grades, grade)) / 10_000; math.Abs(got-want[i]) > 0.015 {
				t.Errorf("%s drew grade %d at %.3f, want %v", level, grade, got, want[i])
			}
		}
	}
}

func TestScoresSpreadOverTheWholeRange(t *testing.T) {
	for _, level := range bots.Levels()[:4] {
		skill, _ := level.Skill()
		var thirds [3]int
		for seed := range uint32(45) {
			score := play(t, streaks(), level, seed).Run.Result().Score
			thirds[min(int(3*(score-skill.Low)/(skill.High-skill.Low)), 2)]++
		}
		if slices.Min(thirds[:]) < 6 {
			t.Errorf("%s's runs fall into the thirds of its range as %v", level, thirds)
		}
	}
}

func TestTheSearchIsBounded(t *testing.T) {
	for steps, most := range map[int]int{10: 100, 500: 21} {
		for seed := range uint32(10) {
			rules := coarse(steps)
			rules.starts = new(int)
			if play(t, rules, bots.Hard, seed); *rules.starts > most {
				t.Errorf("a game of %d steps was played %d times", steps, *rules.starts)
			}
		}
	}
}

func TestTheScoreIsTheReplayOfTheInputs(t *testing.T) {
	rules := doubled()
	for _, level := range bots.Levels() {
		run := play(t, rules, level, 7).Run
		playback, err := run.Replay().Play(minigames.List{rules.definition()})
		if err != nil {
			t.Fatal(err)
		}
		if again := playback.Finish(); !run.Over() || again.Result() != run.Result() || again.Hash() != run.Hash() {
			t.Errorf("%s: played %+v, replayed %+v", level, run.Result(), again.Result())
		}
		if !reflect.DeepEqual(play(t, rules, level, 7).Run.Replay(), run.Replay()) {
			t.Errorf("%s: the same seed gave other inputs", level)
		}
	}
}

func TestPerfectIdleAndMasher(t *testing.T) {
	if score := play(t, streaks(), bots.Perfect, 1).Run.Result().Score; score != 1 {
		t.Errorf("perfect scored %v", score)
	}
	if inputs := play(t, streaks(), bots.Idle, 1).Run.Replay().Inputs; len(inputs) > 0 {
		t.Errorf("idle gave %v", inputs)
	}
	mashed := play(t, streaks(), bots.Masher, 1).Run
	if lasted := mashed.Result().Duration; len(mashed.Replay().Inputs) != 170 || lasted < 16_900 || lasted >= 17_000 {
		t.Errorf("the masher's %d inputs took %d ms", len(mashed.Replay().Inputs), lasted)
	}
}

func TestPlayRefusesBadLevelsAndSetups(t *testing.T) {
	game := fiveRounds().definition()
	_, err := bots.Play(game, minigames.Setup{}, "genius", 0)
	if err == nil || !strings.Contains(err.Error(), "genius") {
		t.Errorf("got %v", err)
	}
	for _, level := range bots.Levels() {
		_, err := bots.Play(game, minigames.Setup{Band: 9}, level, 0)
		if err == nil || !strings.Contains(err.Error(), "band") {
			t.Errorf("%s: got %v", level, err)
		}
	}
}

func wantPanicError(t *testing.T, what string, err error) {
	t.Helper()
	if fault, ok := errors.AsType[*minigames.PanicError](err); !ok || fault.Game != "drill" || fault.Value != "boom" {
		t.Errorf("%s gives %v, want the game's panic", what, err)
	}
}

// panicking is a drill whose tally panics in one run, counted from 1, or in every run for 0.
func panicking(run int) *minigames.Definition {
	rules, score := fiveRounds(), coarse(5).score
	rules.starts = new(int)
	rules.score = func(grades []minigames.Grade) float64 {
		if run == 0 || run == *rules.starts {
			panic("boom")
		}
		return score(grades)
	}
	return rules.definition()
}

func TestAGamesPanicIsAnErrorAtEveryLevel(t *testing.T) {
	for _, level := range bots.Levels() {
		_, err := bots.Play(panicking(0), minigames.Setup{}, level, 1)
		wantPanicError(t, string(level), err)
	}
}

func TestALaterTrialDoesNotHideAPanic(t *testing.T) {
	// No score lies in an expert's range, so the search plays many trials.
	for run := 1; run <= 5; run++ {
		_, err := bots.Play(panicking(run), minigames.Setup{}, bots.Expert, 1)
		wantPanicError(t, fmt.Sprint("a panic in trial ", run), err)
	}
}
