package music

import (
	"cmp"
	"slices"
	"time"

	"github.com/contesthall/contesthall/nbs"
)

const (
	// maxChord is the most sounds that start together.
	maxChord = 10
	// maxPerSecond is the most sounds in any second: about 6.6 KB for a player.
	maxPerSecond = 120
	// faintest is the volume below which a sound is not worth a packet.
	faintest = 0.01
)

// thin drops the sounds that matter least, until the limits above hold.
func thin(p *nbs.Performance) {
	chords := slices.Collect(p.Chords())
	var ranked []nbs.Sound
	kept := make([]nbs.Sound, 0, min(len(p.Sounds), len(chords)*maxChord))
	first, last, secondAgo := 0, 0, 0
	for _, chord := range chords {
		at := chord[0].At
		for chords[first][0].At <= at-time.Second/2 {
			first++
		}
		for last < len(chords) && chords[last][0].At <= at+time.Second/2 {
			last++
		}
		for secondAgo < len(kept) && kept[secondAgo].At <= at-time.Second {
			secondAgo++
		}
		// Chords share the second evenly, so that a burst leaves no hole after it.
		share := max(maxPerSecond/(last-first), 1)
		if room := min(share, maxChord, maxPerSecond-(len(kept)-secondAgo)); room > 0 {
			ranked = byImportance(append(ranked[:0], chord...))
			kept = append(kept, ranked[:min(room, len(ranked))]...)
		}
	}
	p.Sounds = kept
}

// byImportance reorders a chord: the melody, the loudest of each other
// instrument, then the rest by loudness. Unisons merge into one louder sound,
// and faint sounds other than the melody go.
func byImportance(chord []nbs.Sound) []nbs.Sound {
	melody := nbs.Melody(chord)
	chord[0], chord[melody] = chord[melody], chord[0]
	slices.SortStableFunc(chord[1:], func(a, b nbs.Sound) int { return cmp.Compare(b.Volume, a.Volume) })
	ranked, leaders := chord[:1], 1
	for _, s := range chord[1:] {
		sameVoice := func(o nbs.Sound) bool { return o.Instrument == s.Instrument && o.Effect == s.Effect }
		unison := slices.IndexFunc(ranked, func(o nbs.Sound) bool { return sameVoice(o) && o.Key == s.Key })
		switch {
		case unison >= 0:
			o := &ranked[unison]
			o.Pan = (o.Pan*o.Volume + s.Pan*s.Volume) / (o.Volume + s.Volume)
			o.Volume = min(o.Volume+s.Volume, 1)
		case s.Volume < faintest:
		case !slices.ContainsFunc(ranked, sameVoice):
			ranked = slices.Insert(ranked, leaders, s)
			leaders++
		case len(ranked) < maxChord:
			ranked = append(ranked, s)
		}
	}
	return ranked
}
