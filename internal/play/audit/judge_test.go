package audit

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/people"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
	"github.com/contesthall/contesthall/minigames/kit"
)

//nolint:gochecknoglobals // A test's flag must be declared before the tests run.
var runs = flag.Int("runs", 10, "how many runs each simulated player makes of each game")

type millis = minigames.Millis

func play(game *minigames.Definition, setup minigames.Setup, p people.Player) *minigames.Run {
	return p.Play(game, setup)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func judge(run *minigames.Run) Finding {
	replay, material := run.Replay().Encode()
	return must(Judge(minigames.List{run.Definition()}, replay, material))
}

func defaultSetup(game *minigames.Definition) minigames.Setup {
	setup, _, err := music.NewLibrary("").Prepare(game, minigames.Setup{Band: minigames.DefaultBand})
	return must(setup, err)
}

// flagged is the percentage of a kind of player's runs that are flagged, and their mean score.
func flagged(game *minigames.Definition, newPlayer func(*rand.Rand) people.Player) (percent, score float64) {
	setup := defaultSetup(game)
	for seed := range *runs {
		setup.Seed = uint32(seed)
		run := play(game, setup, newPlayer(rand.New(rand.NewPCG(uint64(seed), 1))))
		if score += run.Result().Score; judge(run) != (Finding{}) {
			percent += 100
		}
	}
	return percent / float64(*runs), score / float64(*runs)
}

// TestRates prints the table in docs/dev/simulations.md.
func TestRates(t *testing.T) {
	// Their marks lie on the ticks' grid, so a steady person is as exact as a script with jitter.
	onGrid := []string{"beat", "rhythm"}
	// Five presses are too few to tell a little jitter from luck.
	fewPresses := []string{"timing", "wave", "balance", "fishing", "price"}
	for _, game := range all.Games() {
		scripted := func(delay, jitter millis) float64 {
			percent, score := flagged(game, func(r *rand.Rand) people.Player {
				return people.Script(game, r, delay, jitter)
			})
			if score < 0.9 {
				t.Errorf("%s: the script with %d ms of jitter scores only %.2f", game.ID, jitter, score)
			}
			return percent
		}
		instant, jittered, slowed := scripted(0, 0), scripted(25, 5), scripted(210, 15)
		experts, score := flagged(game, func(r *rand.Rand) people.Player { return people.Expert(game, r) })
		t.Logf("| `%s` | %.0f | %.0f | %.0f | %.2f | %.0f |", game.ID, instant, jittered, slowed, experts, 100*score)
		if instant < 90 || jittered < 70 && !slices.Contains(slices.Concat(onGrid, fewPresses), game.ID) {
			t.Errorf("%s: caught %.0f%% of instant scripts and %.0f%% with jitter", game.ID, instant, jittered)
		}
		if experts > 0.5 || score < 0.8 {
			t.Errorf("%s: flagged %.2f%% of people, who score %.2f", game.ID, experts, score)
		}
	}
}

func TestPeoplePassAtTheSmallestSettings(t *testing.T) {
	for _, game := range all.Games() {
		if game.TieBreak != minigames.ByTime || game.Quickest == 0 {
			continue
		}
		for _, s := range game.Settings {
			values := s.Choices[:min(len(s.Choices), 3)]
			if len(values) == 0 {
				values = []string{strconv.Itoa(int(s.Min)), strconv.Itoa(int(s.Min) + 1)}
			}
			for _, value := range values {
				setup := minigames.Setup{Band: minigames.DefaultBand, Settings: minigames.Settings{s.Key: value}}
				for seed := range *runs {
					setup.Seed = uint32(seed)
					p := people.Expert(game, rand.New(rand.NewPCG(uint64(seed), 1)))
					if got := judge(play(game, setup, p)); got != (Finding{}) {
						t.Errorf("%s with %s %s, seed %d: flagged for %+v", game.ID, s.Key, value, seed, got)
					}
				}
			}
		}
	}
}

func TestEachSignGivesItsFigure(t *testing.T) {
	for id, c := range map[string]struct {
		delay millis
		want  Finding
	}{
		"whack": {100, Finding{Reaction, 100}}, "spot": {210, Finding{Solution, 4630}},
		"simon": {50, Finding{Pace, 50}}, "steady": {0, Finding{Exact, 0}},
		"harvest": {400, Finding{Even, 0}}, "merge": {300, Finding{Even, 0}},
	} {
		game := all.Games().Find(id)
		p := people.Script(game, rand.New(rand.NewPCG(1, 1)), c.delay, 0)
		if id == "harvest" {
			p = p.WithoutMoves()
		}
		if got := judge(play(game, defaultSetup(game), p)); got != c.want {
			t.Errorf("%s: got %+v, want %+v", id, got, c.want)
		}
	}
}

func TestMashingIsFlaggedOnlyBeyondAHand(t *testing.T) {
	for _, game := range all.Games() {
		setup, random := defaultSetup(game), minigames.NewRand(1)
		run := must(game.NewRun(setup))
		for at := millis(0); !run.Over() && at < 60_000; at += random.Wait(10, 90) {
			run.Input(minigames.Input{
				At: at, Kind: minigames.InputKind(random.Below(4)), Lane: random.Below(4),
				X: random.Below(minigames.Width), Y: random.Below(minigames.Height),
			})
		}
		if run.Stop(); judge(run) != (Finding{}) {
			t.Errorf("%s: a masher is flagged for %+v", game.ID, judge(run))
		}
	}
	rhythm := all.Games().Find("rhythm")
	run := must(rhythm.NewRun(defaultSetup(rhythm)))
	for at := millis(0); !run.Over(); at += 10 {
		run.Input(kit.LaneAt(int(at)%3, at))
	}
	if got := judge(run); got != (Finding{Rate, 100}) {
		t.Errorf("100 presses a second: got %+v", got)
	}
}
