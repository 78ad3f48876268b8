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
	const line, halfStep = 440, 6
	for hit := map[int]bool{}; g.playing(1); {
		passing := map[int]bool{}
		atLine := g.board.of(rect).within(0, line-halfStep, 800, 500)
		for _, note := range atLine.where(func(f figure) bool { return near(f.h, 24) }) {
			if passing[note.id] = true; !hit[note.id] {
				g.Tap(keyOf(g.board.of(words).within(note.x-30, 490, note.x+30, 534)[0].name))
			}
		}
		hit = passing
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
