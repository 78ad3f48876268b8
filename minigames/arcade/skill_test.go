package arcade

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func TestStackCutsWhatSticksOut(t *testing.T) {
	// From the left, the first block is 280 units from the base, at 5 ms a unit.
	for _, c := range []struct {
		after minigames.Millis
		want  slab
		grade minigames.Grade
	}{
		{1400, slab{300, 200}, minigames.Perfect},
		{1360, slab{300, 200}, minigames.Perfect},
		{1444, slab{300, 200}, minigames.Perfect},
		{1359, slab{300, 191}, minigames.OK},
		{1445, slab{309, 191}, minigames.OK},
		{2399, slab{499, 1}, minigames.OK},
		{4100, slab{320, 180}, minigames.OK}, // on its way back
		{2400, slab{300, 200}, minigames.Miss},
		{0, slab{300, 200}, minigames.Miss},
	} {
		play := startTest[*stack](t, stackGame(), minigames.Setup{})
		play.game.fromRight = false
		start := play.game.start
		play.Input(minigames.Input{At: start - 1})
		play.expect(0, false, false)
		play.Input(minigames.Input{At: start + c.after})
		equal(t, fmt.Sprint("top after ", c.after), play.game.top(), c.want)
		equal(t, "graded", play.Result().Grades[c.grade], 1)
		if c.grade == minigames.Miss {
			play.expect(0, false, true)
			continue
		}
		play.expect(1.0/225, false, false)
		equal(t, "early", play.Result().Early, oneIf(c.after < 1400 || c.after == 4100))
		equal(t, "a breather follows", play.game.start >= start+c.after+minigames.Breather, true)
	}
}

func TestStackWinsAtTheTargetHeight(t *testing.T) {
	play := startTest[*stack](t, stackGame(), withTarget("2"))
	play.Input(minigames.Input{At: play.game.start + 1400})
	play.expect(0.25, false, false)
	play.Input(minigames.Input{At: play.game.start + 1360}) // 206 units a second
	play.expect(1, true, true)
	equal(t, "events", play.Events(), [][]int{{1, 0, 200}, {2, 0, 200}})
	equal(t, "points", play.Result().Points, 15+20)
}

func TestSumsSayWhatTheyMean(t *testing.T) {
	rand := minigames.NewRand(1)
	for i := range 4000 {
		s := newSum(i%100, rand)
		var a, b int
		var sign string
		if _, err := fmt.Sscan(s.text, &a, &sign, &b); err != nil {
			t.Fatal(err)
		}
		holds := map[string]bool{
			"+": a+b == s.answer, "-": a-b == s.answer, "×": a*b == s.answer, "÷": s.answer*b == a,
		}[sign]
		if !holds || s.answer < 1 || s.answer > 144 {
			t.Fatalf("%s = %d", s.text, s.answer)
		}
	}
}

func TestMathTakesThePadAndChat(t *testing.T) {
	play := startTest[*maths](t, mathGame(), withTarget("2"))
	play.game.sum.answer = 105
	for _, key := range "=19<057=" { // an empty answer and a fourth digit are ignored
		play.click(1000, mathPad().Cell(strings.IndexRune(mathKeys, key)))
	}
	play.expect(0.25, false, false)
	play.say(1599, "0")
	play.say(1600, "hello")
	play.say(1600, "999")
	play.say(3099, strconv.Itoa(play.game.sum.answer))
	play.expect(0.25, false, false)
	answer := play.game.sum.answer
	play.say(3100, fmt.Sprintf(" %d ", answer))
	play.expect(1, true, false)
	equal(t, "events", play.Events(), [][]int{{0, 105, 1}, {1, 999, 0}, {2, answer, 1}})

	play.say(60_000, strconv.Itoa(play.game.sum.answer))
	play.say(66_000, strconv.Itoa(play.game.sum.answer))
	equal(t, "result", play.Result().Tally, minigames.Tally{Score: 1, Points: 30, Won: true})
	equal(t, "duration", play.Result().Duration, 60_000)
}

// A Run ends the game at 60 s, so this drives the game itself.
func TestMathRefusesARunOver65Seconds(t *testing.T) {
	game := startTest[*maths](t, mathGame(), minigames.Setup{}).game
	game.Advance(65_000)
	equal(t, "at 65 s", game.Tally().Refused, "")
	game.Advance(65_001)
	equal(t, "after", game.Tally().Refused, "the run lasted 65001 ms, over the limit of 65000")
}

func react(play *testRun[*reaction], times ...minigames.Millis) {
	for _, took := range times {
		play.click(play.game.appears+took, play.game.spot)
	}
}

func TestReactionWinsWithTheMeanUnderTheTarget(t *testing.T) {
	for last, score := range map[minigames.Millis]float64{1499: 1, 1500: 0.64} {
		play := startTest[*reaction](t, reactionGame(), minigames.Setup{})
		react(play, 120, 650, 649, 600, 600, 600, 600, 600)
		play.expect(0.49, false, false)
		react(play, 581, last) // 5000 before the last, and 6500 is the target
		play.expect(score, score == 1, true)
		equal(t, "refused", play.Result().Refused, "")
	}
}

func TestReactionRefusesAnyClickUnder120(t *testing.T) {
	for _, took := range []minigames.Millis{0, 119} {
		for _, wide := range []bool{false, true} {
			play := startTest[*reaction](t, reactionGame(), minigames.Setup{})
			react(play, 300)
			aim := play.game.spot
			if wide {
				aim = kit.Box(0, 0, 2, 2)
			}
			play.click(play.game.appears+took, aim)
			play.expect(0.01, false, true)
			reason := fmt.Sprintf("a click came %d ms after target 2 appeared, under the limit of 120", took)
			equal(t, "reason", play.Result().Refused, reason)
		}
	}
}

func TestReactionSlipsCostTime(t *testing.T) {
	play := startTest[*reaction](t, reactionGame(), minigames.Setup{})
	first := play.game.appears
	play.click(599, play.game.spot)
	equal(t, "a click in the breather is ignored", play.game.appears, first)
	react(play, -1)
	equal(t, "the wait starts again", play.game.appears >= first-1+1000, true)
	play.click(play.game.appears+200, kit.Box(0, 0, 2, 2))
	react(play, 300, 300)
	equal(t, "times", play.game.times, []minigames.Millis{700, 300})
	equal(t, "events", play.Events(), [][]int{{0, 300, 2}, {1, 300, 0}})
}

func TestReactionNeverPaysSteadyClicking(t *testing.T) {
	for every := minigames.Millis(50); every <= 4000; every += 50 {
		total := 0.0
		for seed := range uint32(20) {
			play := startTest[*reaction](t, reactionGame(), minigames.Setup{Seed: seed, Contest: true})
			for at := every; !play.Over(); at += every {
				play.Input(kit.PointAt(minigames.Field(), at))
			}
			total += play.Result().Score
		}
		// One win would bring the mean to 0.05.
		if mean := total / 20; mean >= 0.05 || every <= 300 && mean > 0 {
			t.Errorf("a click every %d ms averages %.3f", every, mean)
		}
	}
}
