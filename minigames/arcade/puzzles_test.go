package arcade

import (
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestTilesJoinOnceTowardTheWall(t *testing.T) {
	board := tiles{
		1, 1, 1, 1,
		1, 1, 2, 0,
		0, 2, 2, 2,
		3, 0, 0, 3,
	}
	for direction, want := range map[kit.Direction]struct {
		tiles  tiles
		gained int
	}{
		kit.Left:  {tiles{2, 2, 0, 0, 2, 2, 0, 0, 3, 2, 0, 0, 4, 0, 0, 0}, 36},
		kit.Right: {tiles{0, 0, 2, 2, 0, 0, 2, 2, 0, 0, 2, 3, 0, 0, 0, 4}, 36},
		kit.Up:    {tiles{2, 2, 1, 1, 3, 2, 3, 2, 0, 0, 0, 3, 0, 0, 0, 0}, 16},
		kit.Down:  {tiles{0, 0, 0, 0, 0, 0, 0, 1, 2, 2, 1, 2, 3, 2, 3, 3}, 16},
	} {
		slid, _, gained := board.slide(direction)
		equal(t, "tiles", slid, want.tiles)
		equal(t, "gained", gained, want.gained)
	}
}

func TestOneNewTileInTenIsAFour(t *testing.T) {
	rand, fours, cells := minigames.NewRand(1), 0, map[int]bool{}
	for range 10_000 {
		board := tiles{0: 5, 7: 5}
		cell := board.spawn(rand)
		cells[cell] = true
		fours += int(board[cell]) - 1
	}
	if fours < 900 || fours > 1100 || len(cells) != 14 || cells[0] || cells[7] {
		t.Errorf("%d fours, in cells %v", fours, cells)
	}
}

func TestMergeScoresItsTopTile(t *testing.T) {
	play := startTest[*merge](t, mergeGame(), minigames.Setup{})
	play.game.tiles = tiles{6, 6, 7}
	play.expect(0, false, false)
	play.Input(kit.Up.Input(100))
	equal(t, "a blocked move adds no tile", play.game.tiles, tiles{6, 6, 7})
	play.Input(kit.Left.Input(200))
	play.expect(0.25, false, false)
	play.Input(kit.Left.Input(300))
	play.expect(1, true, true)

	play = startTest[*merge](t, mergeGame(), minigames.Setup{})
	play.game.tiles = tiles{0, 3, 4, 5, 6, 5, 6, 4, 3, 4, 3, 5, 6, 5, 6, 4}
	play.Input(kit.Left.Input(100))
	play.expect(1.0/16, false, true)
}

func TestMergeTakesAHeartForSlidingPastAPair(t *testing.T) {
	settings := minigames.Settings{"hearts": "2", "target": "512"}
	play := startTest[*merge](t, mergeGame(), minigames.Setup{Settings: settings})
	for _, c := range []struct {
		what   string
		tiles  tiles
		way    kit.Direction
		hearts int
	}{
		{"no pair", tiles{1, 2}, kit.Down, 2},
		{"a blocked slide", tiles{1, 1}, kit.Up, 2},
		{"one pair of two", tiles{1, 1, 2, 0, 0, 0, 2}, kit.Down, 2},
		{"a pair passed", tiles{1, 0, 1}, kit.Down, 1},
		{"a new 128", tiles{6, 6}, kit.Left, 1},
		{"a new 256", tiles{7, 7}, kit.Left, 2},
		{"a second pair passed", tiles{8, 1, 1}, kit.Down, 1},
		{"a third", tiles{8, 1, 1}, kit.Down, 0},
	} {
		play.game.tiles = c.tiles
		play.Input(c.way.Input(100))
		equal(t, "hearts after "+c.what, play.game.hearts, c.hearts)
	}
	play.expect(0.25, false, true)

	play = startTest[*merge](t, mergeGame(), minigames.Setup{})
	play.game.tiles = tiles{7, 7}
	play.Input(kit.Left.Input(100))
	equal(t, "the points of a win with every heart", play.Result().Points, 256+800)
}

// This player sees only the tiles on the board, and slides at random one time in ten.
func TestLookingOneSlideAheadWinsMerge(t *testing.T) {
	const runs = 300
	wins := 0
	for seed := range uint32(runs) {
		play, rand := startTest[*merge](t, mergeGame(), minigames.Setup{Seed: seed}), minigames.NewRand(^seed)
		for !play.Over() {
			way, _ := play.game.tiles.bestSlide(minigames.Rand{}, 1, play.game.tiles.hasPair())
			if rand.Below(10) == 0 {
				way = kit.Direction(rand.Below(kit.DirectionCount))
			}
			play.Input(way.Input(100))
		}
		wins += oneIf(play.Result().Won)
	}
	if t.Logf("%d wins in %d", wins, runs); wins < runs*4/5 {
		t.Error("that is under four in five")
	}
}

// solutions counts by trying every digit in every blank, and shares no code with the game.
func solutions(grid digits) (count int) {
	cell := slices.Index(grid[:], 0)
	for a := range grid {
		for b := range a {
			if grid[a] != 0 && grid[a] == grid[b] && (a/6 == b/6 || a%6 == b%6 || a/12 == b/12 && a%6/3 == b%6/3) {
				return 0
			}
		}
	}
	if cell < 0 {
		return 1
	}
	for digit := range uint8(6) {
		grid[cell] = digit + 1
		count += solutions(grid)
	}
	return count
}

func TestEverySudokuHasExactlyOneSolution(t *testing.T) {
	for contest, blanks := range map[bool]int{false: 18, true: 12} {
		distinct := map[digits]bool{}
		for seed := range uint32(1000) {
			g := startTest[*sudoku](t, sudokuGame(), minigames.Setup{Seed: seed, Contest: contest}).game
			equal(t, "solutions", solutions(g.given), 1)
			equal(t, "the stored solution is valid", solutions(g.solution), 1)
			equal(t, "blanks", strings.Count(string(g.given[:]), "\x00"), blanks)
			distinct[g.given] = true
		}
		equal(t, "different puzzles", len(distinct), 1000)
	}
}

func TestSudokuScoresRightBlanks(t *testing.T) {
	play := startTest[*sudoku](t, sudokuGame(), minigames.Setup{Seed: 3})
	g := play.game
	write := func(cell, digit int) { play.click(1000, sudokuGrid().Cell(cell), sudokuPad().Cell(digit-1)) }
	for _, cell := range g.blanks[1:] {
		write(cell, int(g.solution[cell]))
	}
	last := g.blanks[0]
	write(last, int(g.solution[last])%6+1)
	play.expect(17.0*17/18/18, false, false)
	equal(t, "clashes", play.Result().Grades[minigames.Miss], 1)

	given := slices.IndexFunc(g.given[:], func(digit uint8) bool { return digit != 0 })
	play.click(1000, sudokuGrid().Cell(given), eraser())
	equal(t, "a given digit stays, and the entry goes",
		[]uint8{g.grid[given], g.grid[last]}, []uint8{g.given[given], 0})
	write(last, int(g.solution[last]))
	play.expect(1, true, true)
}

func TestEverySortPuzzleIsSolvable(t *testing.T) {
	for seed := range uint32(1000) {
		play := startTest[*sorting](t, sortGame(), minigames.Setup{Seed: seed})
		play.expect(0, false, false)
		for _, m := range play.game.plan {
			play.click(0, play.game.tubeColumns().Cell(m.from), play.game.tubeColumns().Cell(m.to))
		}
		play.expect(1, true, true)
		for kind := uint8(1); kind <= 5; kind++ {
			equal(t, "each kind has a tube",
				slices.Contains(play.game.rack.tubes[:], tube{kind, kind, kind, kind}), true)
		}
	}
}

func TestSortMovesAndUndoes(t *testing.T) {
	play := startTest[*sorting](t, sortGame(), minigames.Setup{})
	dealt := rack{[mostTubes]tube{{1, 1, 1, 2}, {2, 2, 2, 1}, {3, 3, 3, 4}, {4, 4, 4, 5}, {5, 5, 5, 3}}, 5}
	play.game.rack = dealt
	tubes := play.game.tubeColumns()
	shift := func(from, to int) { play.click(0, tubes.Cell(from), tubes.Cell(to)) }
	play.click(0, undoButton())
	shift(0, 1) // full
	shift(0, 0)
	equal(t, "nothing moved", play.game.rack, dealt)
	shift(0, 5)
	shift(1, 5) // another kind
	shift(1, 0)
	shift(5, 1)
	play.expect(0.16, false, false)
	equal(t, "refusals", play.Result().Grades[minigames.Miss], 2)
	play.click(0, undoButton())
	play.expect(0.04, false, false)
	play.click(0, restartButton())
	equal(t, "restarted", play.game.rack, dealt)
	equal(t, "events", play.Events(), [][]int{{0, 5, 0}, {1, 0, 0}, {5, 1, 0}, {1, 5, 1}, {0, 1, 1}, {5, 0, 1}})
}

func orderedCards(t *testing.T, target string) (play *testRun[*memory], turn func(at minigames.Millis, cards ...int)) {
	play = startTest[*memory](t, memoryGame(), withTarget(target))
	for i := range play.game.cards {
		play.game.cards[i].kind = i / 2
	}
	return play, func(at minigames.Millis, cards ...int) {
		for _, index := range cards {
			play.click(at, cardGrid().Cell(index))
		}
	}
}

func TestMemoryAllowsTheTargetTries(t *testing.T) {
	for target, score := range map[string]float64{"9": 1, "8": 49.0 / 64} {
		play, turn := orderedCards(t, target)
		turn(0, 0, 0, 2, 2) // double clicks count once
		for index := range cardCount {
			turn(2000, index, 0)
		}
		play.expect(score, score == 1, true)
		equal(t, "first events", play.Events()[:2], [][]int{{0, 2, 0}, {0, 1, 1}})
	}
}

func TestUnlikeCardsShowAsLongAtAnyDelay(t *testing.T) {
	for _, delay := range []minigames.Millis{0, 550} {
		play, turn := orderedCards(t, "20")
		turn(1000, 0, 2)
		for at, want := range []int{2, 0} {
			var scene minigames.Scene
			play.Advance(2199 + minigames.Millis(at))
			play.Draw(2199+minigames.Millis(at)+delay, &scene)
			faces := slices.DeleteFunc(scene.Shapes, func(shape minigames.Shape) bool {
				return shape.Key.Name != "picture"
			})
			equal(t, "cards up", len(faces), want)
		}
	}
}

func TestBuiltInWordsAreUsable(t *testing.T) {
	words, rand := builtInWords(), minigames.NewRand(1)
	if len(words) < 400 || len(slices.Compact(slices.Sorted(slices.Values(words)))) != len(words) {
		t.Errorf("%d words, or one is listed twice", len(words))
	}
	for _, word := range words {
		for range 10 {
			mixed := scramble(word, words, rand)
			if mixed == "" || lettersOf(mixed) != lettersOf(word) || slices.Contains(words, mixed) {
				t.Fatalf("%q is scrambled as %q", word, mixed)
			}
		}
	}
	for range 300 {
		if mixed := scramble("carp", nil, rand); mixed == "crap" {
			t.Fatal("a scramble is rude")
		}
	}
}

func TestWordsGrowAndDoNotRepeat(t *testing.T) {
	for seed := range uint32(50) {
		play := startTest[*unscramble](t, wordGame(), minigames.Setup{Seed: seed})
		seen := map[letterSet]bool{}
		for i := range 20 {
			equal(t, "length", len(play.game.scramble), []int{4, 4, 5, 5, 6}[i%5])
			seen[lettersOf(play.game.scramble)] = true
			play.click(play.game.start, skipButton())
		}
		equal(t, "different words", len(seen), 20)
	}
}

func TestAnyListedAnagramCounts(t *testing.T) {
	setup := withTarget("3")
	setup.Words = []string{"lemon", "melon"}
	play := startTest[*unscramble](t, wordGame(), setup)
	for _, wrong := range []string{"lemno", "apple", "lemonn", "", "lémon"} {
		play.say(0, wrong)
	}
	play.expect(0, false, false)
	play.say(1000, " MeLon ")
	play.say(1899, "lemon")
	play.expect(1.0/9, false, false)
	play.say(1900, "lemon")
	play.click(3000, skipButton())
	play.say(4999, "lemon")
	play.expect(4.0/9, false, false)
	letter := func(r rune) minigames.Box { return play.game.tray().Cell(strings.IndexRune(play.game.scramble, r)) }
	play.click(5000, letter('l'), letter('l'), letter('n'), backButton(),
		letter('e'), letter('m'), letter('o'), letter('n'))
	play.expect(1, true, true)
	equal(t, "last events", play.Events()[5:],
		[][]int{{0, 5, guessedRight}, {1, 5, guessedRight}, {2, 5, skipped}, {3, 5, guessedRight}})
}

func TestWordsThatCannotBeScrambledAreLeftOut(t *testing.T) {
	hopeless := []string{"aaaa", "aaab", "aaba", "abaa", "baaa", "cat", "Seven", "toolong"}
	startTest[*unscramble](t, wordGame(), minigames.Setup{Words: hopeless}).expect(0, false, true)
	for seed := range uint32(50) {
		g := startTest[*unscramble](t, wordGame(), minigames.Setup{Seed: seed, Words: append(hopeless, "garden")}).game
		equal(t, "letters", lettersOf(g.scramble), lettersOf("garden"))
	}
}
