package all_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/medals"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/kit"
)

//nolint:gochecknoglobals // A test's flag must be declared before the tests run.
var blindRuns = flag.Int("blind-runs", 40, "how many blind runs of each setup must win no medal")

type millis = minigames.Millis

// nearPerfect is a score that could hold a record.
const nearPerfect = 0.9

// blindLimits bounds a blind player's mean score, as the masher's is bounded, and their share of near-perfect runs.
func blindLimits(game string) (mean, luck float64) {
	if game == "rhythm" { // Every lane on the song's beat hits the notes, but the stray presses end each streak.
		return 0.5, 0
	}
	return 0.35, 0.005
}

// gesture is what a blind player does on each beat, which it counts from 0. Its inputs' times are from the beat.
type gesture struct {
	name   string
	inputs func(beat int) []minigames.Input
}

// blindStrategy makes a gesture at first, and then once in each period. With first equal to the period, that is also
// a fixed delay from its last action.
type blindStrategy struct {
	gesture
	first, period millis
}

func (s blindStrategy) String() string {
	return fmt.Sprintf("%s at %d ms and every %d ms", s.name, s.first, s.period)
}

func (s blindStrategy) play(run *minigames.Run) float64 {
	for beat := 0; !run.Over(); beat++ {
		at := s.first + s.period*millis(beat)
		for _, in := range s.inputs(beat) {
			in.At = at + min(in.At, s.period)
			run.Input(in)
		}
	}
	return run.Result().Score
}

func always(name string, inputs ...minigames.Input) gesture {
	return gesture{name, func(int) []minigames.Input { return inputs }}
}

func inTurn(name string, inputs ...minigames.Input) gesture {
	return gesture{name, func(beat int) []minigames.Input { return inputs[beat%len(inputs):][:1] }}
}

func gesturesFor(controls minigames.Controls) (gestures []gesture) {
	if controls.Press {
		gestures = append(gestures, always("a press", kit.PressAt(0)))
	}
	if controls.Hold {
		for _, held := range []millis{800, 1000, 1200} {
			release := minigames.Input{At: held, Kind: minigames.Release}
			gestures = append(gestures, always(fmt.Sprintf("a hold of %d ms", held), kit.PressAt(0), release))
		}
	}
	var lanes []minigames.Input
	for lane := range controls.Lanes {
		lanes = append(lanes, kit.LaneAt(lane, 0))
		gestures = append(gestures, always(fmt.Sprint("lane ", lane), lanes[lane]))
	}
	if len(lanes) > 0 {
		gestures = append(gestures, always("every lane", lanes...), inTurn("each lane in turn", lanes...))
	}
	if len(lanes) == kit.DirectionCount {
		left, down, right := lanes[kit.Left], lanes[kit.Down], lanes[kit.Right]
		gestures = append(gestures, inTurn("A S D S", left, down, right, down))
	}
	if controls.Point {
		grid := kit.Grid{Area: minigames.Field().Inset(20), Columns: 3, Rows: 3}
		var points []minigames.Input
		for i := range grid.Columns * grid.Rows {
			points = append(points, kit.PointAt(grid.Cell(i), 0))
		}
		for _, in := range []minigames.Input{points[0], points[1], points[4], points[7]} {
			gestures = append(gestures, always(fmt.Sprintf("a click on %d,%d", in.X, in.Y), in))
		}
		gestures = append(gestures, inTurn("a click on nine places in turn", points...))
	}
	return gestures
}

// blindStrategies tries finer timings in a game that takes only presses, since nothing else can vary there.
func blindStrategies(controls minigames.Controls) (strategies []blindStrategy) {
	growth, phases := millis(4), millis(2)
	if controls.Press {
		growth, phases = 25, 6
	}
	for _, gesture := range gesturesFor(controls) {
		for period := millis(100); period <= 9000; period += max(period/growth/50*50, 50) {
			for phase := range phases {
				strategies = append(strategies, blindStrategy{gesture, period - period*phase/phases, period})
			}
		}
	}
	return strategies
}

// blindResult is a strategy's mean score, and the share of its runs that were near perfect.
type blindResult struct {
	blindStrategy
	mean, luck float64
}

