// Package gametest checks that a game keeps the contract of package minigames. The built-in games pass the same checks.
//
//	func TestConformance(t *testing.T) { gametest.Check(t, orchard()) }
//
//	func TestGolden(t *testing.T) { gametest.Golden(t, orchard(), "testdata") }
//
// Both need no server and no network, and play the same runs every time. A later version may add checks.
package gametest

import (
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// Check plays a game a few hundred times, with bots and with random inputs. It runs these subtests, and a panic in the
// game fails whichever one meets it:
//
//   - definition: a server accepts it, its icon is in the oldest supported Minecraft, and it has the required texts.
//     If this fails, the rest are not run.
//   - scores: perfect play scores 1, and doing nothing scores 0.
//   - mashing: ten random inputs a second average under 0.35.
//   - runs: every run ends within its Length, its score stays from 0 to 1, and its events fit their names.
//   - replays: a stored run gives the same result again, however its time is cut into steps.
//   - settings: the game can be played and drawn with each setting at either limit.
//   - ranks: perfect play still scores 1 in contests of each higher rank.
//   - scenes: shapes stay on the board, do not flicker and need at most 220 entities. Items exist, and texts can be
//     read in every built-in language. A sound's name must be well formed, but is not looked up.
//   - screens: the same for the explainer, the countdown and the results, which show the game's texts.
//   - scenic: a [minigames.Scenic] game looks the same whether or not its still shapes are drawn again.
//
// For a game with a [minigames.Arena] it also runs these:
//
//   - arena-scenery: it builds, of blocks that every supported Minecraft has. Start and DemoView are clear, and Start
//     has a floor.
//   - arena-scenes: every name and sound exists in every version, labels have texts, and things have their own keys and
//     stay in the plot. Usable blocks are Targets, and usable things at rest are in reach of where a player can walk.
//   - arena-drawing: DrawArena changes nothing, and gives the same things for the same inputs.
//   - arena-countdown: before GO the arena is alike for every seed.
//   - arena-inputs: each input of a perfect run is offered at its time, in reach, and those offered score as much.
//
// With go test -short it looks at fewer scenes.
func Check(t *testing.T, game *minigames.Definition, options ...Option) {
	t.Helper()
	if !t.Run("definition", func(t *testing.T) { newSuite(t, game, options).checkDefinition() }) {
		return
	}
	checks := playChecks()
	if game.Arena != nil {
		checks = append(checks, arenaChecks()...)
	}
	for _, check := range checks {
		t.Run(check.name, func(t *testing.T) { check.run(newSuite(t, game, options)) })
	}
}

// Option changes what [Check] requires.
type Option func(*suite)

// AllowMashing leaves out the mashing check, for a game in which a random answer earns much of the score by design.
func AllowMashing() Option { return func(s *suite) { s.allowMashing = true } }

// EachScene adds a check of your own, which is given every scene that [Check] looks at, one at a time. An error fails
// the test. The function must not change the scene or keep it.
func EachScene(check func(*minigames.Scene) error) Option {
	return func(s *suite) { s.sceneChecks = append(s.sceneChecks, check) }
}

// suite is one subtest's view of the game under test.
type suite struct {
	t    testing.TB
	game *minigames.Definition

	allowMashing bool
	sceneChecks  []func(*minigames.Scene) error
}

func newSuite(t testing.TB, game *minigames.Definition, options []Option) *suite {
	s := &suite{t: t, game: game}
	for _, option := range options {
		option(s)
	}
	return s
}

type namedCheck struct {
	name string
	run  func(*suite)
}

// playChecks are the checks that need a valid definition.
func playChecks() []namedCheck {
	return []namedCheck{
		{"scores", (*suite).checkScores},
		{"mashing", (*suite).checkMashing},
		{"runs", (*suite).checkRuns},
		{"replays", (*suite).checkReplays},
		{"settings", (*suite).checkSettings},
		{"ranks", (*suite).checkRanks},
		{"scenes", (*suite).checkScenes},
		{"screens", (*suite).checkScreens},
		{"scenic", (*suite).checkScenic},
	}
}
