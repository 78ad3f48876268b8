package arcade

import (
	"math"
	"reflect"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// testRun is a run, and the game inside it.
type testRun[G minigames.Game] struct {
	*minigames.Run
	t    *testing.T
	game G
}

func startTest[G minigames.Game](t *testing.T, definition *minigames.Definition, setup minigames.Setup) *testRun[G] {
	t.Helper()
	play, start := &testRun[G]{t: t}, definition.Start
	definition.Start = func(env *minigames.Env) minigames.Game {
		play.game = start(env).(G)
		return play.game
	}
	run, err := definition.NewRun(setup)
	if err != nil {
		t.Fatal(err)
	}
	play.Run = run
	return play
}

func withTarget(target string) minigames.Setup {
	return minigames.Setup{Seed: 1, Settings: minigames.Settings{"target": target}}
}

func (s *testRun[G]) click(at minigames.Millis, boxes ...minigames.Box) {
	for _, aim := range boxes {
		s.Input(kit.PointAt(aim, at))
	}
}

func (s *testRun[G]) say(at minigames.Millis, text string) {
	s.Input(minigames.Input{At: at, Kind: minigames.Typed, Text: text})
}

func (s *testRun[G]) expect(score float64, won, over bool) {
	s.t.Helper()
	if got := s.Result(); math.Abs(got.Score-score) > 1e-12 || got.Won != won || s.Over() != over {
		s.t.Fatalf("got %+v, over %v; want score %v, won %v, over %v", got.Tally, s.Over(), score, won, over)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestDefaultsAndRanges(t *testing.T) {
	type row struct {
		id, target        string
		accepted, refused []string
		points            int
		shortest, longest minigames.Millis
	}
	rows := []row{
		{"merge", "256", []string{"8", "65536"}, []string{"4", "100", "131072"}, 20, 15_000, 1_800_000},
		{"stack", "15", []string{"1", "50"}, []string{"0", "51"}, 15, 5000, 1_800_000},
		{"math", "10", []string{"1", "80"}, []string{"0", "81"}, 15, 20_000, 60_000},
		{"sudoku", "", nil, []string{"1"}, 20, 30_000, 1_800_000},
		{"sort", "", nil, []string{"1"}, 15, 10_000, 1_800_000},
		{"reaction", "650", []string{"121", "10000"}, []string{"120", "10001"}, 10, 3000, 1_800_000},
		{"memory", "20", []string{"8", "100"}, []string{"7", "101"}, 10, 10_000, 1_800_000},
		{"word", "5", []string{"1", "20"}, []string{"0", "21"}, 10, 10_000, 120_000},
	}
	equal(t, "games", len(Games()), len(rows))
	for i, game := range Games() {
		want := rows[i]
		equal(t, "id", game.ID, want.id)
		equal(t, game.ID, game.Prize, minigames.Prize{Points: want.points, ShortestGame: want.shortest})
		for ok, targets := range map[bool][]string{true: want.accepted, false: want.refused} {
			for _, target := range targets {
				_, err := game.Configure(minigames.Settings{"target": target})
				equal(t, game.ID+" accepts "+target, err == nil, ok)
			}
		}
		for contest, longest := range map[bool]minigames.Millis{false: want.longest, true: 60_000} {
			idle := perform(t, game, minigames.Setup{Contest: contest}, bots.Idle)
			equal(t, game.ID+" target", idle.Replay().Setup.Settings["target"], want.target)
			equal(t, game.ID+" left alone", idle.Result().Duration, longest)
		}
	}
}

func perform(t *testing.T, game *minigames.Definition, setup minigames.Setup, level bots.Level) *minigames.Run {
	t.Helper()
	performance, err := bots.Play(game, setup, level, setup.Seed)
	if err != nil {
		t.Fatal(err)
	}
	return performance.Run
}

func TestPerfectPlayWinsAndWouldBePaid(t *testing.T) {
	for _, game := range Games() {
		for seed := range uint32(400) {
			setup := minigames.Setup{Seed: seed, Contest: seed%2 == 0}
			run := perform(t, game, setup, bots.Perfect)
			if result := run.Result(); !result.Won || !setup.Contest && result.Duration < game.Prize.ShortestGame {
				t.Fatalf("%s, seed %d: %+v", game.ID, seed, result)
			}
			for inputs, i := run.Replay().Inputs, 1; i < len(inputs); i++ {
				if gap := inputs[i].At - inputs[i-1].At; gap < 150 {
					t.Fatalf("%s, seed %d: two inputs %d ms apart", game.ID, seed, gap)
				}
			}
		}
	}
}

func TestBotsAverageWithinTheirRange(t *testing.T) {
	for _, game := range Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			if testing.Short() && game.ID == "merge" {
				t.Skip("its scores are so coarse that a mean needs every seed")
			}
			seeds := 200.0
			if testing.Short() {
				seeds = 60
			}
			for _, level := range []bots.Level{bots.Easy, bots.Medium, bots.Hard, bots.Expert} {
				total := 0.0
				for seed := range uint32(seeds) {
					total += perform(t, game, minigames.Setup{Seed: seed, Contest: true}, level).Result().Score
				}
				if skill, _ := level.Skill(); total/seeds < skill.Low || total/seeds > skill.High {
					t.Errorf("%s averages %.3f, outside %v to %v", level, total/seeds, skill.Low, skill.High)
				}
			}
		})
	}
}

func BenchmarkBot(b *testing.B) {
	for _, game := range Games() {
		b.Run(game.ID, func(b *testing.B) {
			for seed := uint32(0); b.Loop(); seed++ {
				setup := minigames.Setup{Seed: seed, Contest: true}
				if _, err := bots.Play(game, setup, bots.Medium, seed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
