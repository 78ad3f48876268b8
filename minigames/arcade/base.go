package arcade

import (
	"strconv"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	contestLength minigames.Millis = 60_000
	freePlayLimit minigames.Millis = 30 * 60_000
	// maxDelay is the most that the rules clock trails the scene clock.
	maxDelay minigames.Millis = 550
	// longAgo is the initial time of the last move, so early that its animation has already ended.
	longAgo minigames.Millis = -10_000
)

// base is what every arcade game embeds: its clock, its time limit and the way that it is scored.
type base struct {
	env    *minigames.Env
	target int
	clock  minigames.Millis
	won    bool
}

func newBase(env *minigames.Env) base { return base{env: env, target: env.Settings.Int("target")} }

func targetSetting(help string, fallback, least, most int, harder [3]string) []minigames.Setting {
	return []minigames.Setting{{
		Key: "target", Help: help, Default: strconv.Itoa(fallback), Min: float64(least), Max: float64(most),
		Harder: harder,
	}}
}

// Advance only keeps the time: no arcade game has a deadline but its last.
func (m *base) Advance(to minigames.Millis) { m.clock = to }

// Length suits a game that puts no wait between moves and has no time limit of its own.
func (m *base) Length() (shortest, longest minigames.Millis) { return 0, m.limit(freePlayLimit) }

func (m *base) limit(inFreePlay minigames.Millis) minigames.Millis {
	if m.env.Contest {
		return contestLength
	}
	return inFreePlay
}

func (m *base) win() { m.winWithError(0) }

// winWithError is for a timed last move, which counts towards the tie-break like the others.
func (m *base) winWithError(late minigames.Millis) {
	m.won = true
	m.env.Tell(minigames.Feedback{
		Grade: minigames.Perfect, Label: minigames.Say("verdict-won"), Sound: kit.Sound("entity.player.levelup", 1),
		Error: late,
	})
	m.env.End(m.clock)
}

func (m *base) lose(message string) {
	m.tell(minigames.Miss, message, kit.Sound("entity.villager.no", 1))
	m.env.End(m.clock)
}

func (m *base) tell(grade minigames.Grade, message string, sound minigames.Sound) {
	m.env.Tell(minigames.Feedback{Grade: grade, Label: minigames.Say(message), Sound: sound})
}

// tally scores a win as 1, and anything else as the square of the share that is done.
func (m *base) tally(done, of, points int) minigames.Tally {
	if m.won {
		return minigames.Tally{Score: 1, Points: points, Won: true}
	}
	return minigames.Tally{Score: float64(done) * float64(done) / (float64(of) * float64(of)), Points: points}
}

// animationStart is the scene time at which the board first showed an input, so that the
// animation that follows it is seen whole at any ping.
func (m *base) animationStart(input, now minigames.Millis) minigames.Millis {
	if m.env.Over() {
		return input
	}
	return input + min(max(now-m.clock, 0), maxDelay)
}

// givesUp stops a simulated player who is not flawless after the length of a contest. Without it,
// the games that only cost time would be won at every level in free play.
func (m *base) givesUp(grade minigames.Grade) bool {
	return m.clock > contestLength && grade != minigames.Perfect
}

func oneIf(set bool) int {
	if set {
		return 1
	}
	return 0
}
