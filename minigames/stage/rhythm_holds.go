package stage

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// hold is a hold note whose head has been hit. It pays at its end, unless its key goes up, or its lane is pressed
// again, more than the Good window before that. A click has no release, so it holds by itself.
type hold struct {
	note int
	end  minigames.Millis
	// points is 0 while the lane has no hold.
	points int
}

// holdPoints is what holding a note pays on top of hitting it.
func holdPoints(note minigames.Note, streak int) int {
	if note.Hold <= 0 {
		return 0
	}
	return notePoints(minigames.Perfect, streak) / 2
}

func (g *rhythm) startHold(index int, at minigames.Millis) {
	note := g.notes.Chart()[index]
	g.holds[note.Lane] = hold{index, max(g.notes.Due(index)+note.Hold, at), holdPoints(note, g.streak)}
}

// nextHold is the one that ends first, or nil.
func (g *rhythm) nextHold() (next *hold) {
	for lane := range g.holds {
		if h := &g.holds[lane]; h.points > 0 && (next == nil || h.end < next.end) {
			next = h
		}
	}
	return next
}

// release ends a lane's hold, if it has one. One that was kept is no hit, since it has no timing error to count.
func (g *rhythm) release(h *hold, at minigames.Millis) {
	switch {
	case h.points == 0:
	case at < h.end-g.notes.Windows().Good:
		g.judge(h.note, minigames.Feedback{Grade: minigames.Miss, Label: minigames.Say("dropped")})
	default:
		g.points += h.points
		g.env.Event(h.note, int(minigames.Perfect), 0)
		g.env.Sound(kit.Sound("block.note_block.hat", 2))
	}
	h.points = 0
}
