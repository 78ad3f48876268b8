package games

import (
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

const white, gold, green = 0xffffff, 0xffd75e, 0x58d668

func keyOf(letter string) testclient.Key {
	return map[string]testclient.Key{"W": testclient.W, "A": testclient.A, "S": testclient.S, "D": testclient.D}[letter]
}

// pressOnMeeting presses space whenever a gap is as near to closing as it will be at any tick.
func (g *gamePlayer) pressOnMeeting(gap func(seenBoard) (float64, bool)) {
	const fastest = 45 // board units in a tick; anything faster has jumped
	var last float64
	for tracked, rest := false, 0; g.playing(1); rest-- {
		now, seen := gap(g.board)
		step := now - last
		if seen && tracked && rest <= 0 && step*step < fastest*fastest && (now-step/2)*(now+step/2) <= 0 && step != 0 {
			g.Tap(testclient.Space)
			rest = 4
		}
		last, tracked = now, seen
	}
}

// gapAcross is the horizontal distance from the first mark to the first mover.
func gapAcross(movers, marks seenBoard) (float64, bool) {
	if len(movers) == 0 || len(marks) == 0 {
		return 0, false
	}
	return movers[0].x - marks[0].x, true
}

func playRhythm(g *gamePlayer) {
	const line, halfStep, tailWidth = 440, 6, 44
	keyUnder := func(f figure) testclient.Key {
		return keyOf(g.board.of(words).within(f.x-30, 490, f.x+30, 534)[0].name)
	}
	var held testclient.Key
	for hit := map[int]bool{}; g.playing(1); {
		passing, wanted := map[int]bool{}, testclient.Key(0)
		for _, f := range g.board.of(rect) {
			switch {
			case near(f.w, tailWidth) && f.h > halfStep && f.y+f.h/2 >= line-halfStep:
				wanted |= keyUnder(f)
			case near(f.h, 24) && f.w > 90 && f.y >= line-halfStep && f.y <= 500:
				if passing[f.id] = true; !hit[f.id] {
					wanted |= keyUnder(f)
				}
			}
		}
		g.KeyUp(held &^ wanted)
		g.KeyDown(wanted &^ held)
		hit, held = passing, wanted
	}
}

func playTiming(g *gamePlayer) {
	g.pressOnMeeting(func(s seenBoard) (float64, bool) {
		for _, beam := range s.coloured(white).where(func(f figure) bool { return near(f.w, 64) && near(f.x, 400) }) {
			return beam.top() - 164, true
		}
		return 0, false
	})
}

func playWave(g *gamePlayer) {
	g.pressOnMeeting(func(s seenBoard) (float64, bool) { return gapAcross(s.named("slime_ball"), s.named("YOU")) })
}

func playBalance(g *gamePlayer) {
	g.pressOnMeeting(func(s seenBoard) (float64, bool) { return gapAcross(s.named("anvil"), s.named("x3")) })
}

func playSequence(g *gamePlayer) {
	var pattern seenBoard
	for g.playing(4) {
		if g.board.says("Remember this!") {
			row := g.board.of(words).within(0, 220, 800, 256)
			pattern = row.where(func(f figure) bool { return keyOf(f.name) != 0 })
		} else if g.board.says("Your turn!") {
			g.waitToReact()
			for _, step := range pattern {
				g.press(keyOf(step.name))
			}
			pattern = nil
		}
	}
}