// bestBlindPlay narrows the strategies down in heats. Each heat has fresh seeds, so that the result is not the luck of
// the last. It returns the finalists with the highest mean and with the most near-perfect runs.
func bestBlindPlay(t *testing.T, game *minigames.Definition, setup minigames.Setup) (steadiest, luckiest blindResult) {
	t.Helper()
	setup, _, err := music.NewLibrary("").Prepare(game, setup)
	if err != nil {
		t.Fatal(err)
	}
	start := func(seed int) *minigames.Run {
		setup.Seed = uint32(seed)
		run, err := game.NewRun(setup)
		if err != nil {
			t.Fatal(err)
		}
		return run
	}
	var results []blindResult
	for _, strategy := range blindStrategies(start(0).Controls()) {
		results = append(results, blindResult{blindStrategy: strategy})
	}
	for _, heat := range []struct{ entrants, seeds int }{{len(results), 4}, {40, 25}, {3, 400}} {
		results = results[:heat.entrants]
		for i := range results {
			result := &results[i]
			result.mean, result.luck = 0, 0
			for run := range heat.seeds {
				score := result.play(start(heat.seeds + run))
				if result.mean += score / float64(heat.seeds); score >= nearPerfect {
					result.luck += 1 / float64(heat.seeds)
				}
			}
		}
		slices.SortStableFunc(results, func(a, b blindResult) int { return cmp.Compare(b.mean, a.mean) })
	}
	return results[0], slices.MaxFunc(results, func(a, b blindResult) int { return cmp.Compare(a.luck, b.luck) })
}

// With -v it prints each game's best blind strategy.
func TestBlindPlayDoesNotPay(t *testing.T) {
	for _, game := range all.Games() {
		for _, rank := range []contest.Rank{contest.Normal, contest.Master} {
			if game.Secret && rank == contest.Master {
				continue // A blind player has no use for a puzzle's speeds and targets.
			}
			t.Run(game.ID+"/"+rank.String(), func(t *testing.T) {
				t.Parallel()
				checkBlindPlay(t, game, contestSetup(game, rank))
			})
		}
	}
}

// Free play gives it half an hour.
func TestCirclingDoesNotWinMergeInFreePlay(t *testing.T) {
	checkBlindPlay(t, all.Games().Find("merge"), minigames.Setup{Band: minigames.DefaultBand})
}

func checkBlindPlay(t *testing.T, game *minigames.Definition, setup minigames.Setup) {
	t.Helper()
	steadiest, luckiest := bestBlindPlay(t, game, setup)
	t.Logf("%v averages %.3f; %.2f%% near perfect", steadiest.blindStrategy, steadiest.mean, 100*luckiest.luck)
	meanLimit, luckLimit := blindLimits(game.ID)
	if steadiest.mean >= meanLimit {
		t.Errorf("%v averages %.3f, and must stay under %v", steadiest.blindStrategy, steadiest.mean, meanLimit)
	}
	checkNoMedal(t, game, setup, steadiest.blindStrategy, luckiest.blindStrategy)
	if luckiest.luck > luckLimit {
		t.Errorf("%v is near perfect in %.2f%% of runs", luckiest.blindStrategy, 100*luckiest.luck)
	}
}

// checkNoMedal grades the runs of blind strategies, and of doing nothing, by the marks of each view.
func checkNoMedal(t *testing.T, game *minigames.Definition, setup minigames.Setup, strategies ...blindStrategy) {
	t.Helper()
	prepared, err := content.Prepare(music.NewLibrary(""), game, setup)
	if err != nil {
		t.Fatal(err)
	}
	table, boards := medals.NewTable(minigames.List{game}), prepared.Leaderboards()
	for seed := range uint32(*blindRuns) {
		prepared.Setup.Seed = seed
		run, _ := game.NewRun(prepared.Setup)
		if seed == 0 {
			run.Advance(minigames.Never)
		}
		strategy := strategies[int(seed)%len(strategies)]
		strategy.play(run)
		r := run.Result()
		result := store.Best{
			Score: r.Score, Points: r.Points, DurationMS: int64(r.Duration), TieBreakMS: new(int(r.MeanError())),
		}
		if i := slices.IndexFunc(boards, func(b content.Leaderboard) bool {
			return table.Grade(store.Board{Key: b.Key, Game: game.ID, Label: prepared.Label}, result) > store.NoMedal
		}); i >= 0 {
			t.Errorf("%v wins a medal with seed %d: %v in %d ms", strategy, seed, r.Tally, r.Duration)
		}
	}
}

// The first rules of these games paid blind play, so they show that the search can find it.
func TestBlindPlayIsFoundWhereItPaid(t *testing.T) {
	for id, least := range map[string]float64{
		"price": 0.7, "spot": 0.6, "fishing": 0.4, "steady": 0.4, "timing": 0.7, "beat": 0.4, "recipe": 0.4,
		"merge": 0.6, "stack": 0.4,
	} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			setup := minigames.Setup{Band: minigames.DefaultBand, Rules: 1, Contest: true}
			steadiest, luckiest := bestBlindPlay(t, all.Games().Find(id), setup)
			t.Logf("%v averages %.3f; %.2f%% near perfect", steadiest.blindStrategy, steadiest.mean, 100*luckiest.luck)
			if steadiest.mean < least {
				t.Errorf("the best strategy found averages only %.3f, want %v or more", steadiest.mean, least)
			}
		})
	}
}
