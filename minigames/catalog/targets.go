package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// wrongClickDelay is how long a wrong click blocks clicks.
const wrongClickDelay millis = 300

// target can be pointed at between two times, both included.
type target struct {
	// id is what the target's event calls it, and kind picks its item.
	id, kind    int
	box         minigames.Box
	from, until millis
	hit         bool
	hitAt       millis
}

func (t *target) open(at millis) bool { return !t.hit && at >= t.from && at <= t.until }

// grade rewards a quick hit with a better word. All hits score alike.
func (t *target) grade() minigames.Grade {
	if 3*(t.hitAt-t.from) <= 2*(t.until-t.from) {
		return minigames.Perfect
	}
	return minigames.Good
}

// targets is the rules of a game whose targets come and go. Each has one event, in the order that they appear.
type targets struct {
	env *minigames.Env
	all []target
	// The game sets these sounds, and must have the texts "gone" and "fumble".
	hitSound, wrongClickSound string

	recorded, hits       int
	blockedUntil, lastAt millis
	// streak is the hits since the last miss, and fumble the last wrong click. They only change what is shown.
	streak int
	fumble minigames.Input
}

func (t *targets) Controls() minigames.Controls { return minigames.Controls{Point: true} }

func (t *targets) Tally() minigames.Tally { return tallyOf(t.hits, len(t.all)) }

// expire records the targets that were hit or ran out before to, in order, stopping at the first still open.
func (t *targets) expire(to millis) {
	for ; t.recorded < len(t.all); t.recorded++ {
		switch next := &t.all[t.recorded]; {
		case next.hit:
			t.env.Event(next.id, 1)
		case next.until < to:
			t.env.Event(next.id, 0)
			t.streak = 0
			t.env.Tell(minigames.Feedback{Label: minigames.Say("gone"), Sound: kit.Sound("block.note_block.bass", 0.6)})
		default:
			return
		}
	}
}

func (t *targets) click(in minigames.Input) {
	if in.At < t.blockedUntil {
		return
	}
	t.lastAt = in.At
	x := float64(min(max(in.X, 110), minigames.Width-110))
	y := float64(min(max(in.Y-50, 80), 520))
	word := minigames.Around(x, y, 220, 34)
	for i := t.recorded; i < len(t.all); i++ {
		if aimed := &t.all[i]; aimed.open(in.At) && aimed.box.Contains(in.X, in.Y) {
			aimed.hit, aimed.hitAt = true, in.At
			t.hits, t.streak = t.hits+1, t.streak+1
			sound := kit.Sound(t.hitSound, min(0.8+float64(t.streak)/20, 2))
			t.env.Tell(minigames.Feedback{Grade: aimed.grade(), Sound: sound, Box: word, Error: in.At - aimed.from})
			t.expire(in.At)
			return
		}
	}
	t.blockedUntil, t.streak, t.fumble = in.At+wrongClickDelay, 0, in
	t.env.Tell(minigames.Feedback{Label: minigames.Say("fumble"), Sound: kit.Sound(t.wrongClickSound, 0.8), Box: word})
}

// fumbling reports whether a wrong click is still to be shown.
func (t *targets) fumbling(now millis) bool {
	return t.blockedUntil > 0 && now < t.fumble.At+effectTime
}

func (t *targets) Attempt(step int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	if step >= len(t.all) {
		return minigames.Attempt{}
	}
	next := &t.all[step]
	if grade == minigames.Miss {
		return minigames.Attempt{Until: next.from + 1}
	}
	reaction := jitter.Wait(330, 450) + 110*millis(minigames.Perfect-grade)
	in := kit.PointAt(next.box, min(max(next.from+reaction, t.lastAt+180), next.until))
	in.X, in.Y = in.X+jitter.Between(-14, 14), in.Y+jitter.Between(-14, 14)
	return kit.Attempt(in)
}
