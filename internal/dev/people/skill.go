package people

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/contesthall/contesthall/minigames"
)

// Habit is how much someone plays, and how good they can get.
type Habit struct {
	// Games and Contests are how many they play on each of those days.
	DaysAWeek, Games, Contests int
	// First is their skill at a game that is new to them, and Peak what practice brings it towards.
	First, Peak float64
}

// Casual plays for about a quarter of an hour, twice a week.
func Casual() Habit { return Habit{DaysAWeek: 2, Games: 8, Contests: 2, First: 0, Peak: 0.6} }

// Keen plays for about an hour, on six days a week.
func Keen() Habit { return Habit{DaysAWeek: 6, Games: 40, Contests: 6, First: 0.2, Peak: 1} }

// Skill is theirs at a game after so many runs of it. Twenty runs bring them halfway to their peak.
func (h Habit) Skill(runs int) float64 {
	return h.First + (h.Peak-h.First)*float64(runs)/float64(runs+20)
}

// Play is one run by someone whose skill is from 0, a beginner, to 1, the best on a server. The setup's seed decides
// it all.
func Play(game *minigames.Definition, setup minigames.Setup, skill float64, inArena bool) *minigames.Run {
	random := rand.New(rand.NewPCG(uint64(setup.Seed), 1))
	between := func(beginner, best float64) float64 { return beginner * math.Pow(best/beginner, skill) }
	form, times := math.Exp(0.1*random.NormFloat64()), personTimes()[game.ID]
	slowness := between(2, 1)
	if think, ok := puzzleTimes()[game.ID]; ok {
		times[0], slowness = think, between(3, 1)
	}
	var reach float64
	if inArena {
		reach = arenaTimes()[game.ID]
	}
	about := func(mean float64) func() millis {
		return func() millis { return millis((mean + reach) * slowness * form * math.Exp(0.2*random.NormFloat64())) }
	}
	hand, wrong := between(90, 20)*form, between(0.15, 0.01)
	p := Player{
		think: about(times[0]), move: about(times[1]), stamp: connection(game, random),
		slip: func() millis { return millis(math.Round(hand * random.NormFloat64())) },
		errs: func() bool { return random.Float64() < wrong },
	}
	if errs, think := p.errs, p.think; slices.Contains([]string{"sudoku", "sort", "word"}, game.ID) {
		p.errs, p.think = nil, func() millis { // Here a mistake is put right, and costs only time.
			if errs() {
				return 4 * think()
			}
			return think()
		}
	}
	return p.Play(game, setup)
}

// puzzleTimes is how long the best player takes to work a decision out, which an [Expert] does not need to.
func puzzleTimes() map[string]float64 {
	return map[string]float64{
		"math": 900, "spot": 1500, "merge": 350, "sort": 700, "sudoku": 1500, "word": 2000, "memory": 600, "maze": 800,
	}
}

// arenaTimes is what turning or walking adds to each of the best player's inputs in an arena.
func arenaTimes() map[string]float64 {
	return map[string]float64{
		"whack": 60, "harvest": 100, "simon": 150, "sigil": 200, "recipe": 150, "spot": 1500, "maze": 400,
	}
}
