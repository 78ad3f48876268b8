package music

import (
	"sort"
	"time"

	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// The timeline of a rhythm game, from GO.
const (
	// LeadIn is when the song starts, so that the first notes have time to fall.
	LeadIn = 2 * time.Second
	// RhythmLength is when the short cut has faded out.
	RhythmLength = 30 * time.Second
	// longestRhythm is when a whole song has, if it goes on for so long.
	longestRhythm = 15 * time.Minute
	rhythmFade    = 2 * time.Second
	// afterChart leaves the last note audible, and time to hit it late.
	afterChart = time.Second
	// ringOut follows the last sound of a whole song.
	ringOut = 3 * time.Second
)

// cut is the part of a song that a game plays.
type cut struct {
	song *nbs.Performance
	// from is the song time that is heard at LeadIn, and length the game time at which all is over.
	from, length time.Duration
	loops        bool
}

func liveliest(song *nbs.Performance) time.Duration {
	return beatmap.Liveliest(song, RhythmLength-afterChart-LeadIn)
}

// generatedCut is what is played where no chart is saved.
func generatedCut(song *nbs.Performance, whole bool) cut {
	if whole {
		return wholeCut(song, song.End.At)
	}
	return shortCut(song, liveliest(song))
}

// shortCut starts at the first sound from a given time on, or failing that at the last.
func shortCut(song *nbs.Performance, from time.Duration) cut {
	first := sort.Search(len(song.Sounds)-1, func(i int) bool { return song.Sounds[i].At >= from })
	return cut{song: song, from: song.Sounds[first].At, length: RhythmLength, loops: true}
}

// wholeCut plays a song once, from its first sound until a given time or its last sound.
func wholeCut(song *nbs.Performance, until time.Duration) cut {
	from, last := song.Sounds[0].At, song.Sounds[len(song.Sounds)-1].At
	length := (LeadIn + max(min(until, last)-from, 0) + ringOut).Round(time.Millisecond)
	return cut{song: song, from: from, length: min(length, longestRhythm)}
}

// passes calls play for each pass through the song until the game is over, with
// the song time at which the pass starts and the shift from song time to game time.
func (c cut) passes(play func(from time.Duration, shift nbs.Position)) {
	end, loop := loopEnd(c.song), c.song.LoopStart
	from, shift := c.from, nbs.Position{At: LeadIn - c.from}
	for from+shift.At < c.length {
		if play(from, shift); !c.loops {
			return
		}
		from = loop.At
		shift.At += end.At - loop.At
		shift.Tick += end.Tick - loop.Tick
	}
}

// perform puts the cut on the game's timeline, thinned.
func (c cut) perform() *nbs.Performance {
	p := *c.song
	p.Sounds, p.LoopStart, p.End, p.Repeats = nil, nbs.Position{}, nbs.Position{At: c.length}, 0
	c.passes(func(from time.Duration, shift nbs.Position) {
		for _, s := range c.song.Sounds {
			if s.At >= from && s.At+shift.At < c.length {
				s.At += shift.At
				s.Tick += shift.Tick
				p.Sounds = append(p.Sounds, s)
			}
		}
	})
	thin(&p)
	return &p
}

// track plays what perform gave.
func (c cut) track(song loadedSong, p *nbs.Performance) *sound.Track {
	t := newTrack(song, p)
	for i, n := range t.Notes {
		t.Notes[i].Volume *= min(float32(c.length-n.At)/float32(rhythmFade), 1)
	}
	return t
}

// generate charts what perform gave, so that density and lanes are right whatever the rest of the song does.
func (c cut) generate(p *nbs.Performance, lanes int) ([4]beatmap.Chart, error) {
	charted := *p
	charted.Sounds = p.Sounds[:sort.Search(len(p.Sounds), func(i int) bool {
		return p.Sounds[i].At > c.length-afterChart
	})]
	charts, err := beatmap.GenerateAll(&charted, lanes)
	for d := 0; d < len(charts) && err == nil; d++ {
		charts[d], _, err = c.fit(charts[d], lanes)
	}
	return charts, err
}

// fit is [beatmap.Chart.Fit], with holds ended in time for the end of the game.
func (c cut) fit(chart beatmap.Chart, lanes int) (fitted beatmap.Chart, dropped []beatmap.Note, err error) {
	for i, n := range chart.Notes {
		chart.Notes[i].HoldMS = min(n.HoldMS, int((c.length-afterChart).Milliseconds())-n.MS)
	}
	return chart.Fit(lanes)
}
