package games

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// tiles is a merge board, row by row.
type tiles [16]int

// slide pushes the tiles up, left, down or right: 0 to 3.
func (t tiles) slide(way int) (slid tiles) {
	for line := range 4 {
		cell := func(i int) int { return [...]int{4*i + line, 4*line + i, 12 - 4*i + line, 4*line + 3 - i}[way] }
		free, joinable := 0, 0
		for i := range 4 {
			if tile := t[cell(i)]; tile != 0 && tile == joinable {
				slid[cell(free-1)], joinable = 2*tile, 0
			} else if tile != 0 {
				slid[cell(free)], joinable, free = tile, tile, free+1
			}
		}
	}
	return slid
}

// passesAPair reports whether a slide joins nothing, though another would.
func (t tiles) passesAPair(way int) bool {
	joins := func(way int) bool {
		before, after := t, t.slide(way)
		slices.Sort(before[:])
		slices.Sort(after[:])
		return before != after
	}
	return !joins(way) && (joins(0) || joins(1))
}

// best looks some moves ahead, as if no tile were added, for big tiles near a corner.
func (t tiles) best(moves int) (way, worth int) {
	for cell, tile := range t {
		worth += tile * tile * (7 - cell/4 - cell%4)
	}
	most := 0
	for next := 0; next < 4 && moves > 0; next++ {
		if slid := t.slide(next); slid != t && !t.passesAPair(next) {
			if _, later := slid.best(moves - 1); later > most {
				way, most = next, later
			}
		}
	}
	return way, worth + most
}

func playMerge(g *gamePlayer) {
	for g.playing(9) {
		var seen tiles
		for _, tile := range g.board.of(words).within(62, 76, 510, 524) {
			seen[int(tile.y-76)/112*4+int(tile.x-62)/112] = tile.number()
		}
		way, _ := seen.best(4)
		g.Tap(keyOf("WASD"[way:][:1]))
	}
}

// playStack lines the highest slab up with the one below it.
func playStack(g *gamePlayer) {
	g.pressOnMeeting(func(s seenBoard) (float64, bool) {
		slabs := s.of(rect).where(func(f figure) bool { return near(f.h, 36) && f.w < 700 })
		slices.SortFunc(slabs, func(a, b figure) int { return int(a.y - b.y) })
		if len(slabs) < 2 || !near(slabs[0].w, slabs[1].w) {
			return 0, false
		}
		return slabs[0].x - slabs[1].x, true
	})
}

// answerSum types the answer, if a sum is being asked.
func answerSum(g *gamePlayer) {
	if len(g.board.named("?")) == 0 {
		return
	}
	var a, b int
	var sign string
	_, err := fmt.Sscan(g.board.of(words).within(54, 132, 424, 222)[0].name, &a, &sign, &b)
	g.r.Must(err)
	g.Say(fmt.Sprint(map[string]int{"+": a + b, "-": a - b, "×": a * b, "÷": a / b}[sign]))
}

func playMath(g *gamePlayer) {
	for g.playing(40) {
		answerSum(g)
	}
}

func sudokuDigits(s seenBoard) (grid [36]int) {
	for _, digit := range s.of(words).within(40, 75, 490, 525) {
		grid[int(digit.y-75)/75*6+int(digit.x-40)/75] = digit.number()
	}
	return grid
}

func playSudoku(g *gamePlayer) {
	g.playing(4)
	grid := sudokuDigits(g.board)
	for i := range 36 * 36 {
		cell, digits := i%36, []int{1, 2, 3, 4, 5, 6}
		for other, digit := range grid {
			if other/6 == cell/6 || other%6 == cell%6 || other/12 == cell/12 && other%6/3 == cell%6/3 {
				digits = slices.DeleteFunc(digits, func(d int) bool { return d == digit })
			}
		}
		if grid[cell] == 0 && len(digits) == 1 {
			grid[cell] = digits[0]
			key := g.board.named(fmt.Sprint(digits[0])).within(545, 90, 765, 420)[0]
			g.click(float64(77+75*(cell%6)), float64(112+75*(cell/6)))
			g.click(key.x, key.y)
			g.r.Pass(time.Second)
		}
	}
}

