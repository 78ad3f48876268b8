package catalog

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/minigames"
)

// begin starts a run, and returns it with its game so that a test can see what the seed chose.
func begin[G minigames.Game](
	t *testing.T, definition *minigames.Definition, seed uint32, band int,
) (*minigames.Run, G) {
	t.Helper()
	var game minigames.Game
	start := definition.Start
	definition.Start = func(env *minigames.Env) minigames.Game {
		game = start(env)
		return game
	}
	run, err := definition.NewRun(minigames.Setup{Seed: seed, Band: band})
	if err != nil {
		t.Fatal(err)
	}
	return run, game.(G)
}

// underRules makes a definition play by an older version of its rules.
func underRules(rules int, definition *minigames.Definition) *minigames.Definition {
	definition.Rules = rules
	return definition
}

func wantScore(t *testing.T, run *minigames.Run, want float64) {
	t.Helper()
	if got := run.Result().Score; math.Abs(got-want) > 1e-4 {
		t.Errorf("the score is %.4f, want %.4f; events %v", got, want, run.Events())
	}
}

func wantEvents(t *testing.T, run *minigames.Run, want ...[]int) {
	t.Helper()
	if got := run.Events(); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the events are %v, want %v", got, want)
	}
}

func wantEnd(t *testing.T, run *minigames.Run, want millis) {
	t.Helper()
	if got := run.Result().Duration; !run.Over() || got != want {
		t.Errorf("over is %v at %d ms, want the end at %d", run.Over(), got, want)
	}
}

// shapesNamed draws a run and keeps the shapes with one name in their key.
func shapesNamed(run *minigames.Run, now millis, name string) []minigames.Shape {
	var scene minigames.Scene
	run.Draw(now, &scene)
	return slices.DeleteFunc(scene.Shapes, func(shape minigames.Shape) bool { return shape.Key.Name != name })
}

func TestActivities(t *testing.T) {
	want := []string{
		"beat: combat boss elite group-departure",
		"whack: mining quarrying logging salvage",
		"simon: smithing carpentry leatherworking clothworking tinkering artifice masonry",
		"fishing: fishing",
		"recipe: cooking preservation alchemy complex-crafting",
		"spot: scouting surveying cartography weather-sense",
		"harvest: herbalism gathering farming quick-gather",
		"maze: routefinding navigation waterfinding campcraft",
		"steady: field-medicine healing surgery instrument-work",
		"sigil: ",
		"price: trade appraisal negotiation market",
		"patience: animal-handling beastbonding taming mount-husbandry",
	}
	var got []string
	for _, game := range Games() {
		got = append(got, game.ID+": "+strings.Join(game.Activities, " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestBotsAverageInTheirRangesAtAHumanPace(t *testing.T) {
	const tolerance = 1e-9
	seeds := 200.0
	if testing.Short() {
		seeds = 80
	}
	for _, game := range Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			for _, level := range []bots.Level{bots.Easy, bots.Medium, bots.Hard, bots.Expert} {
				mean := 0.0
				for seed := range uint32(seeds) {
					setup := minigames.Setup{Seed: seed, Band: minigames.DefaultBand, Contest: true}
					played, err := bots.Play(game, setup, level, seed)
					if err != nil {
						t.Fatal(err)
					}
					mean += played.Run.Result().Score / seeds
					var last millis
					for _, in := range played.Run.Replay().Inputs {
						if in.At-last < 150 {
							t.Fatalf("%s, seed %d: an input at %d ms follows one at %d", level, seed, in.At, last)
						}
						last = in.At
					}
				}
				t.Logf("%s %.3f", level, mean)
				if skill, _ := level.Skill(); mean < skill.Low-tolerance || mean > skill.High+tolerance {
					t.Errorf("%s averages %.3f, outside %.2f to %.2f", level, mean, skill.Low, skill.High)
				}
			}
		})
	}
}

func BenchmarkBot(b *testing.B) {
	for _, game := range Games() {
		b.Run(game.ID, func(b *testing.B) {
			for seed := uint32(0); b.Loop(); seed++ {
				setup := minigames.Setup{Seed: seed, Band: minigames.DefaultBand}
				if _, err := bots.Play(game, setup, bots.Hard, seed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, game := range Games() {
		b.Run(game.ID, func(b *testing.B) {
			run, err := game.NewRun(minigames.Setup{Seed: 1, Band: minigames.DefaultBand})
			if err != nil {
				b.Fatal(err)
			}
			run.Advance(3000)
			var scene minigames.Scene
			b.ReportAllocs()
			for b.Loop() {
				run.Draw(3000, &scene)
			}
		})
	}
}
