package beatmap

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/nbs"
)

// onset is a moment at which sounds start: a place where a note may go.
type onset struct {
	at       time.Duration
	ms, tick int
	// height and volume are those of the melody note, or of the loudest drum.
	height, volume float64
	pitched        bool
	// effect marks an onset of nothing but sound effects, which a client may lack.
	effect bool
	// accent is how strongly all the instruments together play here.
	accent float64
	// lead runs from 0 for accompaniment to 1 for the tune.
	lead float64
	// importance ranks onsets for getting a note.
	importance float64
	// keyDownMS is the melody note's length if the song states one, and sustainMS how long it could be held.
	keyDownMS, sustainMS int

	// group is shared with the same onset in each repeat of its phrase.
	group int
	// level is the easiest difficulty with a note here, or unused.
	level Difficulty
	lane  int
}

const (
	unused = Expert + 1
	// sameOnset is how close two sounds are when the ear takes them for one onset.
	sameOnset = 10 * time.Millisecond
)

func findOnsets(p *nbs.Performance) []onset {
	var onsets []onset
	for chord := range p.Chords() {
		if len(onsets) > 0 && chord[0].At-onsets[len(onsets)-1].at < sameOnset {
			continue
		}
		top := chord[nbs.Melody(chord)]
		o := onset{
			at:      top.At,
			ms:      int(top.At.Round(time.Millisecond).Milliseconds()),
			tick:    top.Tick,
			height:  math.Round(float64(top.Height())),
			volume:  float64(top.Volume),
			pitched: !top.Instrument.IsDrum(),
			effect:  top.Effect != "",
			level:   unused,
		}
		o.keyDownMS = int(top.Duration.Milliseconds())
		if !o.pitched {
			// Kick, snare and hat lie left to right, as on a drum kit.
			o.height = 33 + 12*float64(top.Instrument-nbs.BaseDrum)
		}
		for _, s := range chord {
			o.accent += float64(s.Volume) * beatWeight(s.Instrument)
		}
		o.accent = math.Sqrt(o.accent)
		onsets = append(onsets, o)
	}
	return onsets
}

// beatWeight is how strongly an instrument marks the beat.
func beatWeight(i nbs.Instrument) float64 {
	switch i {
	case nbs.BaseDrum:
		return 2
	case nbs.Bass, nbs.Didgeridoo:
		return 1.5
	case nbs.Hat:
		return 0.3
	}
	return 1
}

// around gives the onsets within reach ms of onset i, and i itself. It stops at
// a fixed count, so that the work stays linear at any tempo.
func around(onsets []onset, i, reach int) []onset {
	const most = 48
	lo, hi := i, i+1
	for lo > 0 && i-lo < most && onsets[i].ms-onsets[lo-1].ms <= reach {
		lo--
	}
	for hi < len(onsets) && hi-i < most && onsets[hi].ms-onsets[i].ms <= reach {
		hi++
	}
	return onsets[lo:hi]
}

// rate sets each onset's lead and importance.
func rate(onsets []onset, m metre) {
	for i := range onsets {
		onsets[i].lead = leadAmong(onsets[i], around(onsets, i, 1000))
	}
	nextLead := math.MaxInt32
	for i := len(onsets) - 1; i >= 0; i-- {
		o := &onsets[i]
		var hardest float64
		for _, near := range around(onsets, i, 1000) {
			hardest = max(hardest, near.accent)
		}
		// A long note stands out from short ones.
		held := min(float64(max(nextLead-o.ms, 0))/600, 1)
		o.importance = o.lead*(2+0.6*held) + 1.6*m.strength(o.tick) + o.accent/hardest
		if o.effect {
			o.importance -= 10
		}
		if o.isLead() {
			nextLead = o.ms
		}
	}
}

func (o onset) isLead() bool { return o.lead >= 0.5 }

// leadAmong is high for a note that is about as high and as loud as any near it.
func leadAmong(o onset, near []onset) float64 {
	if !o.pitched {
		return 0
	}
	loudest, highest := o.volume, o.height
	for _, n := range near {
		if n.pitched {
			loudest = max(loudest, n.volume)
		}
	}
	for _, n := range near {
		if n.pitched && n.volume >= 0.7*loudest {
			highest = max(highest, n.height)
		}
	}
	// A tune moves within an octave; two octaves down is the accompaniment.
	register := min(max((24-(highest-o.height))/12, 0.2), 1)
	return register * min(o.volume/loudest/0.8, 1)
}
