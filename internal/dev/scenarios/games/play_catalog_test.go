package games

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func playBeat(g *gamePlayer) {
	const zone, halfStep = 220, 10
	for g.playing(1) {
		if len(g.board.of(icon).within(zone-halfStep, 60, zone+halfStep, 540).where(func(f figure) bool {
			return slices.Contains([]string{"zombie_head", "skeleton_skull", "creeper_head"}, f.name)
		})) > 0 {
			g.Tap(testclient.Space)
		}
	}
}

// clickEach clicks each target once while it stays on the board.
func (g *gamePlayer) clickEach(targets func(seenBoard) seenBoard) {
	for clicked := (seenBoard{}); g.playing(2); {
		now := targets(g.board)
		for _, target := range now {
			if len(clicked.within(target.x-20, target.y-20, target.x+20, target.y+20)) == 0 {
				g.waitToReact()
				g.click(target.x, target.y)
			}
		}
		clicked = now
	}
}

func playWhack(g *gamePlayer) {
	g.clickEach(func(s seenBoard) seenBoard {
		return s.within(180, 88, 620, 528).where(func(f figure) bool { return strings.HasSuffix(f.name, "_ore") })
	})
}

func playHarvest(g *gamePlayer) {
	g.clickEach(func(s seenBoard) seenBoard { return s.coloured(0x7d5836) })
}

// repeatFlashes notes each white rectangle of a size that appears while the board says to watch, and then answers them.
func (g *gamePlayer) repeatFlashes(w, h float64, answer func(figure)) {
	var flashes, before seenBoard
	for g.playing(2) {
		lit := g.board.coloured(white).sized(w, h)
		if g.board.says("Watch...") && len(lit) > 0 && len(before) == 0 {
			flashes = append(flashes, lit[0])
		}
		if before = lit; g.board.says("Your turn!") {
			g.waitToReact()
			for _, flash := range flashes {
				answer(flash)
			}
			flashes = nil
		}
	}
}

func playSimon(g *gamePlayer) {
	g.repeatFlashes(154, 132, func(pad figure) {
		for _, label := range g.board.of(words) {
			if pad.covers(label.x, label.y) && keyOf(label.name) != 0 {
				g.press(keyOf(label.name))
			}
		}
	})
}

func playSigil(g *gamePlayer) {
	g.repeatFlashes(116, 104, func(stone figure) { g.click(stone.x, stone.y) })
}

func playFishing(g *gamePlayer) {
	for g.playing(4) {
		if zone := g.board.coloured(green).within(0, 470, 800, 520); g.board.says("BITE!") && len(zone) > 0 {
			g.waitToReact()
			g.KeyDown(testclient.Space)
			g.r.Pass(time.Duration((zone[0].x-130)/0.3) * time.Millisecond)
			g.KeyUp(testclient.Space)
			g.r.Pass(time.Second)
		}
	}
}

func playRecipe(g *gamePlayer) {
	for g.playing(4) {
		for _, frame := range g.board.coloured(gold).where(func(f figure) bool { return near(f.top(), 83) }) {
			wanted := g.board.of(icon).where(func(f figure) bool { return frame.covers(f.x, f.y) })
			if belt := g.board.named(wanted[0].name).within(120, 440, 680, 490); len(belt) > 0 {
				g.click(belt[0].x, belt[0].y)
				g.r.Pass(400 * time.Millisecond)
			}
		}
	}
}

const spotMaps = 3

func playSpot(g *gamePlayer) {
	for range spotMaps {
		g.digOddTile(false)
	}
}

// digOddTile waits for a map that has not been dug, and clicks its odd tile, or that tile's neighbour in the row.
func (g *gamePlayer) digOddTile(beside bool) {
	for g.playing(4) && len(g.board.named("chest")) > 0 {
	}
	g.playing(12) // Any sooner, and the run would be held as a script's.
	tiles := g.board.of(rect).sized(88, 84)
	for _, odd := range tiles.where(func(f figure) bool { return len(tiles.coloured(f.colour)) == 1 }) {
		if beside {
			row := tiles.within(odd.x-110, odd.y-1, odd.x+110, odd.y+1)
			odd = row.where(func(f figure) bool { return f != odd })[0]
		}
		g.click(odd.x, odd.y)
	}
}

func playMaze(g *gamePlayer) {
	type cell struct{ column, row int }
	g.playing(4)
	hedges := g.board.coloured(0x1f5a26)
	routes := map[cell][]testclient.Key{{}: {}}
	for queue := []cell{{}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for key, step := range map[testclient.Key]cell{
			testclient.W: {0, -1}, testclient.A: {-1, 0}, testclient.S: {0, 1}, testclient.D: {1, 0},
		} {
			to := cell{from.column + step.column, from.row + step.row}
			x, y := 130+30*float64(from.column+to.column), 93+23*float64(from.row+to.row)
			inside := min(to.column, to.row) >= 0 && max(to.column, to.row) < 10
			blocks := func(f figure) bool { return f.covers(x, y) }
			if inside && routes[to] == nil && !slices.ContainsFunc(hedges, blocks) {
				routes[to], queue = append(slices.Clone(routes[from]), key), append(queue, to)
			}
		}
	}
	for _, key := range routes[cell{9, 9}] {
		g.press(key)
	}
}

func playSteady(g *gamePlayer) {
	g.pressOnMeeting(func(s seenBoard) (float64, bool) {
		closing, target := s.of(ring).coloured(white), s.of(ring).coloured(gold)
		if len(closing) == 0 || len(target) == 0 {
			return 0, false
		}
		return (closing[0].w - target[0].w) / 2, true
	})
}

func playPrice(g *gamePlayer) {
	for g.playing(1) {
		if needle := g.board.coloured(white).sized(8, 80); len(needle) > 0 && math.Abs(needle[0].x-400) < 30 {
			g.Tap(testclient.Space)
			g.r.Pass(300 * time.Millisecond)
		}
	}
}

func playPatience(g *gamePlayer) {
	for offered := false; g.playing(2); offered = g.board.says("Now!") {
		if g.board.says("Now!") && !offered {
			g.waitToReact()
			g.Tap(testclient.Space)
		}
	}
}
