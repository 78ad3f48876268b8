package stage

import (
	"cmp"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	noteHeight = 24.0
	// onLine is the top of a note at its time.
	onLine = lineY - noteHeight/2
	// hiddenFor is how long a note is behind the rig at least, since a client shows a new shape standing still.
	hiddenFor minigames.Millis = 160
	// maxFalling bounds the shapes of a crowded chart at a slow speed.
	maxFalling = 50
	tailWidth  = 44.0
)

// scrollSpeed is in board units a millisecond.
func scrollSpeed(setup minigames.Setup) float64 {
	const usual = 0.24
	return usual * min(max(setup.Settings.Float("note-speed")*cmp.Or(setup.ScrollSpeed, 1), 0.25), 4)
}

// fallTimes is how long before its time a note appears and starts to move, and how long after it stops.
func (g *rhythm) fallTimes() (lead, before, after minigames.Millis) {
	takes := func(distance float64) minigames.Millis { return minigames.Millis(distance / g.speed) }
	before = takes(onLine - fieldTop)
	return max(before, takes(onLine+noteHeight-laneTop)+hiddenFor), before, takes(deckTop - onLine)
}

func (g *rhythm) NextChange(now minigames.Millis) (scene, rules minigames.Millis) {
	scene, rules = minigames.Never, minigames.Never
	changesAt := func(changes ...minigames.Millis) {
		for _, at := range changes {
			if at > now {
				scene = min(scene, at)
			}
		}
	}
	for lane, press := range g.presses {
		if press.litUntil > g.clock {
			rules = min(rules, press.litUntil)
		}
		if h := g.holds[lane]; h.points > 0 {
			changesAt(g.tailTurn(h.note, now))
		}
	}
	lead, before, after := g.fallTimes()
	chart := g.notes.Chart()
	for i := g.notes.First(); i < len(chart) && chart[i].At-lead < scene; i++ {
		at := chart[i].At
		changesAt(at-lead, at-before, at+after, at+after+1)
		if chart[i].Hold > 0 {
			changesAt(g.tailTurn(i, now))
		}
	}
	changesAt(g.length)
	return scene, rules
}

func (g *rhythm) drawNotes(now minigames.Millis, scene *minigames.Scene) {
	for lane, h := range g.holds {
		if h.points > 0 {
			g.drawTail(h.note, now, kit.Mix(laneColor(lane), kit.White, 60), scene)
		}
	}
	lead, before, after := g.fallTimes()
	// The ends are worked back from whole milliseconds, so that a note is on the line at its time exactly.
	from, to := onLine-float64(before)*g.speed, onLine+float64(after)*g.speed
	chart, falling := g.notes.Chart(), 0
	for i := g.notes.First(); i < len(chart) && chart[i].At-lead <= now && falling < maxFalling; i++ {
		note := chart[i]
		if g.notes.Judged(i) {
			continue
		}
		if note.Hold > 0 {
			g.drawTail(i, now, kit.Mix(kit.Black, laneColor(note.Lane), 70), scene)
		}
		if now > note.At+after {
			continue
		}
		falling++
		path := kit.Path{
			From: narrow(g.lane(note.Lane, from, noteHeight), 8), To: narrow(g.lane(note.Lane, to, noteHeight), 8),
			Start: note.At - before, End: note.At + after,
		}
		path.Move(scene.Rect("note", i, path.From, laneColor(note.Lane)).On(noteLayer), now)
		path.From, path.To = path.From.Inset(9), path.To.Inset(9)
		path.Move(scene.Rect("shine", i, path.From, kit.White).On(noteLayer+1), now)
	}
}

// drawTail draws the long part of a hold note, which comes out of the rig and ends at the line.
func (g *rhythm) drawTail(index int, now minigames.Millis, color minigames.Color, scene *minigames.Scene) {
	note := g.notes.Chart()[index]
	_, before, _ := g.fallTimes()
	box := func(now minigames.Millis) minigames.Box {
		y := func(at minigames.Millis) float64 { return lineY - float64(min(max(at-now, 0), before))*g.speed }
		top := y(note.At + note.Hold)
		lane := g.lane(note.Lane, top, y(note.At)-top)
		return narrow(lane, (lane.W-tailWidth)/2)
	}
	if turn := g.tailTurn(index, now); turn != minigames.Never {
		tail := scene.Rect("tail", index, box(now), color).On(noteLayer - 1)
		if box(turn) != tail.Box {
			tail.Glide(box(turn), turn)
		}
	}
}

// tailTurn is when one of a tail's ends next starts or stops moving.
func (g *rhythm) tailTurn(index int, now minigames.Millis) minigames.Millis {
	note, turn := g.notes.Chart()[index], minigames.Never
	_, before, _ := g.fallTimes()
	end := note.At + note.Hold
	for _, at := range [...]minigames.Millis{note.At - before, note.At, end - before, end} {
		if at > now {
			turn = min(turn, at)
		}
	}
	return turn
}
