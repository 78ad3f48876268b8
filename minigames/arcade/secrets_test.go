package arcade

import (
	"reflect"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// keepsSecret draws a game before each step of many runs, twice: as it is, and with its seed, its random generator
// and whatever else is hidden changed. The scenes must be equal in every shape, key, layer, place in the order, and
// cue, and so must the points. disguise changes a copy of the game, given the scene time.
func keepsSecret[T any, G interface {
	*T
	minigames.Game
}](t *testing.T, definition func() *minigames.Definition, base func(G) *base, disguise func(G, minigames.Millis)) {
	t.Helper()
	for seed := range uint32(8) {
		play, rand := startTest[G](t, definition(), minigames.Setup{Seed: seed, Contest: true}), minigames.NewRand(seed)
		compare := func() {
			for _, ahead := range []minigames.Millis{0, 100, 550} {
				copied := *play.game
				other := G(&copied)
				env := *base(other).env
				env.Seed, env.Rand = ^seed, minigames.NewRand(^seed)
				base(other).env = &env
				now := base(other).clock + ahead
				disguise(other, now)

				var scene, disguised minigames.Scene
				play.game.Draw(now, &scene)
				other.Draw(now, &disguised)
				if !reflect.DeepEqual(scene, disguised) || play.game.Tally().Points != other.Tally().Points {
					t.Fatalf("seed %d: the scene at %d ms depends on a secret", seed, now)
				}
			}
		}
		compare()
		for step := 0; step < 20 && !play.Over(); step++ {
			for _, in := range play.game.Attempt(step, minigames.Grade(rand.Below(4)), rand).Inputs {
				play.Input(in)
				compare()
			}
		}
	}
}

func TestScenesHoldNoSecret(t *testing.T) {
	t.Run("merge", func(t *testing.T) {
		keepsSecret(t, mergeGame, func(g *merge) *base { return &g.base }, func(*merge, minigames.Millis) {})
	})
	t.Run("stack", func(t *testing.T) {
		keepsSecret(t, stackGame, func(g *stack) *base { return &g.base }, func(*stack, minigames.Millis) {})
	})
	t.Run("math", func(t *testing.T) {
		keepsSecret(t, mathGame, func(g *maths) *base { return &g.base }, func(g *maths, now minigames.Millis) {
			if g.sum.answer += 111; now < g.start {
				g.sum.text = "the next sum"
			}
		})
	})
	t.Run("sudoku", func(t *testing.T) {
		keepsSecret(t, sudokuGame, func(g *sudoku) *base { return &g.base }, func(g *sudoku, _ minigames.Millis) {
			g.solution, g.blanks = digits{}, slices.Sorted(slices.Values(g.blanks))
		})
	})
	t.Run("sort", func(t *testing.T) {
		keepsSecret(t, sortGame, func(g *sorting) *base { return &g.base }, func(g *sorting, _ minigames.Millis) {
			g.plan = nil
		})
	})
	t.Run("reaction", func(t *testing.T) {
		baseOf := func(g *reaction) *base { return &g.base }
		keepsSecret(t, reactionGame, baseOf, func(g *reaction, now minigames.Millis) {
			if now < g.appears {
				g.appears, g.spot = now+9999, minigames.Box{}
			}
		})
	})
	t.Run("memory", func(t *testing.T) {
		keepsSecret(t, memoryGame, func(g *memory) *base { return &g.base }, func(g *memory, _ minigames.Millis) {
			for i := range g.cards {
				if !g.cards[i].found && i != g.first && i != g.second {
					g.cards[i] = card{}
				}
			}
		})
	})
	t.Run("word", func(t *testing.T) {
		baseOf := func(g *unscramble) *base { return &g.base }
		keepsSecret(t, wordGame, baseOf, func(g *unscramble, now minigames.Millis) {
			if g.env.Words, g.dealt = nil, nil; now < g.start {
				g.scramble = "zzzzzz"
			}
		})
	})
}

// Where a sudoku's entry is wrong but repeats nothing, it must look and sound like a right one.
func TestSudokuDoesNotSayWhichEntriesAreRight(t *testing.T) {
	compared := 0
	for seed := range uint32(20) {
		var looks []minigames.Scene
		for key := range sudokuSide {
			play := startTest[*sudoku](t, sudokuGame(), minigames.Setup{Seed: seed})
			if play.click(1000, sudokuPad().Cell(key)); play.game.grid.clashes(play.game.selected) {
				continue
			}
			var scene minigames.Scene
			play.Draw(1000, &scene)
			own := minigames.Key{Name: "digit", Index: play.game.selected}
			scene.Shapes = slices.DeleteFunc(scene.Shapes, func(shape minigames.Shape) bool { return shape.Key == own })
			looks = append(looks, scene)
		}
		for _, look := range looks[1:] {
			equal(t, "scene", look, looks[0])
			compared++
		}
	}
	if compared == 0 {
		t.Fatal("no blank had two digits that fit")
	}
}
