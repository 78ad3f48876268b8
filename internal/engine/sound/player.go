package sound

import (
	"sort"
	"time"
)

const (
	// Fade is how long pausing and resuming take.
	Fade = time.Second
	// maxLateness is how late a note may be and still be played.
	maxLateness = 150 * time.Millisecond
	// forever is the value of repeats for an endless loop.
	forever = -1
)

// Player is a cursor in a track. It has no clock and no goroutine: its owner
// sleeps until [Player.Next] and then sends what is [Player.Due]. Every time is
// an offset from one origin, so lateness never adds up. The zero value is silent.
type Player struct {
	track *Track
	// origin is when time 0 of the current pass is, or would have been.
	origin  time.Time
	next    int
	repeats int
	volume  float32

	// The gain rises from 0 at silentAt, or while fading falls to 0 at silentAt.
	silentAt time.Time
	fading   bool
}

// Play starts the track at origin, which may be in the past or the future, and
// plays it once, with the repeats that it asks for. Volume scales every note.
// A nil track is silence.
func (p *Player) Play(t *Track, origin time.Time, volume float32) {
	*p = Player{track: t, origin: origin, volume: volume, silentAt: origin.Add(-Fade)}
	if t != nil {
		p.repeats = t.Repeats
	}
}

// Loop is Play without end.
func (p *Player) Loop(t *Track, origin time.Time, volume float32) {
	p.Play(t, origin, volume)
	p.repeats = forever
}

// Stop silences the player at once.
func (p *Player) Stop() { *p = Player{} }

// Pause fades out, then keeps its position in the track.
func (p *Player) Pause(now time.Time) {
	if !p.fading {
		p.silentAt, p.fading = now.Add(p.fadeLevel(now)), true
	}
}

// Resume fades back in after Pause, from where the fade has got to.
func (p *Player) Resume(now time.Time) {
	if !p.fading {
		return
	}
	if held := now.Sub(p.silentAt); held > 0 {
		p.origin = p.origin.Add(held)
	}
	p.silentAt, p.fading = now.Add(-p.fadeLevel(now)), false
}

// fadeLevel is the gain at a time, from 0 to Fade.
func (p *Player) fadeLevel(at time.Time) time.Duration {
	d := at.Sub(p.silentAt)
	if p.fading {
		d = p.silentAt.Sub(at)
	}
	return min(max(d, 0), Fade)
}

// Next is when the next note is due. It is false when the player has stopped,
// finished or faded to silence.
func (p *Player) Next() (time.Time, bool) {
	if p.track == nil || p.next == len(p.track.Notes) {
		return time.Time{}, false
	}
	at := p.origin.Add(p.track.Notes[p.next].At)
	if p.fading && !at.Before(p.silentAt) {
		return time.Time{}, false
	}
	return at, true
}

// Due appends to notes those whose time has come, with volume and fade applied,
// and moves past them. Notes missed in a stall are skipped, not played all at once.
func (p *Player) Due(now time.Time, notes []Note) []Note {
	for at, ok := p.Next(); ok && !at.After(now); at, ok = p.Next() {
		n := p.track.Notes[p.next]
		n.Volume *= p.volume * float32(p.fadeLevel(at)) / float32(Fade)
		if n.Volume > 0 && now.Sub(at) <= maxLateness {
			notes = append(notes, n)
		}
		p.advance()
	}
	return notes
}

func (p *Player) advance() {
	t := p.track
	if p.next++; p.next < len(t.Notes) || p.repeats == 0 || t.Length <= t.LoopStart {
		return
	}
	if p.repeats != forever {
		p.repeats--
	}
	p.origin = p.origin.Add(t.Length - t.LoopStart)
	p.next = sort.Search(len(t.Notes), func(i int) bool { return t.Notes[i].At >= t.LoopStart })
}
