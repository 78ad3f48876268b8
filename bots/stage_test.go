package bots_test

import (
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

// stageSetups are the default setups of the stage games, by id.
func stageSetups(t *testing.T) map[string]minigames.Setup {
	t.Helper()
	setups := map[string]minigames.Setup{}
	for _, game := range stage.Games() {
		setup, _, err := music.NewLibrary("").Prepare(game, minigames.Setup{Band: minigames.DefaultBand, Contest: true})
		must(t, err)
		setups[game.ID] = setup
	}
	return setups
}

// With -v it prints the figures of docs/dev/simulations.md.
func TestStageGameScoresLieInEachLevelsRange(t *testing.T) {
	runs := float64(seedCount())
	setups := stageSetups(t)
	for _, game := range stage.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			setup := setups[game.ID]
			for _, difficulty := range contest.Difficulties() {
				skill, _ := bots.Level(difficulty).Skill()
				var total, inRange, judged, perfect, missed float64
				for setup.Seed = range uint32(runs) {
					performance, err := bots.Play(game, setup, bots.Level(difficulty), setup.Seed)
					must(t, err)
					result := performance.Run.Result()
					total += result.Score
					if result.Score >= skill.Low && result.Score <= skill.High {
						inRange++
					}
					for _, count := range result.Grades {
						judged += float64(count)
					}
					perfect += float64(result.Grades[minigames.Perfect])
					missed += float64(result.Grades[minigames.Miss])
				}
				t.Logf("| `%s` | %s | %.0f-%.0f | %.1f | %.1f | %.0f | %.1f | %.0f | %.1f |",
					game.ID, difficulty, 100*skill.Low, 100*skill.High,
					100*total/runs, 100*inRange/runs,
					100*skill.Perfect, 100*perfect/judged, 100*skill.Miss, 100*missed/judged)
				if mean := total / runs; mean < skill.Low || mean > skill.High || inRange < 0.95*runs {
					t.Errorf("%s: the mean is %.3f, with %.0f runs in range", difficulty, mean, inRange)
				}
			}
		})
	}
}

func TestAnExpertBeatsAnEasyBotWithTheStageGames(t *testing.T) {
	t.Parallel()
	games, setups := stage.Games(), stageSetups(t)
	prepare := func(id string) (*minigames.Definition, minigames.Setup, error) {
		return games.Find(id), setups[id], nil
	}
	for _, places := range []int{2, 4} {
		wins := timesAhead(t, contest.Expert, contest.Easy, places, prepare)
		t.Logf("the expert finished ahead %d times in 1000, with %d on stage", wins, places)
		if wins < 900 {
			t.Error("want 900 at least")
		}
	}
}