// tubes has a letter for each ball, bottom first.
type tubes [7]string

func (t tubes) solve(seen map[tubes]bool) (moves [][2]int, solved bool) {
	if !slices.ContainsFunc(t[:], func(tube string) bool { return tube != "" && strings.Count(tube, tube[:1]) != 4 }) {
		return nil, true
	}
	position := t
	if slices.Sort(position[:]); seen[position] {
		return nil, false
	}
	seen[position] = true
	for i := range 49 {
		from, to, next := i/7, i%7, t
		if from == to || t[from] == "" || len(t[to]) == 4 {
			continue
		}
		if ball := t[from][len(t[from])-1:]; t[to] == "" || strings.HasSuffix(t[to], ball) {
			next[from], next[to] = strings.TrimSuffix(t[from], ball), t[to]+ball
			if moves, solved = next.solve(seen); solved {
				return append([][2]int{{from, to}}, moves...), true
			}
		}
	}
	return nil, false
}

func playSort(g *gamePlayer) {
	g.playing(4)
	var rack tubes
	var kinds []string
	for level := range 4 {
		y := float64(390 - 66*level)
		for _, ball := range g.board.of(icon).within(0, y-5, 800, y+5) {
			kinds = append(kinds, ball.name)
			rack[int(ball.x-15)/110] += string(rune('a' + slices.Index(kinds, ball.name)))
		}
	}
	moves, _ := rack.solve(map[tubes]bool{})
	for _, move := range moves {
		for _, tube := range move {
			g.click(float64(70+110*tube), 300)
			g.playing(5)
		}
	}
}

// react clicks each target after some ticks.
func react(g *gamePlayer, ticks int) {
	for g.playing(1) {
		for _, target := range g.board.coloured(0xf25555).sized(130, 130) {
			g.r.Pass(time.Duration(ticks) * testclient.Tick)
			g.click(target.x, target.y)
			g.r.Pass(500 * time.Millisecond)
		}
	}
}

func playReaction(g *gamePlayer) { react(g, 4) }

func playMemory(g *gamePlayer) {
	var known [16]string
	var found [16]bool
	turn := func(card int) int {
		x, y := float64(112+125*(card%4)), float64(132+112*(card/4))
		g.click(x, y)
		if g.playing(8) {
			known[card] = g.board.of(icon).within(x-9, y-9, x+9, y+9)[0].name
		}
		return card
	}
	twin := func(card int) int {
		for other, item := range known {
			if other != card && item != "" && item == known[card] {
				return other
			}
		}
		return -1
	}
	for g.playing(28) {
		first := slices.Index(known[:], "")
		for card := range known {
			if !found[card] && twin(card) >= 0 {
				first = card
			}
		}
		if second := twin(turn(first)); second >= 0 {
			found[first], found[turn(second)] = true, true
		} else if second = turn(slices.Index(known[:], "")); known[second] == known[first] {
			found[first], found[second] = true, true
		}
	}
}

// unscramble is a word of the list with the letters on the board, or empty.
func unscramble(s seenBoard, list []string) string {
	var letters []byte
	for _, letter := range s.of(words).within(0, 330, 800, 380) {
		letters = append(letters, strings.ToLower(letter.name)...)
	}
	slices.Sort(letters)
	for _, word := range list {
		if len(word) == len(letters) && slices.Equal(slices.Sorted(slices.Values([]byte(word))), letters) {
			return word
		}
	}
	return ""
}

// playWord knows the dictionary, as a person would. It types some words and points at the letters of the others.
func playWord(g *gamePlayer) {
	dictionary, err := os.ReadFile("../../../../minigames/arcade/words.txt")
	g.r.Must(err)
	for typing := true; g.playing(40); typing = !typing {
		word := unscramble(g.board, strings.Fields(string(dictionary)))
		if typing && word != "" {
			g.Say(word)
			continue
		}
		for _, letter := range strings.ToUpper(word) {
			tile := g.board.named(string(letter)).within(0, 330, 800, 380)[0]
			g.click(tile.x, tile.y)
			g.playing(5)
		}
	}
}
